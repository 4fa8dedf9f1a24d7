find_program(WILDMERE_GLAD glad REQUIRED)
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
set(extensions GL_ARB_texture_filter_anisotropic GL_EXT_texture_compression_s3tc GL_EXT_texture_filter_anisotropic
    GL_EXT_texture_sRGB GL_KHR_parallel_shader_compile)
list(JOIN extensions , extensions)
add_custom_command(OUTPUT ${glad}/include/glad/gl.h
    COMMAND ${WILDMERE_GLAD} --reproducible --quiet --api gl:core=4.5 --extensions ${extensions} --out-path ${glad}
        c --mx --header-only
    COMMENT "Generating the OpenGL loader")
file(CONFIGURE OUTPUT ${glad}/Loader.cpp
    CONTENT "#define GLAD_GL_IMPLEMENTATION\n#include \"Renderers/OpenGL/Functions.h\"\n")

wildmere_keep_out_of_batches(${glad}/Loader.cpp)
target_sources(WildmereDevice PRIVATE ${glad}/Loader.cpp ${glad}/include/glad/gl.h)
target_include_directories(WildmereDevice SYSTEM PRIVATE ${glad}/include)
target_link_libraries(WildmereGraphics PRIVATE ${CMAKE_DL_LIBS})
