// A game that owns its window, its events and its loop, through SDL, and only lends the window to the renderer.
// A screen in the scene shows a second view of it. Press L to lose the device, and see the game carry on.
#include "GameWindow.h"

#include <Wildmere/Applications/ConsoleApplication.h>
#include <Wildmere/Core/Time/Time.h>
#include <Wildmere/Graphics.h>

#include <SDL_events.h>

#include <cstdio>

namespace
{
using namespace wm;

class World
{
public:
    World()
    {
        mRing = Add(StandardMesh::Torus(0.8f, 0.22f, {.columns = 64, .rows = 24}), {-1.3f, 1.1f, 0.6f},
                    {.baseColor = SrgbColor(240, 110, 50), .roughness = 0.3f});
        Add(StandardMesh::Sphere(0.35f), {-1.3f, 1.1f, 0.6f},
            {.baseColor = SrgbColor(70, 190, 220), .roughness = 0.2f});
        Add(StandardMesh::Box({3.0f, 0.05f, 1.8f}), {0.0f, -0.05f, 0.0f}, {.baseColor = SrgbColor(90, 96, 110)});
        mScreen = Add(StandardMesh::Rectangle({1.2f, 0.9f}), {1.4f, 1.1f, -0.4f},
                      {.baseColorMap = {.texture = mFeed->GetColorTexture()}, .unlit = true});
        mScreen->SetRotate(HQuaternion::FromAxisAngle({0.0f, 1.0f, 0.0f}, -0.45f));

        const auto sun = Make<LightNode>();
        sun->GetLight()->intensity = 3.0f;
        sun->SetRotate(HQuaternion::LookAlong({-0.3f, -0.8f, -0.5f}));
        const auto sky = Make<LightNode>(Make<Light>(LightType::Ambient));
        sky->GetLight()->intensity = 0.7f;
        mScene->AttachChild(sun);
        mScene->AttachChild(sky);
    }

    void Draw(Renderer& renderer, double seconds)
    {
        mRing->SetRotate(HQuaternion::FromAxisAngle({0.6f, 0.8f, 0.0f}, 0.6f + static_cast<float>(seconds)));

        // A target cannot be read while it is drawn to, so the screen is not in its own picture.
        mScene->DetachChild(*mScreen);
        renderer.Enable(mFeed);
        DrawView(renderer, {-1.3f, 3.4f, 2.4f}, {-1.3f, 1.0f, 0.6f}, SrgbColor(200, 225, 235));
        renderer.Disable(mFeed);
        mScene->AttachChild(mScreen);
        DrawView(renderer, {0.0f, 2.2f, 5.4f}, {0.0f, 0.8f, 0.0f}, SrgbColor(24, 28, 40));
    }

private:
    VisualPtr Add(VisualPtr mesh, const APoint& place, const MetallicRoughnessMaterial& material)
    {
        mesh->SetEffectInstance(MetallicRoughnessEffect::CreateInstance(material));
        mesh->SetTranslate(place);
        mScene->AttachChild(mesh);
        return mesh;
    }

    void DrawView(Renderer& renderer, const APoint& eye, const APoint& target, const Float4& background)
    {
        const Viewport view = renderer.GetViewport();
        mCamera->SetPerspective(0.8f, static_cast<float>(view.width) / static_cast<float>(view.height), 0.1f, 100.0f);
        mCamera->LookAt(eye, target);
        mScene->Update();
        renderer.SetCamera(mCamera);
        renderer.SetClearColor(background);
        renderer.ClearBuffers();
        renderer.Draw(mCuller.ComputeVisibleSet(*mScene, *mCamera));
    }

    NodePtr mScene = Make<Node>();
    CameraPtr mCamera = Make<Camera>();
    RenderTargetPtr mFeed = Make<RenderTarget>(RenderTargetOptions{.width = 512, .height = 384, .levels = gAllLevels});
    VisualPtr mRing;
    VisualPtr mScreen;
    Culler mCuller;
};

/// Returns false when the player quits.
bool HandleEvents(Renderer& renderer)
{
    for (SDL_Event event; SDL_PollEvent(&event) != 0;)
    {
        const SDL_Keycode pressed = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || pressed == SDLK_ESCAPE)
            return false;
        if (pressed == SDLK_l)
            renderer.LoseDevice();
    }
    return true;
}

