#include "Support/PipelineTest.h"

#include <future>

namespace wm::test
{
namespace
{
/// So short that a frame takes one step.
constexpr WarmOptions gOneStep{.secondsPerFrame = 1e-12};

Texture2DPtr MakeStripes(std::uint32_t side)
{
    auto texture = Make<Texture2D>(TextureFormat::RGBA8, side, side);
    const std::span<std::byte> bytes = texture->Edit();
    for (std::size_t i = 0; i < bytes.size(); ++i)
        bytes[i] = static_cast<std::byte>(i % 4 == 3 ? 255 : i / (std::size_t{4} * side) * 255 / side);
    return texture;
}

class Warming : public PipelineTest
{
protected:
    Warming()
    {
        pipeline.settings.shadows.resolution = 64;
        PutLight(LightType::Directional, {}, {0.2f, 0, -1});
        wall = Put(StandardMesh::Rectangle({1, 1}), gChalk, {0, 0, -1});
    }

    Texture2DPtr DrawFrame()
    {
        scene->Update();
        pipeline.Draw(*renderer, *scene, camera);
        return renderer->ReadColor();
    }

    /// Draws until `content` is warm, which must not show, and returns each frame's statistics.
    std::vector<RendererStatistics> Warm(const SpatialPtr& content, const WarmOptions& options = {})
    {
        const Texture2DPtr before = DrawFrame();
        renderer->Warm(content, options);
        std::vector<RendererStatistics> frames;
        EXPECT_TRUE(Eventually([&] {
            EXPECT_TRUE(SamePicture(*DrawFrame(), *before));
            frames.push_back(renderer->GetStatistics());
            return !renderer->IsWarming(*content);
        }));
        return frames;
    }

    /// Shows `content`, and holds if that needs nothing new and looks as it does on a renderer that never warmed it.
    void ExpectReady(const SpatialPtr& content)
    {
        const Texture2DPtr without = DrawFrame();
        scene->AttachChild(content);
        const Texture2DPtr with = DrawFrame();
        EXPECT_EQ(renderer->GetStatistics().newPipelines, 0U);
        EXPECT_EQ(renderer->GetStatistics().uploadedBytes, 0U);
        EXPECT_FALSE(SamePicture(*with, *without));
        Restart({.width = msSide, .height = msSide});
        EXPECT_TRUE(SamePicture(*DrawFrame(), *with));
    }

