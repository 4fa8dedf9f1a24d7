#include "GameWindow.h"

#include <Wildmere/Core/Diagnostics/Error.h>

#include <SDL.h>

#include <utility>

namespace game
{
GameWindow::Video::Video()
{
    SDL_SetMainReady();
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        throw wm::Error("cannot open a window ({}); to draw without one, add --headless", SDL_GetError());
}

GameWindow::Video::~Video()
{
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

GameWindow::GameWindow(const char* title, int width, int height)
{
    mWindow.reset(SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                   PrepareForWindow() | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
    if (!mWindow)
        throw wm::Error("cannot open a window ({}); to draw without one, add --headless", SDL_GetError());
    mSurface = MakeSurface(Get());
}

void GameWindow::Fit(wm::Renderer& renderer) const
{
    int width = 0;
    int height = 0;
    if ((SDL_GetWindowFlags(Get()) & SDL_WINDOW_MINIMIZED) == 0)
        SDL_GetWindowSizeInPixels(Get(), &width, &height);
    if (std::cmp_not_equal(width, renderer.GetWidth()) || std::cmp_not_equal(height, renderer.GetHeight()))
        renderer.Resize(static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height));
}
} // namespace game
