# Imports Dear ImGui as imgui::imgui: vcpkg's package, or else a plain library such as Debian's, which leaves out stb.
find_package(imgui CONFIG QUIET)
if(TARGET imgui::imgui)
    return()
endif()

find_path(imgui_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui)
find_library(imgui_LIBRARY imgui)
find_library(imgui_STB_LIBRARY NAMES libstb.a stb)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(imgui REQUIRED_VARS imgui_LIBRARY imgui_INCLUDE_DIR)
if(imgui_FOUND)
    add_library(imgui::imgui UNKNOWN IMPORTED GLOBAL)
    set_target_properties(imgui::imgui PROPERTIES IMPORTED_LOCATION ${imgui_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${imgui_INCLUDE_DIR})
    if(imgui_STB_LIBRARY)
        target_link_libraries(imgui::imgui INTERFACE ${imgui_STB_LIBRARY})
    endif()
endif()
