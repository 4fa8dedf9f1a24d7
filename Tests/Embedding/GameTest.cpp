#include "GameTest.h"

#include <Wildmere/Graphics.h>

#include <algorithm>

namespace wm::test
{
namespace
{
bool IsPicture(const std::array<Rgba, 4>& corners, int grey)
{
    const auto isGrey = [&](const Rgba& seen) { return std::abs(seen[0] - grey) <= 1 && seen[0] == seen[2]; };
    return corners[0] == gRed && std::all_of(corners.begin() + 1, corners.end(), isGrey);
}
} // namespace

GameTest::GameTest()
    : mTarget(Make<RenderTarget>(RenderTargetOptions{.width = 32, .height = 32, .samples = 4, .levels = gAllLevels})),
      mCorner(StandardMesh::Rectangle({0.5f, 0.5f})),
      mMonitor(StandardMesh::Rectangle({1, 1}))
{
    mCorner->SetTranslate({-0.5f, 0.5f, 0});
    mCorner->SetEffectInstance(MetallicRoughnessEffect::CreateInstance({.baseColor = {1, 0, 0, 1}, .unlit = true}));
    const MaterialMap feed{.texture = mTarget->GetColorTexture(), .sampler = {.wrap = {Wrap::Clamp, Wrap::Clamp}}};
    mMonitor->SetEffectInstance(MetallicRoughnessEffect::CreateInstance({.baseColorMap = feed, .unlit = true}));
    SDL_SetWindowPosition(window.Get(), 40, 40);
    StartRenderer();
}

void GameTest::TearDown()
{
    if (renderer)
    {
        renderer->Finish();
        EXPECT_EQ(renderer->GetValidationMessageCount(), 0U);
    }
    renderer.reset();
}

void GameTest::StartRenderer(RendererOptions options)
{
    GameTest::TearDown();
    options.validate = true;
    options.surface = window.GetSurface();
    renderer = std::make_unique<Renderer>(options);
    window.Fit(*renderer);
    const auto camera = Make<Camera>();
    camera->SetOrthographic(2, 1, 1, 9);
    camera->SetPosition({0, 0, 5});
    renderer->SetCamera(camera);
    Settle();
}

void GameTest::DrawFrame()
{
    renderer->SetClearColor({shade, shade, shade, 1});
    renderer->Enable(mTarget);
    renderer->ClearBuffers();
    renderer->Draw(*mCorner);
    renderer->Disable(mTarget);
    renderer->ClearBuffers();
    renderer->Draw(*mMonitor);
    renderer->DisplayColorBuffer();
}

void GameTest::ResizeWindow(int width, int height)
{
    SDL_SetWindowSize(window.Get(), width, height);
    ASSERT_TRUE(Eventually([&] {
        SDL_PumpEvents();
        window.Fit(*renderer);
        return renderer->GetViewport() == Viewport{0, 0, static_cast<unsigned>(width), static_cast<unsigned>(height)};
    }));
    Settle();
}

testing::AssertionResult GameTest::Shows(int grey) const
{
    if (Eventually([&] { return IsPicture(LookAtCorners(), grey); }))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the window's corners are " << testing::PrintToString(LookAtCorners());
}

void GameTest::Settle()
{
    const float before = std::exchange(shade, 1.0f);
    EXPECT_TRUE(Eventually([&] {
        DrawFrame();
        return IsPicture(LookAtCorners(), 255);
    }));
    shade = before;
}

std::array<Rgba, 4> GameTest::LookAtCorners() const
{
    SDL_PumpEvents();
    SDL_Rect place{};
    SDL_GetWindowPosition(window.Get(), &place.x, &place.y);
    SDL_GetWindowSize(window.Get(), &place.w, &place.h);
    const int right = place.x + place.w - 1;
    const int bottom = place.y + place.h - 1;
    return {screen.Look(place.x, place.y), screen.Look(right, place.y), screen.Look(place.x, bottom),
            screen.Look(right, bottom)};
}
} // namespace wm::test
