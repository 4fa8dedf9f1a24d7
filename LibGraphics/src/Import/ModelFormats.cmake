# What the model loaders need. Each decompressor is on when it is found.
find_package(nlohmann_json 3.9 REQUIRED)
target_link_libraries(WildmereGraphics PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

find_package(draco CONFIG QUIET)
option(WILDMERE_DRACO "Load glTF meshes that Draco compressed" ${draco_FOUND})
if(WILDMERE_DRACO)
    find_package(draco CONFIG REQUIRED)
    target_link_libraries(WildmereGraphics PRIVATE draco::draco)
    set_property(SOURCE src/Import/Gltf/Draco.cpp APPEND PROPERTY COMPILE_DEFINITIONS WILDMERE_WITH_DRACO)
endif()

find_package(meshoptimizer CONFIG QUIET)
option(WILDMERE_MESHOPTIMIZER "Load glTF buffers that meshoptimizer compressed" ${meshoptimizer_FOUND})
if(WILDMERE_MESHOPTIMIZER)
    find_package(meshoptimizer CONFIG REQUIRED)
    target_link_libraries(WildmereGraphics PRIVATE meshoptimizer::meshoptimizer)
    set_property(SOURCE src/Import/Gltf/Meshopt.cpp APPEND PROPERTY COMPILE_DEFINITIONS WILDMERE_WITH_MESHOPTIMIZER)
endif()
