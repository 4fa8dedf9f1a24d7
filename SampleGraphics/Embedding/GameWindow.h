#pragma once

#include <Wildmere/Graphics/Renderers/Renderer.h>

#include <SDL_video.h>

namespace game
{
/// The game's own window. It must outlive the renderer that is given its surface.
class GameWindow
{
public:
    GameWindow(const char* title, int width, int height);

    [[nodiscard]] SDL_Window* Get() const noexcept { return mWindow.get(); }
    [[nodiscard]] wm::WindowSurface* GetSurface() const noexcept { return mSurface.get(); }
    /// Gives the back buffer the window's size in pixels, which is nothing while it is minimised.
    void Fit(wm::Renderer& renderer) const;

private:
    struct Video
    {
        Video();
        Video(const Video&) = delete;
        Video& operator=(const Video&) = delete;
        ~Video();
    };

    Video mVideo;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> mWindow{nullptr, SDL_DestroyWindow};
    std::shared_ptr<wm::WindowSurface> mSurface;
};

// Each API's folder has these two.
/// Asks SDL for what the API needs of the next window, and returns that window's flags.
[[nodiscard]] Uint32 PrepareForWindow();
[[nodiscard]] std::shared_ptr<wm::WindowSurface> MakeSurface(SDL_Window* window);
} // namespace game
