# The back end is a set of objects of its own, so that OpenGL's headers reach no other source.
find_program(WILDMERE_GLAD glad REQUIRED)
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
set(extensions GL_ARB_texture_filter_anisotropic GL_EXT_texture_compression_s3tc GL_EXT_texture_filter_anisotropic
    GL_EXT_texture_sRGB)
list(JOIN extensions , extensions)
add_custom_command(OUTPUT ${glad}/include/glad/gl.h
    COMMAND ${WILDMERE_GLAD} --reproducible --quiet --api gl:core=4.5 --extensions ${extensions} --out-path ${glad}
        c --mx --header-only
    COMMENT "Generating the OpenGL loader")
file(CONFIGURE OUTPUT ${glad}/Loader.cpp
    CONTENT "#define GLAD_GL_IMPLEMENTATION\n#include \"Renderers/OpenGL/Functions.h\"\n")

wildmere_glob_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
wildmere_keep_out_of_batches(${glad}/Loader.cpp)
add_library(WildmereDevice OBJECT ${sources} ${glad}/Loader.cpp ${glad}/include/glad/gl.h)
set_target_properties(WildmereDevice PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_include_directories(WildmereDevice PRIVATE ../.. ../../../include)
target_include_directories(WildmereDevice SYSTEM PRIVATE ${glad}/include)
target_link_libraries(WildmereDevice PRIVATE Wildmere::Mathematics Wildmere::Fx)
wildmere_set_build_options(WildmereDevice)

target_sources(WildmereGraphics PRIVATE $<TARGET_OBJECTS:WildmereDevice>)
target_link_libraries(WildmereGraphics PRIVATE ${CMAKE_DL_LIBS})
