wildmere_find_package(Vulkan::Vulkan Vulkan 1.3 REQUIRED)
target_link_libraries(WildmereDevice PRIVATE Vulkan::Vulkan)
target_link_libraries(WildmereGraphics PRIVATE $<LINK_ONLY:Vulkan::Vulkan>)

# Each of the back end's own shaders becomes the array g<Name>Spirv, in <Name>.spirv.h.
find_program(WILDMERE_GLSLANG glslangValidator HINTS ENV VULKAN_SDK PATH_SUFFIXES bin REQUIRED)
set(spirv ${CMAKE_CURRENT_BINARY_DIR}/spirv)
file(MAKE_DIRECTORY ${spirv})
file(GLOB shaders CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/Shaders/*)
foreach(shader IN LISTS shaders)
    cmake_path(GET shader STEM name)
    add_custom_command(OUTPUT ${spirv}/${name}.spirv.h DEPENDS ${shader}
        COMMAND ${WILDMERE_GLSLANG} -V --quiet --vn g${name}Spirv -o ${spirv}/${name}.spirv.h ${shader} VERBATIM)
    target_sources(WildmereDevice PRIVATE ${spirv}/${name}.spirv.h)
endforeach()
target_include_directories(WildmereDevice SYSTEM PRIVATE ${spirv})
