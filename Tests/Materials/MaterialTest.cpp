#include "MaterialTest.h"

#include <Wildmere/Graphics/Resources/Color.h>
#include <Wildmere/Graphics/Resources/VertexBufferAccessor.h>

namespace wm::test
{
namespace
{
/// What GGX reflects of uniform light in one bounce, with a Fresnel term of 1 and of (1 - cos)^5: a sum over the
/// microfacets' normals, spread as the distribution is.
Vector2<double> IntegrateGgx(double cosEye, double a2)
{
    constexpr int rings = 200;
    constexpr int spokes = 16;
    Vector2<double> sum;
    for (int ring = 0; ring < rings; ++ring)
    {
        const double share = (ring + 0.5) / rings;
        const double nh = std::sqrt((1 - share) / (1 + (a2 - 1) * share));
        for (int spoke = 0; spoke < spokes; ++spoke)
        {
            const double vh =
                std::sqrt((1 - cosEye * cosEye) * (1 - nh * nh)) * std::cos(std::numbers::pi * (spoke + 0.5) / spokes) +
                cosEye * nh;
            const double nl = std::max(2 * vh * nh - cosEye, 0.0);
            const double visibility =
                0.5 / (nl * std::sqrt(cosEye * cosEye * (1 - a2) + a2) + cosEye * std::sqrt(nl * nl * (1 - a2) + a2));
            sum += Vector2<double>{1.0, std::pow(1 - vh, 5)} * (4 * visibility * nl * vh / nh);
        }
    }
    return sum / (rings * spokes);
}
} // namespace

CornerValues Everywhere(VertexSemantic semantic, const Float4& value)
{
    return {semantic, {value, value, value, value}};
}

MaterialMap MakeMap(TextureFormat format, std::uint32_t width, const std::vector<Float4>& texels)
{
    const auto texture = Make<Texture2D>(format, width, static_cast<std::uint32_t>(texels.size()) / width);
    EncodeTexels(format, texels, texture->Edit());
    return {texture, {.magnify = Filter::Nearest, .minify = Filter::Nearest, .mip = MipFilter::Off}};
}

Float3 ReflectByTheSpecification(const MetallicRoughnessMaterial& material, const Float3& normal, const Float3& toLight,
                                 const Float3& toEye)
{
    const auto unit = [](const Float3& v) { return Normalize(Vector3<double>{v.x, v.y, v.z}); };
    const Vector3<double> halfway = Normalize(unit(toLight) + unit(toEye));
    const double nl = std::max(Dot(unit(normal), unit(toLight)), 0.0);
    const double nv = Dot(unit(normal), unit(toEye));
    const double nh = Dot(unit(normal), halfway);
    const double a2 = std::pow(material.roughness, 4.0);
    const double distribution = a2 / (std::numbers::pi * std::pow(nh * nh * (a2 - 1) + 1, 2));
    const double visibility = 0.5 / (nl * std::sqrt(nv * nv * (1 - a2) + a2) + nv * std::sqrt(nl * nl * (1 - a2) + a2));
    const auto [albedo, grazingAlbedo] = IntegrateGgx(nv, a2);
    const auto gain = [&, lost = 1 - albedo](double f0) { return 1 / (1 - std::lerp(f0, 1.0, 1 / 21.0) * lost); };
    const auto gloss = [&](double f0) {
        return distribution * visibility * gain(f0) * std::lerp(f0, 1.0, std::pow(1 - Dot(unit(toEye), halfway), 5));
    };
    const double glassy = std::pow((material.ior - 1) / (material.ior + 1), 2);
    const double letIn = 1 - gain(glassy) * std::lerp(grazingAlbedo, albedo, glassy);

    Float3 radiance;
    for (std::size_t i = 0; i < 3; ++i)
    {
        const double base = material.baseColor[i];
        const double dielectric = letIn * base / std::numbers::pi + gloss(glassy);
        const double metal = gloss(base);
        radiance[i] = static_cast<float>(nl * std::lerp(dielectric, metal, double{material.metallic}));
    }
    return radiance;
}

testing::AssertionResult ColorIs(const Float4& found, const Float3& expected, float alpha)
{
    const Float4 wanted{expected.x, expected.y, expected.z, alpha};
    if (Length(found - wanted) <= 1e-4f + 6e-3f * Length(expected))
        return testing::AssertionSuccess();
    const auto print = [](const Float4& color) {
        return Format("({}, {}, {}, {})", color.x, color.y, color.z, color.w);
    };
    return testing::AssertionFailure() << print(found) << " is not " << print(wanted);
}

VisualPtr MaterialTest::ShowPanel(const MetallicRoughnessMaterial& material,
                                  const std::vector<CornerValues>& attributes)
{
    std::vector<CornerValues> all = attributes;
    all.push_back({VertexSemantic::Position, {{{-1, 1}, {-1, -1}, {1, 1}, {1, -1}}}});
    std::vector<VertexAttribute> layout;
    layout.reserve(all.size());
    for (const CornerValues& attribute : all)
        layout.push_back({attribute.semantic, AttributeType::Float32x4});

    const auto vertices = Make<VertexBuffer>(VertexFormat(layout), 4U);
    for (const auto& [semantic, values] : all)
    {
        for (std::size_t corner = 0; corner < values.size(); ++corner)
            VertexBufferAccessor(*vertices).Set(semantic, corner, values.at(corner));
    }
    return Show(Make<TriStrip>(vertices), material);
}

VisualPtr MaterialTest::Show(const VisualPtr& visual, const MetallicRoughnessMaterial& material)
{
    visual->SetEffectInstance(MetallicRoughnessEffect::CreateInstance(material));
    scene = Make<Node>();
    scene->AttachChild(visual);
    return visual;
}

LightPtr MaterialTest::SetLight(LightType type, float intensity, const Float3& toLight)
{
    auto light = Make<Light>(type);
    light->intensity = intensity;
    light->position = APoint(toLight);
    light->direction = -Normalize(AVector(toLight));
    renderer->SetLights({&light, 1});
    return light;
}

Texture2DPtr MaterialTest::RenderLinear()
{
    const auto target =
        Make<RenderTarget>(RenderTargetOptions{.width = msSide, .height = msSide, .colors = {TextureFormat::RGBA32F}});
    renderer->Enable(target);
    Texture2DPtr picture = Render();
    renderer->Disable(target);
    return picture;
}

Float3 MaterialTest::GetPlace(std::uint32_t x, std::uint32_t y)
{
    const auto across = [](std::uint32_t pixel) { return static_cast<float>(2 * pixel + 1) / msSide - 1.0f; };
    return {across(x), -across(y), 0.0f};
}
} // namespace wm::test
