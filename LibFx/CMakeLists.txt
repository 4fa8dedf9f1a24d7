wildmere_add_library(Fx src/Description)
target_link_libraries(WildmereFx PUBLIC Wildmere::Core)

find_package(Threads REQUIRED) # glslang's package needs it, and does not look for it.
wildmere_find_package(glslang::glslang glslang CONFIG REQUIRED)
foreach(part core glsl hlsl)
    find_package(spirv_cross_${part} CONFIG REQUIRED)
endforeach()

# The list is a dependency too, so that removing a file makes the library again.
set(folder ${Wildmere_SOURCE_DIR}/Data/Effects/Include)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/EmbeddedLibrary.cpp)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
file(CONFIGURE OUTPUT LibraryFiles.txt CONTENT "@files@" @ONLY)
add_custom_command(OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DOUTPUT=${embedded} -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedLibrary.cmake
    DEPENDS EmbedLibrary.cmake ${CMAKE_CURRENT_BINARY_DIR}/LibraryFiles.txt ${files}
    COMMENT "Embedding the effect library" VERBATIM)

wildmere_add_library(FxCompiler src/Compiler)
target_sources(WildmereFxCompiler PRIVATE ${embedded})
target_link_libraries(WildmereFxCompiler PUBLIC Wildmere::Fx
    PRIVATE glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits spirv-cross-hlsl spirv-cross-glsl
    spirv-cross-core)
# glslang has no run-time types for UBSan to link to.
target_compile_options(WildmereFxCompiler PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-sanitize=vptr>)
