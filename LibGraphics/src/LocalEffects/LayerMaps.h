#pragma once

#include <Wildmere/Graphics/LocalEffects/MetallicRoughnessEffect.h>

namespace wm
{
/// The maps of a material's layers, each with its name in the effect. Those that show most come first.
template <class Material>
auto ListLayerMaps(Material& material)
{
    return std::array{std::pair{"transmissionMap", &material.transmission.strengthMap},
                      std::pair{"clearcoatMap", &material.clearcoat.strengthMap},
                      std::pair{"sheenColorMap", &material.sheen.colorMap},
                      std::pair{"specularMap", &material.specular.strengthMap},
                      std::pair{"specularColorMap", &material.specular.colorMap},
                      std::pair{"clearcoatNormalMap", &material.clearcoat.normalMap},
                      std::pair{"clearcoatRoughnessMap", &material.clearcoat.roughnessMap},
                      std::pair{"sheenRoughnessMap", &material.sheen.roughnessMap},
                      std::pair{"thicknessMap", &material.transmission.thicknessMap}};
}
} // namespace wm
