#include "GameWindow.h"

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/Renderers/Direct3D/WindowSurface.h>

#include <SDL_syswm.h>

namespace game
{
namespace
{
class GameSurface : public wm::WindowSurface
{
public:
    explicit GameSurface(SDL_Window* window) noexcept : mWindow(window) {}

    [[nodiscard]] HWND GetWindow() override
    {
        SDL_SysWMinfo native{};
        SDL_GetVersion(&native.version);
        if (SDL_GetWindowWMInfo(mWindow, &native) == SDL_FALSE)
            throw wm::Error("Direct3D cannot draw to the window: {}", SDL_GetError());
        return native.info.win.window;
    }

private:
    SDL_Window* mWindow;
};
} // namespace

Uint32 PrepareForWindow()
{
    return 0;
}

std::shared_ptr<wm::WindowSurface> MakeSurface(SDL_Window* window)
{
    return std::make_shared<GameSurface>(window);
}
} // namespace game
