#include "Samples.h"
#include "Support/RenderTest.h"
#include "Support/TestSupport.h"

namespace wm::test
{
namespace
{
class SceneFiles : public RenderTest
{
protected:
    SceneFiles() { RegisterGraphicsClasses(); }

    [[nodiscard]] std::filesystem::path GetPath(const char* name) const { return folder.GetPath() / name; }

    ScratchFolder folder;
};

TEST_F(SceneFiles, GiveTheSamePictureAndTheSameBytesAfterDrawing)
{
    const auto ball = StandardMesh::Sphere(0.5f);
    ball->SetEffectInstance(MetallicRoughnessEffect::CreateInstance({.baseColorMap = {.texture = MakeQuarters()}}));
    for (const SpatialPtr& child :
         std::vector<SpatialPtr>{MakePanel(LoadPainted(), MakeQuarters()), ball, Make<LightNode>()})
        scene->AttachChild(child);
    SaveScene(*scene, GetPath("Before.wmof"));
    const Texture2DPtr picture = Render();
    EXPECT_TRUE(ShowsQuarters(*picture));
    SaveScene(*scene, GetPath("After.wmof"));
    EXPECT_EQ(ReadFile(GetPath("After.wmof")), ReadFile(GetPath("Before.wmof")));

    scene = LoadScene(GetPath("After.wmof"));
    EXPECT_TRUE(SamePicture(*Render(), *picture));
}

TEST_F(SceneFiles, WhatCouldNotBeLoadedIsNotSavedOverTheOldFile)
{
    const VisualPtr panel = StandardMesh::Rectangle({1, 1});
    IndexBuffer& indices = *panel->GetGeometry()->GetIndexBuffer();
    const std::filesystem::path file = GetPath("Panel.wmof");
    panel->SetDrawRange({0, 3});
    indices.Set(5, 999);
    SaveScene(*panel, file);
    const std::vector<std::byte> good = ReadFile(file);
    EXPECT_EQ(FindAll<Visual>(*LoadScene(file)).size(), 1U);

    indices.Set(0, 999);
    EXPECT_TRUE(ThrowsError([&] { SaveScene(*panel, file); }, {"Panel.wmof", "999"}));
    const auto shadows = Make<PlanarShadowEffect>();
    shadows->planes.emplace_back();
    scene->SetGlobalEffect(shadows);
    EXPECT_TRUE(ThrowsError([&] { SaveScene(*scene, file); }, {"Panel.wmof", "it has no plane"}));
    EXPECT_EQ(ReadFile(file), good);
}

TEST_F(SceneFiles, OfOneVisualOrOfNoSceneAtAll)
{
    SaveScene(*MakePanel(LoadPainted(), MakeQuarters()), GetPath("Panel.WMOF"));
    scene = LoadScene(GetPath("Panel.WMOF"));
    EXPECT_TRUE(ShowsQuarters(*Render()));

    const std::vector<std::byte> texture = SaveObjects(std::vector<ObjectPtr>{MakeQuarters()});
    EXPECT_TRUE(ThrowsError([&] { std::ignore = LoadScene(texture, "T.wmof"); }, {"T.wmof", "no scene"}));
    EXPECT_TRUE(ThrowsError([&] { std::ignore = LoadScene(GetPath("Panel.WMOF"), {.limits = {.spatials = 3}}); },
                            {"Panel.WMOF", "limit"}));
}

TEST_F(SceneFiles, APackagesDataIsReadWhenDrawnAndAgainAfterEvictionAndALostDevice)
{
    {
        ResourceManager editor;
        const TexturePtr quarters = MakeQuarters();
        scene->AttachChild(MakePanel(LoadPainted(), quarters));
        editor.Add("Paints", "Quarters", quarters);
        editor.Add("Level", "Gallery", scene);
        editor.SavePackage(GetPath("Paints.wmpk"));
        editor.SavePackage(GetPath("Level.wmpk"));
    }
    ResourceManager game;
    game.Mount(GetPath("Level.wmpk"));
    scene = game.Load<Node>("gallery");
    scene->Update();
    const TexturePtr quarters = game.FindLoaded<Texture>("quarters");
    ASSERT_NE(quarters, nullptr);
    EXPECT_FALSE(quarters->IsResident());
    EXPECT_EQ(game.GetResidentBytes(), 0U);

    EXPECT_TRUE(ShowsQuarters(*Render()));
    EXPECT_TRUE(quarters->IsResident());
    EXPECT_GT(game.Evict(*scene), quarters->GetByteCount());
    EXPECT_TRUE(ShowsQuarters(*Render()));
    EXPECT_EQ(game.GetResidentBytes(), 0U) << "the device has its copy";

    const LogCatcher log;
    renderer->LoseDevice();
    renderer->ClearBuffers();
    renderer->DisplayColorBuffer();
    EXPECT_EQ(renderer->GetDeviceLossCount(), 1U);
    EXPECT_TRUE(ShowsQuarters(*Render()));
}

TEST_F(SceneFiles, ADamagedTextureInAPackageFailsItsDrawAndNoOther)
{
    {
        ResourceManager editor;
        editor.Add("Paints", "Quarters", MakeQuarters());
        editor.SavePackage(GetPath("Paints.wmpk"));
    }
    std::vector<std::byte> bytes = ReadFile(GetPath("Paints.wmpk"));
    bytes.back() ^= std::byte{1};
    WriteFile(GetPath("Paints.wmpk"), bytes);

    ResourceManager game;
    game.Mount(GetPath("Paints.wmpk"));
    const VisualPtr panel = MakePanel(LoadPainted(), game.Load<Texture>("Quarters"));
    scene->AttachChild(panel);
    for (int frame = 0; frame < 2; ++frame)
        EXPECT_TRUE(ThrowsError([&] { Render(); }, {"Paints.wmpk", "damaged"}));
    panel->GetEffectInstance()->SetTexture("paint", MakeQuarters());
    EXPECT_TRUE(ShowsQuarters(*Render()));
}

TEST(SceneMemory, VerticesAndTexelsAreCountedAtTheCallersLine)
{
    const MemoryTracker tracker;
    const auto texture = Make<Texture2D>(TextureFormat::RGBA8, 512U, 512U);
    const std::uint32_t line = std::source_location::current().line();
    const auto sphere = StandardMesh::Sphere(1.0f);

    const std::vector<MemorySite> sites = tracker.ListLiveSites();
    ASSERT_EQ(sites.size(), 2U);
    EXPECT_TRUE(sites[0].file.ends_with("SceneFileTests.cpp")) << sites[0].file;
    EXPECT_EQ(sites[0].line, line - 1);
    EXPECT_NEAR(static_cast<double>(sites[0].bytes), 512 * 512 * 4, 1000);
    const Geometry& geometry = *sphere->GetGeometry();
    EXPECT_EQ(sites[1].line, line + 1);
    EXPECT_GT(sites[1].bytes,
              geometry.GetVertexBuffers()[0]->GetByteCount() + geometry.GetIndexBuffer()->GetByteCount());
}

TEST_F(SceneFiles, ABudgetsBreachWhileLoadingLeavesTheEngineUsable)
{
    scene->AttachChild(MakePanel(LoadPainted(), MakeQuarters()));
    SaveScene(*scene, GetPath("Panel.wmof"));
    const auto obj = folder.Write("A.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    std::ignore = LoadScene(obj); // the stock effect is made once, and stays

    MemoryTracker tracker;
    for (const std::filesystem::path& file : {GetPath("Panel.wmof"), obj})
    {
        int breaches = 0;
        for (bool loaded = false; !loaded;)
        {
            tracker.SetBudget(static_cast<std::size_t>(breaches) * 64);
            try
            {
                loaded = LoadScene(file) != nullptr;
            }
            catch (const OutOfMemory& error)
            {
                ++breaches;
                EXPECT_NE(std::string_view(error.what()).find("budget"), std::string_view::npos) << error.what();
            }
            ASSERT_EQ(tracker.GetUsage().bytes, 0U) << file << " after " << breaches;
        }
        EXPECT_GT(breaches, 10);
    }
    tracker.SetBudget(1U << 20U);
    EXPECT_THROW(std::ignore = Make<Texture2D>(TextureFormat::RGBA8, 1024U, 1024U), OutOfMemory);
    scene = LoadScene(GetPath("Panel.wmof"));
    EXPECT_TRUE(ShowsQuarters(*Render()));
    scene = nullptr;
}
} // namespace
} // namespace wm::test
