#include "MaterialTest.h"

#include <algorithm>

namespace wm::test
{
namespace
{
using Lighting = MaterialTest;

constexpr Float3 gToSun{0.5f, 0.7f, 1.0f};

MetallicRoughnessMaterial MakeClay()
{
    return {.baseColor = {0.8f, 0.4f, 0.1f, 1.0f}, .roughness = 0.6f};
}

TEST_F(Lighting, FollowsTheSpecificationsBrdf)
{
    const CornerValues tilted = Everywhere(VertexSemantic::Normal, {1, 0, 2});
    for (const Float3& toLight : {gFacing, gToSun, Float3{4, 0, 3}, Float3{5, 0, -2}, Float3{-5, 0, 1}})
    {
        SetLight(LightType::Directional, 2.0f, toLight);
        for (const Float2& finish : {Float2{0, 1}, Float2{0, 0.3f}, Float2{1, 0.2f}, Float2{0.5f, 0.6f}})
        {
            MetallicRoughnessMaterial material = MakeClay();
            material.metallic = finish.x;
            material.roughness = finish.y;
            ShowPanel(material, {tilted});
            EXPECT_TRUE(ColorIs(RenderMiddle(), 2.0f * ReflectByTheSpecification(material, {1, 0, 2}, toLight)));
        }
    }
}

TEST_F(Lighting, SeesEachPixelFromTheEyeInPerspective)
{
    camera->SetPerspective(2.0f * std::atan(0.5f), 1.0f, 1.0f, 9.0f);
    camera->LookAt({0, 0, 2}, {}, {1, 0, 0}); // rolled, so that the picture's right is -Y
    SetLight(LightType::Directional, 1.0f, gToSun);
    const MetallicRoughnessMaterial metal{.metallic = 1.0f};
    ShowPanel(metal);
    const Texture2DPtr picture = RenderLinear();
    for (const std::uint32_t x : {5U, 30U, 60U})
    {
        const Float3 toEye{-GetPlace(x, 9).y, GetPlace(x, 9).x, 2};
        EXPECT_TRUE(ColorIs(picture->GetTexel(x, 9), ReflectByTheSpecification(metal, gFacing, gToSun, toEye)));
    }
}

TEST_F(Lighting, LightsAddUpInTheirColours)
{
    const LightPtr red = SetLight(LightType::Directional, 3.0f, gToSun);
    const LightPtr blue = SetLight(LightType::Directional, 5.0f);
    red->color = {1, 0, 0};
    blue->color = {0, 0, 1};
    renderer->SetLights(std::array{red, blue});
    ShowPanel({});
    EXPECT_TRUE(ColorIs(RenderMiddle(), {3 * ReflectByTheSpecification({}, gFacing, gToSun).x, 0,
                                         5 * ReflectByTheSpecification({}, gFacing, gFacing).z}));
}

TEST_F(Lighting, LocalLightsFadeWithDistanceRangeAndCone)
{
    ShowPanel(MakeClay());
    const Float3 lamp{0, 0, 1};
    const auto check = [&](const std::function<float(float distance)>& fade) {
        const Texture2DPtr picture = RenderLinear();
        for (std::uint32_t x = 32; x < 64; x += 3)
        {
            const Float3 toLight = lamp - GetPlace(x, 30);
            const float lux = 4.0f / Dot(toLight, toLight) * fade(Length(toLight));
            EXPECT_TRUE(
                ColorIs(picture->GetTexel(x, 30), lux * ReflectByTheSpecification(MakeClay(), gFacing, toLight)))
                << x;
        }
    };
    const LightPtr point = SetLight(LightType::Point, 4.0f, lamp);
    check([](float) { return 1.0f; });
    point->range = 1.25f;
    check([](float distance) { return std::max(1.0f - std::pow(distance / 1.25f, 4.0f), 0.0f); });

    const LightPtr spot = SetLight(LightType::Spot, 4.0f, lamp);
    spot->innerAngle = 0.3f;
    spot->outerAngle = 0.6f;
    check([](float distance) {
        const float within = (1.0f / distance - std::cos(0.6f)) / (std::cos(0.3f) - std::cos(0.6f));
        return std::pow(std::clamp(within, 0.0f, 1.0f), 2.0f);
    });
}

TEST_F(Lighting, WhiteSurfacesReturnAllAmbientLightAndMetalsTheirColour)
{
    SetLight(LightType::Ambient, gPi);
    for (const Float2& finish : {Float2{0, 0}, Float2{0, 1}, Float2{1, 0}, Float2{1, 1}})
    {
        Show(StandardMesh::Sphere(1.0f), {.metallic = finish.x, .roughness = finish.y});
        const Texture2DPtr picture = RenderLinear();
        for (const std::uint32_t x : {1U, 10U, 32U})
            EXPECT_TRUE(ColorIs(picture->GetTexel(x, 32), {1, 1, 1}));
    }
    ShowPanel({.baseColor = {1, 0.5f, 0.1f, 1}, .metallic = 1.0f, .roughness = 0.0f});
    EXPECT_LT(Length(RenderMiddle() - Float4{1, 0.5f, 0.1f, 1}), 0.02f);
}

TEST_F(Lighting, IorAndSpecularSetTheGlossOfWhatIsNotMetal)
{
    SetLight(LightType::Directional, 1.0f, gToSun);
    MetallicRoughnessMaterial diamond = MakeClay();
    diamond.ior = 2.4f;
    ShowPanel(diamond);
    EXPECT_TRUE(ColorIs(RenderMiddle(), ReflectByTheSpecification(diamond, gFacing, gToSun)));

    ShowPanel({.specular = {.strength = 0.0f}});
    EXPECT_TRUE(ColorIs(RenderMiddle(), Float3{1, 1, 1} * (Normalize(gToSun).z / gPi)));
    SetLight(LightType::Ambient, gPi);
    ShowPanel({.baseColor = {0, 0, 0, 1}, .roughness = 0.0f, .specular = {.strength = 0.5f, .color = {1, 5, 50}}});
    EXPECT_TRUE(ColorIs(RenderMiddle(), {0.02f, 0.1f, 0.5f}));
}

TEST_F(Lighting, AClearcoatAddsItsOwnHighlightAndDimsWhatIsBelow)
{
    SetLight(LightType::Directional, 1.0f, {0.1f, 0, 1});
    MetallicRoughnessMaterial varnished = MakeClay();
    varnished.emissive = {0, 0, 1};
    varnished.clearcoat = {.strength = 1.0f, .roughness = 0.5f};
    // One texture holds the strength, in red, and the roughness, in green.
    varnished.clearcoat.strengthMap = varnished.clearcoat.roughnessMap =
        MakeMap(TextureFormat::RGBA8, 1, {{0.6f, 0.4f, 0, 0}});
    ShowPanel(varnished);
    const Float3 below = ReflectByTheSpecification(MakeClay(), gFacing, {0.1f, 0, 1}) + varnished.emissive;
    const Float3 coat =
        ReflectByTheSpecification({.baseColor = {0, 0, 0, 1}, .roughness = 0.2f}, gFacing, {0.1f, 0, 1});
    EXPECT_TRUE(ColorIs(RenderMiddle(), below * (1 - 0.6f * 0.04f) + coat * 0.6f));
}

TEST_F(Lighting, SheenFollowsItsDistribution)
{
    const Float3 toLight = Normalize(Float3{3, 0, 1});
    SetLight(LightType::Directional, 10.0f, toLight);
    ShowPanel({.baseColor = {0, 0, 0, 1}, .specular = {.strength = 0.0f}, .sheen = {{1, 0.5f, 0}, 0.7f}});
    const float sine = Normalize(toLight + gFacing).x;
    const float distribution = (2 + 1 / 0.49f) * std::pow(sine, 1 / 0.49f) / (2 * gPi);
    EXPECT_TRUE(ColorIs(RenderMiddle(), Float3{1, 0.5f, 0} * (10 * distribution / 4 * toLight.z)));
}

TEST_F(Lighting, LayersShareThreeMaps)
{
    const auto map = [] { return MakeMap(TextureFormat::RGBA8, 1, {{1, 1, 1, 1}}); };
    const MetallicRoughnessMaterial material{.specular = {.strengthMap = map(), .colorMap = map()},
                                             .sheen = {.colorMap = map(), .roughnessMap = map()}};
    EXPECT_TRUE(ThrowsError([&] { ShowPanel(material); }, {"3 distinct maps", "sheenRoughnessMap"}));
}

TEST_F(Lighting, OcclusionDimsOnlyAmbientLight)
{
    ShowPanel({.occlusionStrength = 0.5f, .occlusionMap = MakeMap(TextureFormat::RGBA8, 1, {{0.2f, 1, 1, 1}})});
    SetLight(LightType::Ambient, gPi);
    EXPECT_TRUE(ColorIs(RenderMiddle(), {0.6f, 0.6f, 0.6f}));
    SetLight(LightType::Directional, 1.0f);
    EXPECT_TRUE(ColorIs(RenderMiddle(), ReflectByTheSpecification({}, gFacing, gFacing)));
}

TEST_F(Lighting, RoughnessIsGreenAndMetallicBlueWithNoSrgbDecoding)
{
    SetLight(LightType::Directional, 1.0f, gToSun);
    MetallicRoughnessMaterial material = MakeClay();
    material.metallic = 0.5f;
    material.metallicRoughnessMap = MakeMap(TextureFormat::RGBA8, 1, {{0, 0.8f, 0.4f, 0}});
    ShowPanel(material);
    material.metallic *= 0.4f;
    material.roughness *= 0.8f;
    EXPECT_TRUE(ColorIs(RenderMiddle(), ReflectByTheSpecification(material, gFacing, gToSun)));
}

TEST_F(Lighting, NormalsFollowStretchingAndFlatFacesTheirTriangles)
{
    SetLight(LightType::Directional, 1.0f, gToSun);
    ShowPanel(MakeClay(), {Everywhere(VertexSemantic::Normal, {1, 0, 1})})->SetScale({4, 1, 1});
    EXPECT_TRUE(ColorIs(RenderMiddle(), ReflectByTheSpecification(MakeClay(), {1, 0, 4}, gToSun)));

    for (const float distance : {0.0f, 100000.0f})
    {
        const VisualPtr flat = ShowPanel(MakeClay());
        flat->SetRotate(HQuaternion::FromAxisAngle({0, 1, 0}, Degrees(45)));
        flat->SetTranslate({distance, 0, 0});
        camera->SetPosition({distance, 0, 5});
        EXPECT_TRUE(ColorIs(RenderMiddle(), ReflectByTheSpecification(MakeClay(), {1, 0, 1}, gToSun))) << distance;
    }
}

TEST_F(Lighting, NormalMapsAreRightWithAnyTangentsMirroredOrFromBehind)
{
    SetLight(LightType::Directional, 1.0f, gToSun);
    MetallicRoughnessMaterial material = MakeClay();
    material.normalMap = MakeMap(TextureFormat::RGBA8, 1, {{0.8f, 0.6f, 1, 1}}); // (0.6, 0.2, 1)
    material.normalScale = 0.5f;
    material.doubleSided = true;

    const CornerValues normals = Everywhere(VertexSemantic::Normal, {0, 0, 1});
    const CornerValues mirroredUvs{VertexSemantic::TexCoord0, {{{1, 0}, {1, 1}, {0, 0}, {0, 1}}}};
    const std::vector<std::pair<std::vector<CornerValues>, Float3>> meshes{
        {{gUprightUvs, normals, Everywhere(VertexSemantic::Tangent, {1, 0, 0, 1})}, {0.3f, 0.1f, 1}},
        {{gUprightUvs, normals, Everywhere(VertexSemantic::Tangent, {0, 1, 0, -1})}, {0.1f, 0.3f, 1}},
        {{gUprightUvs, normals}, {0.3f, 0.1f, 1}},
        {{gUprightUvs}, {0.3f, 0.1f, 1}},
        {{mirroredUvs, normals}, {-0.3f, 0.1f, 1}},
        {{normals}, gFacing}}; // no coordinates to derive a tangent from
    for (const auto& [attributes, bent] : meshes)
    {
        for (const Float3& scale : {Float3{1, 1, 1}, Float3{-1, 1, 1}, Float3{-1, 1, -1}, Float3{1, 1, -1}})
        {
            ShowPanel(material, attributes)->SetScale(scale);
            const Float3 seen =
                Float3{bent.x * scale.x, bent.y, bent.z * scale.z} * scale.z; // a back face's is reversed
            EXPECT_TRUE(ColorIs(RenderMiddle(), ReflectByTheSpecification(material, seen, gToSun)))
                << attributes.size() << " attributes, scaled " << scale.x << " and " << scale.z;
        }
    }
}

TEST_F(Lighting, DegenerateInputsGiveFiniteColours)
{
    const MaterialMap zero = MakeMap(TextureFormat::RGBA32F, 1, {{0.5f, 0.5f, 0.5f, 1}});
    for (const Float4& normal : {Float4{}, Float4{0, 0, 1}, Float4{1, 0, 0}, Float4{0, 0, -1}})
    {
        for (const Float3& toLight : {gFacing, -gFacing, GetPlace(32, 32)})
        {
            SetLight(toLight.z == 0.0f ? LightType::Point : LightType::Directional, 1e5f, toLight);
            ShowPanel({.metallic = 1.0f, .roughness = 0.0f, .normalMap = zero},
                      {Everywhere(VertexSemantic::Normal, normal), Everywhere(VertexSemantic::Tangent, normal)});
            const float red = RenderMiddle().x;
            EXPECT_TRUE(red >= 0.0f && red <= 65504.0f) << red;
        }
    }
}

TEST_F(Lighting, MirroredCubesShowTheirLitOutsidesWithAndWithoutInstancing)
{
    // Each cube is turned to show two faces, whose normals are (-1, 0, 1) and (1, 0, 1).
    const VisualPtr cube = Show(StandardMesh::Box({0.2f, 0.2f, 0.2f}), MakeClay());
    cube->SetRotate(HQuaternion::FromAxisAngle({0, 1, 0}, Degrees(45)));
    scene = Make<Node>();
    const std::array<Float3, 3> scales{{{1, 1, 1}, {-1, 1, 1}, {-1, -1, 1}}};
    for (std::uint32_t i = 0; i < 3; ++i)
    {
        const auto node = Make<Node>();
        node->SetScale(scales.at(i));
        node->SetTranslate(APoint(GetPlace(12 + 20 * i, 32)));
        node->AttachChild(Clone(cube));
        scene->AttachChild(node);
    }

    std::vector<Texture2DPtr> pictures;
    for (const bool instancing : {true, false})
    {
        Restart({.width = msSide, .height = msSide, .instancing = instancing});
        SetLight(LightType::Directional, 3.0f, gToSun);
        const Texture2DPtr picture = RenderLinear();
        EXPECT_EQ(renderer->GetStatistics().drawCalls, instancing ? 2U : 3U);
        for (const std::uint32_t x : {12U, 32U, 52U})
        {
            EXPECT_TRUE(
                ColorIs(picture->GetTexel(x - 4, 32), 3 * ReflectByTheSpecification(MakeClay(), {-1, 0, 1}, gToSun)));
            EXPECT_TRUE(
                ColorIs(picture->GetTexel(x + 4, 32), 3 * ReflectByTheSpecification(MakeClay(), {1, 0, 1}, gToSun)));
        }
        pictures.push_back(Render());
    }
    EXPECT_TRUE(SamePicture(*pictures[0], *pictures[1]));
}
} // namespace
} // namespace wm::test