/// Only the command line is the engine's. It has the main flags of the other samples.
class Game : public ConsoleApplication
{
public:
    Game() : ConsoleApplication("Embedding", "Draws in a window that SDL owns.")
    {
        commandLine.AddFlag("--headless", mHeadless, "Open no window, and draw one frame unless --frames is given");
        commandLine.AddCustomOption(
            "--size WxH", [this](std::string_view text) { ReadSize(text); }, "The picture's size");
        commandLine.AddOption("--frames N", mFrames, "Stop after N frames, 1/60 s apart");
        commandLine.AddOption("--time S", mFirstTime, "The first frame's time, in seconds");
        commandLine.AddOption("--screenshot F.png", mScreenshot, "Save the last frame");
        commandLine.AddFlag("--stats", mStats, "Print the last frame's statistics as JSON");
        commandLine.AddFlag("--validate", mOptions.validate, "Fail on any warning or error from the graphics API");
        commandLine.AddFlag("--no-instancing", mNoInstancing, "Give each visual a draw call of its own");
        commandLine.AddOption("--device NAME", mOptions.device, "Draw on the GPU that has NAME in its name");
        commandLine.AddOption("--anisotropy N", mOptions.maxAnisotropy, "The most that a sampler gets");
    }

private:
    void ReadSize(std::string_view text)
    {
        char rest = 0;
        if (SDL_sscanf(std::string(text).c_str(), "%ux%u%c", &mOptions.width, &mOptions.height, &rest) != 2 ||
            std::min(mOptions.width, mOptions.height) == 0 || std::max(mOptions.width, mOptions.height) > 16384)
            throw UsageError("'{}' is not a size such as 1280x720", text);
    }

    void CheckArguments() const override
    {
        if (mFrames == 0U)
            throw UsageError("--frames must be at least 1");
    }

    void Main() override
    {
        std::optional<game::GameWindow> window;
        if (!mHeadless)
            mOptions.surface =
                window.emplace("Embedding", static_cast<int>(mOptions.width), static_cast<int>(mOptions.height))
                    .GetSurface();
        mOptions.instancing = !mNoInstancing;
        Renderer renderer(mOptions);
        World world;

        const bool counted = mFrames || mHeadless;
        const double start = GetTimeInSeconds();
        for (std::uint64_t frame = 0;; renderer.DisplayColorBuffer())
        {
            const bool quits = window && !HandleEvents(renderer);
            if (window)
                window->Fit(renderer);
            if (renderer.GetHeight() > 0)
                world.Draw(renderer,
                           mFirstTime + (counted ? static_cast<double>(frame) / 60.0 : GetTimeInSeconds() - start));
            else
                SDL_WaitEventTimeout(nullptr, 100);
            if (++frame; quits || (counted && frame == mFrames.value_or(1)))
            {
                Report(renderer, (GetTimeInSeconds() - start) / static_cast<double>(frame));
                return;
            }
        }
    }

    void Report(Renderer& renderer, double secondsPerFrame) const
    {
        const RendererStatistics work = renderer.GetStatistics();
        if (!mScreenshot.empty())
            SaveTexture(*renderer.ReadColor(), mScreenshot);
        renderer.Finish();
        if (mStats)
            std::puts(
                Format(R"({{"renderer": "{}", "drawCalls": {}, "triangles": {}, "visible": {}, "frameMs": {:.3f}}})",
                       Renderer::GetApiName(), work.drawCalls, work.triangles, work.visuals, 1000.0 * secondsPerFrame)
                    .c_str());
        if (const std::size_t count = renderer.GetValidationMessageCount(); count > 0)
            throw Error("{}'s validation gave {} warnings or errors", Renderer::GetApiName(), count);
    }

    RendererOptions mOptions{.samples = 4};
    bool mHeadless = false;
    bool mStats = false;
    bool mNoInstancing = false;
    std::optional<std::uint64_t> mFrames;
    double mFirstTime = 0.0;
    std::filesystem::path mScreenshot;
};
} // namespace

int main(int argc, char** argv)
{
    return Game().Run(argc, argv);
}
