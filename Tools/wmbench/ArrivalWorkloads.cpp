#include "Workloads.h"

#include "Content.h"
#include "Shell.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/Time/Time.h>
#include <Wildmere/Graphics/GlobalEffects/ForwardPipeline.h>
#include <Wildmere/Graphics/Import/LoadScene.h>
#include <Wildmere/Graphics/LocalEffects/MetallicRoughnessEffect.h>
#include <Wildmere/Graphics/Renderers/Renderer.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

#include <algorithm>
#include <future>
#include <thread>

namespace bench
{
using namespace wm;

namespace
{
/// A game at 60 frames a second, with a floor, a sun and its shadows.
class Stage
{
public:
    Stage()
    {
        const auto floor = Make<Visual>(MakeCube(), MetallicRoughnessEffect::CreateInstance());
        floor->SetScale({3.0f, 0.1f, 3.0f});
        floor->SetTranslate({0.0f, -1.0f, 0.0f});
        mScene->AttachChild(floor);
        mCamera->LookAt({0.0f, 1.0f, 6.0f}, {});
        const auto sun = Make<Light>(LightType::Directional);
        sun->direction = Normalize(AVector(-1.0f, -2.0f, -3.0f));
        sun->castsShadows = true;
        mRenderer.SetLights(std::array{sun});
    }

    /// Returns its milliseconds, without the wait for the next.
    double RunFrame(const std::function<void()>& work = [] {})
    {
        const auto next = std::chrono::steady_clock::now() + std::chrono::microseconds(1'000'000 / 60);
        const double start = GetTimeInSeconds();
        work();
        mScene->Update();
        mPipeline.Draw(mRenderer, *mScene, mCamera);
        mRenderer.Finish();
        const double milliseconds = 1000.0 * (GetTimeInSeconds() - start);
        mWorst = std::max(mWorst, milliseconds);
        std::this_thread::sleep_until(next);
        return milliseconds;
    }

    /// Frames go on meanwhile.
    NodePtr LoadAndWarm(const std::filesystem::path& model)
    {
        std::future<NodePtr> loading = std::async(std::launch::async, [&] { return LoadScene(model); });
        while (loading.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            RunFrame();
        NodePtr content = loading.get();
        RunFrame([&] { mRenderer.Warm(content); });
        while (mRenderer.IsWarming(*content))
            RunFrame();
        return content;
    }

    void Show(const NodePtr& content)
    {
        const Bound bound = content->GetWorldBound();
        content->SetUniformScale(1.0f / bound.GetRadius());
        content->SetTranslate(APoint() + (APoint() - bound.GetCenter()) / bound.GetRadius());
        mScene->AttachChild(content);
    }

    /// Since the last call.
    double TakeWorst() noexcept { return std::exchange(mWorst, 0.0); }
    [[nodiscard]] std::size_t CountVisible() const noexcept { return mPipeline.GetVisibleSet().GetVisuals().size(); }

private:
    Renderer mRenderer{{.width = gWidth, .height = gHeight, .cacheFolder = ""}};
    ForwardPipeline mPipeline{{.shadows = {.resolution = 512}, .occlusion = {.enabled = false}, .samples = 1}};
    NodePtr mScene = Make<Node>();
    CameraPtr mCamera = MakeCamera();
    double mWorst = 0.0;
};

double FindMedian(std::vector<double> values)
{
    std::ranges::sort(values);
    return values[values.size() / 2];
}
} // namespace

Result RunStream(Effects effects, Loading loading, const std::filesystem::path& model)
{
    // Or an earlier run would have warmed the effects.
    SetVariable("MESA_SHADER_CACHE_DISABLE", "true");
    SetVariable("__GL_SHADER_DISK_CACHE", "0");
    Stage stage;
    if (effects == Effects::Warm)
        stage.LoadAndWarm(model);
    for (int frame = 0; frame < gCheckFrame; ++frame)
        stage.RunFrame();
    stage.TakeWorst();

    const NodePtr warmed = loading == Loading::OnAWorker ? stage.LoadAndWarm(model) : nullptr;
    stage.RunFrame([&] { stage.Show(warmed ? warmed : LoadScene(model)); });
    std::vector<double> steady(30);
    std::ranges::generate(steady, [&] { return stage.RunFrame(); });
    return {.check = static_cast<double>(stage.CountVisible()),
            .milliseconds = FindMedian(steady),
            .worstMilliseconds = stage.TakeWorst()};
}

Result RunFirstFrame(Effects effects, const std::filesystem::path& viewer, const std::filesystem::path& model)
{
    const TemporaryFolder folder;
    std::vector<double> milliseconds;
    for (int run = 0; run < 6; ++run)
    {
        // The engine's cache, and Mesa's and NVIDIA's, are below this one.
        const std::filesystem::path cache = folder.GetPath() / std::to_string(effects == Effects::Cold ? run : 0);
        std::filesystem::create_directory(cache);
        SetVariable("XDG_CACHE_HOME", cache.string());
        const double start = GetTimeInSeconds();
        if (!RunProgram({viewer.string(), model.string(), "--headless", "--size", Format("{}x{}", gWidth, gHeight)}))
            throw Error("{} did not show {}", viewer, model);
        if (run > 0)
            milliseconds.push_back(1000.0 * (GetTimeInSeconds() - start));
    }
    return {.check = 1.0, .milliseconds = FindMedian(milliseconds)};
}
} // namespace bench
