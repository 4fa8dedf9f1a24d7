#include "MaterialTest.h"

#include <Wildmere/Graphics/LocalEffects/LightEffects.h>
#include <Wildmere/Graphics/LocalEffects/UnlitEffects.h>

namespace wm::test
{
namespace
{
constexpr Float4 gFirstTexel{0.5f, 0.25f, 0.75f, 0.5f};
constexpr Float4 gSecondTexel{0.25f, 0.5f, 0.5f, 0.25f};
constexpr Float4 gVertexColor{0.125f, 0.25f, 0.5f, 0.75f};

class ClassicEffects : public MaterialTest
{
protected:
    ClassicEffects()
    {
        material->emissive = {0.01f, 0.02f, 0.03f, 1};
        material->ambient = {0.5f, 0.4f, 0.3f, 1};
        material->diffuse = {0.25f, 0.5f, 0.5f, 0.5f};
        material->specular = {0.3f, 0.2f, 0.1f, 8};
        light->ambient = {0.1f, 0.2f, 0.3f};
        light->color = {0.9f, 0.8f, 0.7f};
        light->specular = {0.6f, 0.7f, 0.8f};
        light->intensity = 2 * gPi;
        light->attenuation = {1, 0.5f, 0.25f};
        light->position = {0, 0, 2};
        light->direction = {0.3f, 0, -1};
        light->outerAngle = 0.7f;
        light->spotExponent = 3;
    }

    Texture2DPtr Paint(const VisualEffectInstancePtr& effect)
    {
        ShowPanel({}, {Everywhere(VertexSemantic::Color0, gVertexColor), Everywhere(VertexSemantic::Normal, {0, 0, 1}),
                       Everywhere(VertexSemantic::TexCoord0, {0.25f, 0.25f, 0.25f}),
                       Everywhere(VertexSemantic::TexCoord1, {0.75f, 0.25f})})
            ->SetEffectInstance(effect);
        return RenderLinear();
    }

    testing::AssertionResult Shows(const VisualEffectInstancePtr& effect, const Float3& color, float alpha)
    {
        return ColorIs(Paint(effect)->GetTexel(9, 9), color, alpha);
    }

    /// Blinn-Phong at a point of the panel.
    [[nodiscard]] Float3 Shade(LightType type, const Float3& place) const
    {
        const Float3 axis = Normalize(light->direction.ToFloat3());
        const Float3 offset = light->position.ToFloat3() - place;
        const float reach = Length(offset);
        const bool isLocal = type != LightType::Directional;
        const Float3 toLight = isLocal ? offset / reach : -axis;
        const float strength = 2.0f / (isLocal ? 1 + 0.5f * reach + 0.25f * reach * reach : 1.0f);
        const float cosine = -Dot(toLight, axis);
        const float inCone = cosine >= std::cos(0.7f) ? std::pow(cosine, 3.0f) : 0.0f;
        const float highlight = std::pow(Normalize(toLight + Normalize(Float3{0, 0, 5} - place)).z, 8.0f);
        Float3 color;
        for (std::size_t i = 0; i < 3; ++i)
        {
            const float direct = material->diffuse[i] * light->color[i] * toLight.z +
                                 material->specular[i] * light->specular[i] * highlight;
            color[i] = material->emissive[i] + strength * (material->ambient[i] * light->ambient[i] +
                                                           (type == LightType::Spot ? inCone : 1.0f) * direct);
        }
        return color;
    }

