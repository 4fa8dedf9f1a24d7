# A game with its own copy of stb_image, and targets named like the engine's dependencies and libraries.
cmake_minimum_required(VERSION 3.25)
project(Game CXX)
option(WINDOWED "Link Wildmere::Applications and Wildmere::FxCompiler too" ON)

find_path(STB_FOLDER stb_image.h PATH_SUFFIXES stb REQUIRED)
add_library(stb INTERFACE)
target_include_directories(stb SYSTEM INTERFACE ${STB_FOLDER})
foreach(name IN ITEMS fmt glad draco meshoptimizer Core Graphics Showcase)
    add_library(${name} INTERFACE)
endforeach()

if(WAY STREQUAL Installed)
    find_package(Wildmere 0.1 REQUIRED)
elseif(WAY STREQUAL Subdirectory)
    add_subdirectory(${ENGINE} Wildmere)
    add_library(glfw INTERFACE)
else()
    # As with Draco's own source, only one of its package's targets exists.
    find_library(DRACO_LIBRARY draco)
    if(DRACO_LIBRARY)
        target_link_libraries(draco INTERFACE ${DRACO_LIBRARY})
        add_library(draco::draco ALIAS draco)
    endif()
    include(FetchContent)
    # The same folder as above, so that ccache serves the generated sources too.
    FetchContent_Declare(Wildmere SOURCE_DIR ${ENGINE} BINARY_DIR ${CMAKE_BINARY_DIR}/Wildmere)
    FetchContent_MakeAvailable(Wildmere)
endif()

enable_testing()

add_executable(Game Game.cpp)
target_link_libraries(Game PRIVATE Wildmere::Graphics stb)
wildmere_add_effects(Game Orange.fx)
add_test(NAME Game COMMAND Game)

if(WINDOWED)
    add_executable(Windowed Windowed.cpp)
    target_link_libraries(Windowed PRIVATE Wildmere::FxCompiler Wildmere::Applications)
    add_test(NAME Windowed COMMAND Windowed --headless --validate --stats ${CMAKE_CURRENT_SOURCE_DIR}/Orange.fx)
    set_tests_properties(Windowed PROPERTIES PASS_REGULAR_EXPRESSION "\"visible\": 1,")
endif()
