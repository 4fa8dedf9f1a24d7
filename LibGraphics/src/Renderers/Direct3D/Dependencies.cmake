wildmere_find_package(Microsoft::DirectX-Headers directx-headers CONFIG REQUIRED)
target_link_libraries(WildmereDevice PRIVATE Microsoft::DirectX-Headers)
set_target_properties(WildmereDevice PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0) # its headers are most of the work
target_link_libraries(WildmereGraphics PRIVATE d3d12.lib dxgi.lib d3dcompiler.lib)