    VisualPtr wall;
};

TEST_F(Warming, ContentFromAnotherThreadThenAppearsWithNothingToCompileOrUpload)
{
    const auto build = [] {
        auto content = Make<Node>();
        const auto add = [&](const MetallicRoughnessMaterial& material, float x) {
            VisualPtr pane = MakePane(MetallicRoughnessEffect::CreateInstance(material), {x, -0.5f, 0}, {0.2f, 0.2f});
            content->AttachChild(pane);
            return pane;
        };
        add({.baseColorMap = {MakeStripes(8)}, .alphaMode = AlphaMode::Mask}, -0.7f);
        add({.baseColor = {1, 0, 0, 0.5f}, .alphaMode = AlphaMode::Blend}, -0.2f);
        add({.transmission = {.strength = 1}}, 0.3f)->SetScale({-1, 1, 1});
        const NodePtr flag = MakeWavingFlag();
        flag->SetOverrideStates({.cull = CullState{CullFace::Neither}});
        content->AttachChild(flag);
        return content;
    };
    const NodePtr content = std::async(std::launch::async, build).get();
    Warm(content);
    ExpectReady(content);
}

TEST_F(Warming, ReachesWhatIsHiddenOrOutOfViewAndMoreThanOneGroup)
{
    const auto content = Make<Node>();
    for (int i = 0; i < 300; ++i)
        content->AttachChild(MakePane(MetallicRoughnessEffect::CreateInstance(gChalk), {100, 0, 0}));
    const VisualPtr last = MakePane(MakeTextured(MakeStripes(4)));
    last->SetCulling(CullingMode::Hidden);
    content->AttachChild(last);
    content->AttachChild(Make<Visual>());
    Warm(content);
    last->SetCulling(CullingMode::Dynamic);
    ExpectReady(content);
}

TEST_F(Warming, TheFirstContentOfAnEmptySceneGetsItsShadows)
{
    scene->DetachChild(*wall);
    Warm(wall);
    ExpectReady(wall);
}

TEST_F(Warming, ManyCallsShareAFrameThatHasTheTime)
{
    Warm(wall);
    std::vector<VisualPtr> panes(200);
    for (VisualPtr& pane : panes)
        renderer->Warm(pane = Clone(wall), {.secondsPerFrame = 100});
    DrawFrame();
    DrawFrame();
    EXPECT_FALSE(renderer->IsWarming(*panes.back()));
}

TEST_F(Warming, AMonitorIsLeftOutOfTheViewThatItShows)
{
    const LogCatcher log;
    const auto target = Make<RenderTarget>(RenderTargetOptions{.width = 8, .height = 8});
    const VisualPtr monitor = MakePane(MakeTextured(target->GetColorTexture()));
    monitor->SetVisibilityMask(1);
    scene->Update();
    renderer->Warm(monitor);
    EXPECT_TRUE(Eventually([&] {
        renderer->Enable(target);
        renderer->Draw(culler.ComputeVisibleSet(*scene, *camera, {.mask = 2}));
        renderer->Disable(target);
        DrawFrame();
        return !renderer->IsWarming(*monitor);
    }));
    EXPECT_EQ(log.Count("warmed up"), 0);
}

TEST_F(Warming, SpreadsLargeResourcesOverFrames)
{
    const VisualPtr pane = StandardMesh::Rectangle({1, 1}, {.columns = 200, .rows = 200});
    pane->SetEffectInstance(MakeTextured(MakeStripes(700)));
    std::uint64_t total = 0;
    for (const RendererStatistics& frame : Warm(pane, gOneStep))
    {
        EXPECT_LT(frame.uploadedBytes, 600'000U);
        total += frame.uploadedBytes;
    }
    const Geometry& geometry = *pane->GetGeometry();
    EXPECT_EQ(total, std::size_t{700} * 700 * 4 + geometry.GetVertexBuffers()[0]->GetByteCount() +
                         geometry.GetIndexBuffer()->GetByteCount());
    ExpectReady(pane);
}

TEST_F(Warming, KeepsAnEditOrALossThatComesBetweenPieces)
{
    for (const bool lose : {false, true})
    {
        const Texture2DPtr map = MakeStripes(700);
        const VisualPtr pane = MakePane(MakeTextured(map));
        DrawFrame();
        renderer->Warm(pane, gOneStep);
        do
            DrawFrame();
        while (renderer->GetStatistics().uploadedBytes == 0);
        if (lose)
        {
            renderer->LoseDevice();
            while (renderer->GetDeviceLossCount() == 0)
            {
                renderer->ClearBuffers();
                renderer->Finish();
            }
            renderer->DisplayColorBuffer();
        }
        else
            map->SetTexel(gRedShade, 0);
        while (renderer->IsWarming(*pane))
            DrawFrame();
        EXPECT_TRUE(std::ranges::equal(renderer->Read(*map)->GetData(), map->GetData())) << lose;
    }
}

TEST_F(Warming, AVisualThatCannotBeDrawnIsNamedOnceAndTheRestAreWarmed)
{
    const LogCatcher log;
    const auto content = Make<Node>();
    content->SetName("Level");
    content->AttachChild(MakePane(MakeFlat(gRedShade)));
    const VisualPtr broken = MakePane(VertexColor3Effect::CreateInstance());
    broken->SetName("Broken");
    content->AttachChild(broken);
    content->AttachChild(MakePane(MakeTextured(MakeStripes(4)), {0.5f, 0, 0.1f}));
    Warm(content);
    EXPECT_EQ(log.Count("'Level' can be warmed up"), 1);
    EXPECT_EQ(log.Count("'Broken' has no COLOR0"), 1);
    content->DetachChild(*broken);
    ExpectReady(content);
}

TEST_F(Warming, EndsInFramesThatDrawNoSceneAndLetsGoOfTheContent)
{
    VisualPtr pane = MakePane(MakeTextured(MakeStripes(4)));
    const std::weak_ptr<Visual> watched = pane;
    renderer->Warm(std::move(pane));
    renderer->Warm(Make<Node>());
    EXPECT_TRUE(Eventually([&] {
        renderer->Draw(0, 0, "Loading");
        renderer->Finish();
        return watched.expired();
    }));
}

TEST_F(Warming, ARendererMayDieWhileItCompiles)
{
    const VisualPtr pane = MakePane(MakeFlat(gRedShade));
    DrawFrame();
    renderer->Warm(pane);
    do
        DrawFrame();
    while (renderer->GetStatistics().newPipelines == 0);
    EXPECT_TRUE(renderer->IsWarming(*pane));
    Restart({.width = msSide, .height = msSide});
    EXPECT_EQ(pane.use_count(), 1);
}
} // namespace
} // namespace wm::test
