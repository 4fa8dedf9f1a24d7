// Whole pictures, held against one set of files on every API. The other tests prove the values; these guard the rest:
// edges, interpolation and filtering. A picture that differs is written to the working folder, to be looked at.
#include "Support/Drawing.h"

namespace wm::test
{
namespace
{
class ReferencePictures : public DrawingTest
{
protected:
    static constexpr std::uint32_t msWidth = 192;
    static constexpr std::uint32_t msHeight = 128;

    void Stage(std::uint32_t samples)
    {
        Restart({.width = msWidth, .height = msHeight, .samples = samples, .maxAnisotropy = 1});
        renderer->SetClearColor(SrgbColor(40, 48, 70));
        camera->SetPerspective(0.7f, 1.5f, 0.1f, INFINITY);
        camera->LookAt({0.7f, 2.3f, 5.1f}, {0, 0.4f, 0});
        const auto sun = Make<LightNode>();
        sun->GetLight()->intensity = 3;
        sun->SetRotate(HQuaternion::LookAlong({0.5f, -0.7f, -0.5f}));
        const auto sky = Make<LightNode>(Make<Light>(LightType::Ambient));
        sky->GetLight()->intensity = 0.5f;
        scene->AttachChild(sun);
        scene->AttachChild(sky);
    }

    VisualPtr Place(const VisualPtr& mesh, const APoint& place, const MetallicRoughnessMaterial& material)
    {
        mesh->SetEffectInstance(MetallicRoughnessEffect::CreateInstance(material));
        mesh->SetTranslate(place);
        return Add(mesh);
    }

    /// At most 0.1% of the pixels may be off by more than 5 in 255.
    testing::AssertionResult Matches(std::string_view name)
    {
        const Texture2DPtr picture = renderer->ReadColor();
        const std::filesystem::path file = GetSourceFolder() / Format("Tests/Renderer/References/{}.png", name);
        const TexturePtr reference = std::filesystem::exists(file) ? LoadTexture(file) : nullptr;
        std::uint32_t wrong = 0;
        for (std::uint32_t i = 0; i < msWidth * msHeight; ++i)
        {
            const std::uint32_t x = i % msWidth;
            const std::uint32_t y = i / msWidth;
            wrong += reference && PixelIs(*picture, x, y, GetPixel(*reference, x, y), 5) ? 0U : 1U;
        }
        if (wrong <= msWidth * msHeight / 1000)
            return testing::AssertionSuccess();
        const std::filesystem::path found = std::filesystem::absolute(file.filename());
        SaveTexture(*picture, found);
        return testing::AssertionFailure() << Format("{} pixels of {} differ from {}", wrong, found, file);
    }
};

/// Soft chequers, whose alpha has round holes.
TexturePtr MakeTiles()
{
    auto tiles = Make<Texture2D>(TextureFormat::RGBA8Srgb, 64U, 64U, TextureOptions{.levels = gAllLevels});
    for (std::uint32_t i = 0; i < 64 * 64; ++i)
    {
        const std::uint32_t x = i % 64;
        const std::uint32_t y = i / 64;
        const float wave = std::sin(static_cast<float>(x) * gPi / 16) * std::sin(static_cast<float>(y) * gPi / 16);
        tiles->SetTexel({0.5f + 0.4f * wave, 0.4f + 0.3f * wave, static_cast<float>(y) / 128, 1 - wave * wave}, x, y);
    }
    tiles->GenerateMipmaps();
    return tiles;
}

TEST_F(ReferencePictures, LitMaterials)
{
    Stage(4);
    Place(StandardMesh::Box({2.4f, 0.05f, 1.5f}), {}, {.roughness = 0.8f, .baseColorMap = {.texture = MakeTiles()}});
    Place(StandardMesh::Sphere(0.6f), {-1.4f, 0.65f, 0.2f}, {.baseColor = {0.8f, 0.1f, 0.1f, 1}, .roughness = 0.35f});
    Place(StandardMesh::Torus(0.5f, 0.2f), {0, 0.75f, 0}, {.baseColor = {1, 0.7f, 0.3f, 1}, .metallic = 0.7f});
    Place(StandardMesh::Dodecahedron(0.6f), {1.4f, 0.6f, 0.3f}, {.baseColor = {0.1f, 0.4f, 0.9f, 1}})
        ->SetScale({-1, 1, 1});
    Render();
    EXPECT_TRUE(Matches("LitMaterials"));
}

TEST_F(ReferencePictures, TransparencyAndText)
{
    Stage(1);
    Place(StandardMesh::Cylinder(0.5f, 3), {0, 0.5f, -1}, {});
    Place(StandardMesh::Rectangle({0.9f, 0.9f}), {-1.2f, 0.5f, 0},
          {.baseColorMap = {.texture = MakeTiles()}, .alphaMode = AlphaMode::Mask});
    Place(StandardMesh::Disk(0.8f), {0.9f, 0.6f, 1}, {.baseColor = {0, 0.2f, 1, 0.5f}, .alphaMode = AlphaMode::Blend});
    Place(StandardMesh::Disk(0.8f), {0.3f, 0.3f, 0.5f}, {.baseColor = {1, 0, 0, 0.5f}, .alphaMode = AlphaMode::Blend});
    Render();
    renderer->Draw(4, 4, "Wildmere", {.color = SrgbColor(255, 220, 90)});
    EXPECT_TRUE(Matches("TransparencyAndText"));
}

TEST_F(ReferencePictures, TargetsAndViewports)
{
    Stage(1);
    Place(StandardMesh::Icosahedron(1.3f), {-0.6f, 0.7f, 0}, {.baseColor = {0.2f, 0.8f, 0.3f, 1}});
    const auto target =
        Make<RenderTarget>(RenderTargetOptions{96, 64, {TextureFormat::RGBA16F}, TextureFormat::Depth32F, 4});
    renderer->Enable(target);
    renderer->SetClearColor({0.9f, 0.8f, 0.6f, 1});
    Render();
    renderer->Disable(target);

    Place(StandardMesh::Rectangle({0.9f, 0.6f}), {1.5f, 0.6f, 0.5f},
          {.baseColorMap = {.texture = target->GetColorTexture()}, .unlit = true})
        ->SetRotate(HQuaternion::FromAxisAngle({0, 1, 0}, -0.5f));
    renderer->SetClearColor(SrgbColor(40, 48, 70));
    Render();
    renderer->SetViewport({-12, 88, 72, 48});
    renderer->SetScissor(Viewport{2, 90, 56, 36});
    renderer->SetClearColor({0.3f, 0.05f, 0.05f, 1});
    Render();
    EXPECT_TRUE(Matches("TargetsAndViewports"));
}
} // namespace
} // namespace wm::test
