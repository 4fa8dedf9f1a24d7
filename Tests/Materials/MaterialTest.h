#pragma once

#include "Support/RenderTest.h"
#include <Wildmere/Graphics/LocalEffects/MetallicRoughnessEffect.h>
#include <Wildmere/Graphics/SceneGraph/StandardMesh.h>

namespace wm::test
{
/// One attribute of a panel's corners: top left, bottom left, top right, bottom right.
struct CornerValues
{
    VertexSemantic semantic;
    std::array<Float4, 4> values;
};

inline constexpr CornerValues gUprightUvs{VertexSemantic::TexCoord0, {{{0, 0}, {0, 1}, {1, 0}, {1, 1}}}};
inline constexpr Float3 gFacing{0.0f, 0.0f, 1.0f};

CornerValues Everywhere(VertexSemantic semantic, const Float4& value);
/// A map of rows of texels, read with no filtering.
MaterialMap MakeMap(TextureFormat format, std::uint32_t width, const std::vector<Float4>& texels);

/// The radiance for each lux, by the formulas of the glTF specification's appendix B, with the gloss raised by
/// the light that bounces again, and the matt part lowered by what the gloss takes. Directions may have any length.
Float3 ReflectByTheSpecification(const MetallicRoughnessMaterial& material, const Float3& normal, const Float3& toLight,
                                 const Float3& toEye = gFacing);

/// Within 0.6%, or 0.0001.
testing::AssertionResult ColorIs(const Float4& found, const Float3& expected, float alpha = 1.0f);

class MaterialTest : public RenderTest
{
protected:
    /// Makes a square that faces the camera and fills the view the scene's only child.
    VisualPtr ShowPanel(const MetallicRoughnessMaterial& material, const std::vector<CornerValues>& attributes = {});
    VisualPtr Show(const VisualPtr& visual, const MetallicRoughnessMaterial& material);
    /// Makes `light` the only one.
    LightPtr SetLight(LightType type, float intensity, const Float3& toLight = gFacing);

    /// As Render, but in floats: nothing is rounded or clamped.
    Texture2DPtr RenderLinear();
    Float4 RenderMiddle() { return RenderLinear()->GetTexel(msSide / 2, msSide / 2); }
    /// What the middle of a pixel shows at z = 0.
    static Float3 GetPlace(std::uint32_t x, std::uint32_t y);
};
} // namespace wm::test
