wildmere_add_library(Graphics src/Resources src/Effects src/SceneGraph src/Controllers src/Detail src/Sorting
    src/Terrain src/CurvesSurfaces src/Picking src/ShaderFloats src/LocalEffects src/Import
    src/Renderers/Batching src/Renderers/Lights src/GlobalEffects src/ImageProcessing src/Canvas src/Diagnosis)
file(GLOB frontEnd CONFIGURE_DEPENDS src/Renderers/*.cpp)
target_sources(WildmereGraphics PRIVATE ${frontEnd})

# The back end is a set of objects of its own, so that its API's headers reach no other source.
wildmere_glob_sources(backEnd src/Renderers/${WILDMERE_RENDERER})
add_library(WildmereDevice OBJECT ${backEnd})
set_target_properties(WildmereDevice PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_include_directories(WildmereDevice PRIVATE src include)
target_link_libraries(WildmereDevice PRIVATE Wildmere::Mathematics Wildmere::Fx)
wildmere_set_build_options(WildmereDevice)
target_sources(WildmereGraphics PRIVATE $<TARGET_OBJECTS:WildmereDevice>)
include(src/Renderers/${WILDMERE_RENDERER}/Dependencies.cmake)

target_link_libraries(WildmereGraphics PUBLIC Wildmere::Mathematics Wildmere::Fx)

find_path(WILDMERE_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(WildmereGraphics SYSTEM PRIVATE ${WILDMERE_STB_INCLUDE_DIR})

include(src/Import/ModelFormats.cmake)

file(GLOB effects CONFIGURE_DEPENDS ${Wildmere_SOURCE_DIR}/Data/Effects/Local/*.fx
    ${Wildmere_SOURCE_DIR}/Data/Effects/Screen/*.fx)
wildmere_add_effects(WildmereGraphics ${effects} EMBED NAMESPACE wm::stock)