    MaterialPtr material = Make<Material>();
    LightPtr light = Make<Light>();
};

/// Its first texel is gFirstTexel, and the next gSecondTexel.
TexturePtr FillTwoTexels(const TexturePtr& texture)
{
    texture->SetTexel(gFirstTexel, 0);
    texture->SetTexel(gSecondTexel, 1);
    return texture;
}

TEST_F(ClassicEffects, ColoursComeFromTheMeshOrTheMaterial)
{
    EXPECT_TRUE(Shows(DefaultEffect::CreateInstance(), {1, 0, 1}, 1));
    EXPECT_TRUE(Shows(VertexColor3Effect::CreateInstance(), {0.125f, 0.25f, 0.5f}, 1));
    EXPECT_TRUE(Shows(VertexColor4Effect::CreateInstance(), {0.125f, 0.25f, 0.5f}, 0.75f));
    const VisualEffectInstancePtr plain = MaterialEffect::CreateInstance(material);
    EXPECT_TRUE(Shows(plain, {0.25f, 0.5f, 0.5f}, 0.5f));
    material->diffuse.x = 1;
    plain->SetTechnique("Blend");
    EXPECT_TRUE(Shows(plain, {0.5f, 0.25f, 0.25f}, 1));
}

TEST_F(ClassicEffects, TexturesAreShownAddedAndMultiplied)
{
    constexpr TextureFormat format = TextureFormat::RGBA16F;
    const TexturePtr flat = FillTwoTexels(Make<Texture2D>(format, 2U, 2U));
    for (const auto& effect : {Texture1DEffect::CreateInstance(FillTwoTexels(Make<Texture1D>(format, 2U))),
                               Texture2DEffect::CreateInstance(flat),
                               Texture3DEffect::CreateInstance(FillTwoTexels(Make<Texture3D>(format, 2U, 2U, 2U)))})
        EXPECT_TRUE(Shows(effect, {0.5f, 0.25f, 0.75f}, 0.5f));
    EXPECT_TRUE(Shows(VertexColor4TextureEffect::CreateInstance(flat), {0.625f, 0.5f, 1}, 0.375f));
    EXPECT_TRUE(Shows(MaterialTextureEffect::CreateInstance(material, flat), {0.75f, 0.75f, 1}, 0.25f));
    EXPECT_TRUE(Shows(Texture2AddEffect::CreateInstance(flat, flat), {0.75f, 0.75f, 1}, 0.75f));
    EXPECT_TRUE(Shows(Texture2MulEffect::CreateInstance(flat, flat), {0.125f, 0.125f, 0.375f}, 0.125f));
    EXPECT_TRUE(Shows(Texture2ColorBlendEffect::CreateInstance(flat, flat), {0.625f, 0.625f, 0.875f}, 0.625f));
}

TEST_F(ClassicEffects, LightsFollowBlinnPhongAtEachPixel)
{
    EXPECT_TRUE(Shows(LightAmbEffect::CreateInstance(light, material), {0.11f, 0.18f, 0.21f}, 1));
    for (const auto& [type, effect] :
         {std::pair(LightType::Directional, LightDirPerPixEffect::CreateInstance(light, material)),
          {LightType::Point, LightPntPerPixEffect::CreateInstance(light, material)},
          {LightType::Spot, LightSptPerPixEffect::CreateInstance(light, material)}})
    {
        const Texture2DPtr picture = Paint(effect);
        for (const std::uint32_t x : {0U, 30U, 60U}) // the first is outside the cone
            EXPECT_TRUE(ColorIs(picture->GetTexel(x, 9), Shade(type, GetPlace(x, 9)), 0.5f)) << x;
    }
}

TEST_F(ClassicEffects, LightsAtTheVerticesAreInterpolated)
{
    for (const auto& [type, effect] :
         {std::pair(LightType::Directional, LightDirPerVerEffect::CreateInstance(light, material)),
          {LightType::Point, LightPntPerVerEffect::CreateInstance(light, material)},
          {LightType::Spot, LightSptPerVerEffect::CreateInstance(light, material)}})
    {
        // On the diagonal that the two triangles share.
        const float along = 0.5f + 0.5f * GetPlace(40, 23).x;
        EXPECT_TRUE(ColorIs(Paint(effect)->GetTexel(40, 23),
                            Shade(type, {1, 1, 0}) * along + Shade(type, {-1, -1, 0}) * (1 - along), 0.5f));
    }
}
} // namespace
} // namespace wm::test
