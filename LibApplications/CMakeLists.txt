find_package(CLI11 2.1 REQUIRED)

wildmere_add_library(Console src/Console)
target_link_libraries(WildmereConsole PUBLIC Wildmere::Core PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)
# It runs once, and compiles three times faster unoptimised.
set_source_files_properties(src/Console/CommandLineParser.cpp PROPERTIES
    COMPILE_DEFINITIONS WILDMERE_VERSION="${Wildmere_VERSION}" COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

# A game that opens its own window need not have GLFW.
if(WILDMERE_PROGRAMS OR WILDMERE_TESTS)
    wildmere_find_package(glfw glfw3 3.3 REQUIRED)
else()
    wildmere_find_package(glfw glfw3 3.3 QUIET)
endif()
if(NOT TARGET glfw)
    message(STATUS "Wildmere::Applications is left out: it needs GLFW 3.3, which was not found")
    return()
endif()

wildmere_add_library(Applications src/Window src/Scene src/Flat src/${WILDMERE_RENDERER})
target_link_libraries(WildmereApplications PUBLIC Wildmere::Console Wildmere::Graphics PRIVATE glfw)
target_compile_definitions(WildmereApplications PRIVATE GLFW_INCLUDE_NONE)

list(APPEND CMAKE_MODULE_PATH ${Wildmere_SOURCE_DIR}/cmake)
wildmere_find_package(imgui::imgui imgui QUIET)
option(WILDMERE_INSPECTOR "Give every application an inspector, on Dear ImGui" ${imgui_FOUND})
if(WILDMERE_INSPECTOR)
    wildmere_find_package(imgui::imgui imgui REQUIRED)
    target_link_libraries(WildmereApplications PUBLIC imgui::imgui) # a game's panels call it too
    wildmere_glob_sources(inspector src/Inspector)
else()
    wildmere_glob_sources(inspector src/NoInspector)
endif()
target_sources(WildmereApplications PRIVATE ${inspector})

if(WILDMERE_RENDERER STREQUAL Vulkan)
    wildmere_find_package(Vulkan::Vulkan Vulkan 1.3 REQUIRED)
    get_target_property(folders Vulkan::Vulkan INTERFACE_INCLUDE_DIRECTORIES)
    list(REMOVE_ITEM folders ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
    set_source_files_properties(src/Vulkan/GlfwSurface.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
        INCLUDE_DIRECTORIES "${folders}")
endif()
