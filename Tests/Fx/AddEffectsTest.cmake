# Builds a small project with wildmere_add_effects, edits an included file, and builds it again.
file(REMOVE_RECURSE ${WORK})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/Effects/ DESTINATION ${WORK})
file(WRITE ${WORK}/Main.cpp "int main() {}\n")
file(WRITE ${WORK}/Sub/CMakeLists.txt "add_executable(Third ../Main.cpp)\n")
file(WRITE ${WORK}/CMakeLists.txt "cmake_minimum_required(VERSION 3.16)
project(Game CXX)
set(CMAKE_CXX_STANDARD 20)
include([[${CMAKE_CURRENT_LIST_DIR}/../../cmake/WildmereEffects.cmake]])
foreach(name First Second)
    add_executable(\${name} Main.cpp)
    wildmere_add_effects(\${name} Tinted.fx INCLUDE_DIRECTORIES Include DEFINES LEVEL=1)
    set_target_properties(\${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin/$<CONFIG>)
endforeach()
add_subdirectory(Sub)
wildmere_add_effects(Third Tinted.fx EMBED INCLUDE_DIRECTORIES Include DEFINES LEVEL=2)
")

# Builds, and checks how many effects that compiled and what the program's folder then holds.
function(build_expecting count word)
    execute_process(COMMAND ${CMAKE_COMMAND} --build ${WORK}/build --config Debug
        OUTPUT_VARIABLE log ECHO_OUTPUT_VARIABLE COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "Compiling effect" compiled "${log}")
    list(LENGTH compiled compiled)
    execute_process(COMMAND ${COMPILER} ${WORK}/build/bin/Debug/Tinted.wmfx --reflect
        OUTPUT_VARIABLE reflection COMMAND_ERROR_IS_FATAL ANY)
    if(NOT compiled EQUAL count OR NOT reflection MATCHES ${word})
        message(FATAL_ERROR "expected ${count} compiles and '${word}', but found ${compiled} and ${reflection}")
    endif()
endfunction()

execute_process(COMMAND ${CMAKE_COMMAND} -S ${WORK} -B ${WORK}/build -G ${GENERATOR} -DCMAKE_BUILD_TYPE=Debug
    -DCMAKE_CXX_COMPILER=${CXX} -DWILDMERE_HOST_FXCOMPILER=${COMPILER} COMMAND_ERROR_IS_FATAL ANY)
build_expecting(3 tint)
build_expecting(0 tint)
file(APPEND ${WORK}/Include/Tint.glsl "material float added;\n")
build_expecting(3 added)
