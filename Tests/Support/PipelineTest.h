#pragma once

#include "Support/Drawing.h"

namespace wm::test
{
/// Reflects as Lambert's law has it: no gloss.
inline const MetallicRoughnessMaterial gChalk{.specular = {.strength = 0.0f}};
inline constexpr Float4 gWhiteShade{1, 1, 1, 1};

/// A panorama of a function of the direction.
[[nodiscard]] Texture2DPtr PaintPanorama(std::uint32_t height, const std::function<Float3(const Float3&)>& radiance);
/// A user's effect that shows what matt white would, through Lighting.glsl.
[[nodiscard]] VisualEffectInstancePtr MakeMatt();

/// A pipeline with one sample, and neither tone mapping nor occlusion, that draws to floats.
class PipelineTest : public DrawingTest
{
protected:
    VisualPtr Put(const VisualPtr& mesh, const VisualEffectInstancePtr& effect, const APoint& place = {});
    VisualPtr Put(const VisualPtr& mesh, const MetallicRoughnessMaterial& material, const APoint& place = {});
    /// A square at y = 0 that faces up.
    VisualPtr PutGround(float half, const VisualEffectInstancePtr& effect);
    /// It casts shadows.
    LightPtr PutLight(LightType type, const APoint& place, const AVector& direction, float intensity = gPi);
    /// From above, with -Z at the top of the picture.
    void LookDown(float half, const APoint& middle = {});

    Texture2DPtr Shoot(std::uint32_t side = msSide);
    /// The pixel of `picture` that shows a point of the world.
    [[nodiscard]] Float4 At(const Texture& picture, const APoint& point) const;
    /// Where the middle of a pixel's ray meets a plane.
    [[nodiscard]] APoint Trace(const Texture& picture, std::uint32_t x, std::uint32_t y,
                               const HPlane& plane = {}) const;

    ForwardPipeline pipeline{{.occlusion = {.enabled = false}, .samples = 1, .toneMapping = ToneMapping::Off}};
};
} // namespace wm::test
