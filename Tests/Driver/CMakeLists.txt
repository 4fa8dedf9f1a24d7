# The spy stands between the renderer and its driver by way of the GNU linkers' --wrap.
if(MSVC OR APPLE OR (WIN32 AND WILDMERE_RENDERER STREQUAL OpenGL))
    return()
endif()
wildmere_add_tests(Driver LABEL Graphics LINK WildmereRenderTestSupport)
file(GLOB sources CONFIGURE_DEPENDS ${WILDMERE_RENDERER}/*.cpp)
wildmere_keep_out_of_batches(${sources})
target_sources(DriverTests PRIVATE ${sources})
target_include_directories(DriverTests PRIVATE ${Wildmere_SOURCE_DIR}/LibGraphics/src)

file(STRINGS ${WILDMERE_RENDERER}/Spy.cpp wrapped REGEX "^WM_WRAP")
list(TRANSFORM wrapped REPLACE "^WM_WRAP\\(([A-Za-z0-9]+),.*" "LINKER:--wrap=\\1")
target_link_options(DriverTests PRIVATE ${wrapped})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${WILDMERE_RENDERER}/Spy.cpp)

if(WILDMERE_RENDERER STREQUAL Vulkan)
    find_package(Vulkan REQUIRED)
    target_link_libraries(DriverTests PRIVATE Vulkan::Vulkan)
endif()
