wildmere_add_program(wmnewproject Wildmere::Console SOURCES Main.cpp)

set(entries "")
foreach(name IN ITEMS Bands.fx CMakeLists.txt Main.cpp Model.gltf README.md)
    file(READ Template/${name} text)
    string(APPEND entries "{\"${name}\", R\"template(${text})template\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Template/${name})
endforeach()
file(CONFIGURE OUTPUT Template.inc CONTENT "@entries@" @ONLY)
target_include_directories(wmnewproject PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Only so that it is linted.
add_library(WildmereProjectTemplate OBJECT EXCLUDE_FROM_ALL Template/Main.cpp)
target_link_libraries(WildmereProjectTemplate PRIVATE Wildmere::Applications)
wildmere_set_build_options(WildmereProjectTemplate)
