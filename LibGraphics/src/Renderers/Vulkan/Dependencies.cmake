wildmere_find_package(Vulkan::Vulkan Vulkan 1.3 REQUIRED)
target_link_libraries(WildmereDevice PRIVATE Vulkan::Vulkan)
target_link_libraries(WildmereGraphics PRIVATE $<LINK_ONLY:Vulkan::Vulkan>)
