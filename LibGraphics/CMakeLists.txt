wildmere_add_library(Graphics src/Resources src/Effects src/SceneGraph src/ShaderFloats src/LocalEffects src/Import
    src/Renderers/Batching)
file(GLOB frontEnd CONFIGURE_DEPENDS src/Renderers/*.cpp)
target_sources(WildmereGraphics PRIVATE ${frontEnd})
add_subdirectory(src/Renderers/${WILDMERE_RENDERER})

target_link_libraries(WildmereGraphics PUBLIC Wildmere::Mathematics Wildmere::Fx)

find_path(WILDMERE_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(WildmereGraphics SYSTEM PRIVATE ${WILDMERE_STB_INCLUDE_DIR})

include(src/Import/ModelFormats.cmake)

wildmere_add_effects(WildmereGraphics ${Wildmere_SOURCE_DIR}/Data/Effects/MetallicRoughness.fx
    ${Wildmere_SOURCE_DIR}/Data/Effects/Text.fx EMBED)
