# What the model loaders need. Each decompressor is on when it is found.
find_package(nlohmann_json 3.9 REQUIRED)
target_link_libraries(WildmereGraphics PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

wildmere_find_package(draco::draco draco CONFIG QUIET)
option(WILDMERE_DRACO "Load glTF meshes that Draco compressed" ${draco_FOUND})
if(WILDMERE_DRACO)
    wildmere_find_package(draco::draco draco CONFIG REQUIRED)
    target_link_libraries(WildmereGraphics PRIVATE draco::draco)
    set_property(SOURCE src/Import/Gltf/Draco.cpp APPEND PROPERTY COMPILE_DEFINITIONS WILDMERE_WITH_DRACO)
endif()

wildmere_find_package(meshoptimizer::meshoptimizer meshoptimizer CONFIG QUIET)
option(WILDMERE_MESHOPTIMIZER "Make levels of detail, and load glTF buffers that meshoptimizer compressed"
    ${meshoptimizer_FOUND})
if(WILDMERE_MESHOPTIMIZER)
    wildmere_find_package(meshoptimizer::meshoptimizer meshoptimizer CONFIG REQUIRED)
    target_link_libraries(WildmereGraphics PRIVATE meshoptimizer::meshoptimizer)
    set_property(SOURCE src/Detail/DetailLevels.cpp src/Import/Gltf/Meshopt.cpp
        APPEND PROPERTY COMPILE_DEFINITIONS WILDMERE_WITH_MESHOPTIMIZER)
endif()
