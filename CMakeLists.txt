cmake_minimum_required(VERSION 3.25)
project(Wildmere VERSION 0.1.0 DESCRIPTION "A real-time 3D engine" LANGUAGES CXX)

set(WILDMERE_RENDERER OpenGL CACHE STRING "The one back end that is compiled")
set_property(CACHE WILDMERE_RENDERER PROPERTY STRINGS OpenGL)
if(NOT WILDMERE_RENDERER STREQUAL OpenGL)
    message(FATAL_ERROR "WILDMERE_RENDERER is ${WILDMERE_RENDERER}, and the only back end is OpenGL")
endif()
option(WILDMERE_ASSERTIONS "Check preconditions, in optimised builds too" ON)
option(WILDMERE_TESTS "Build the tests" OFF)
option(WILDMERE_PROGRAMS "Build the viewer, the converter, the benchmark and the samples" ${PROJECT_IS_TOP_LEVEL})
option(WILDMERE_INSTALL "Install the package" ${PROJECT_IS_TOP_LEVEL})
option(WILDMERE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    find_program(WILDMERE_CCACHE ccache)
    if(WILDMERE_CCACHE)
        set(CMAKE_CXX_COMPILER_LAUNCHER ${WILDMERE_CCACHE} CACHE STRING "What runs the compiler")
    endif()
endif()

include(cmake/Targets.cmake)
include(cmake/WildmereEffects.cmake)

add_subdirectory(LibCore)
add_subdirectory(LibMathematics)
add_subdirectory(LibFx)
add_subdirectory(LibApplications)
add_subdirectory(Tools/wmfxcompiler) # compiles LibGraphics' stock effects
add_subdirectory(LibGraphics)

if(WILDMERE_PROGRAMS)
    wildmere_add_subdirectories(Tools EXCEPT wmfxcompiler)
    wildmere_add_subdirectories(SampleGraphics)
endif()

if(WILDMERE_INSTALL)
    include(cmake/Install.cmake)
endif()

if(WILDMERE_TESTS)
    enable_testing()
    add_subdirectory(Tests)
endif()
