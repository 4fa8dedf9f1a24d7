#pragma once

#include "GameWindow.h"
#include "Screen.h"
#include <Wildmere/Graphics/SceneGraph/Visual.h>

#include <SDL_events.h>

namespace wm::test
{
/// A game whose SDL window, of 128x96 at first, shows a render target: a red top-left quarter on a `shade` of grey.
class GameTest : public testing::Test
{
protected:
    GameTest();
    void TearDown() override;

    void StartRenderer(RendererOptions options = {});
    void DrawFrame();
    /// Waits until the window has that size.
    void ResizeWindow(int width, int height);
    /// Waits, drawing nothing, for the screen to show the picture all over the window.
    [[nodiscard]] testing::AssertionResult Shows(int grey) const;

    Screen screen;
    game::GameWindow window{"Game", 128, 96};
    std::unique_ptr<Renderer> renderer;
    float shade = 0.5f;

private:
    /// Draws until the window shows it: the system may blank a window at any moment after it has appeared or changed.
    void Settle();
    [[nodiscard]] std::array<Rgba, 4> LookAtCorners() const;

    RenderTargetPtr mTarget;
    VisualPtr mCorner;
    VisualPtr mMonitor;
};
} // namespace wm::test
