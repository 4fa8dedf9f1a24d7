#include "GameWindow.h"

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/Renderers/Vulkan/WindowSurface.h>

#include <SDL_vulkan.h>

#include <bit>

namespace game
{
namespace
{
class GameSurface : public wm::WindowSurface
{
public:
    explicit GameSurface(SDL_Window* window) noexcept : mWindow(window) {}

    [[nodiscard]] std::vector<const char*> GetInstanceExtensions() override
    {
        unsigned count = 0;
        Check(SDL_Vulkan_GetInstanceExtensions(mWindow, &count, nullptr));
        std::vector<const char*> names(count);
        Check(SDL_Vulkan_GetInstanceExtensions(mWindow, &count, names.data()));
        return names;
    }

    [[nodiscard]] std::uint64_t CreateSurface(VkInstance instance) override
    {
        VkSurfaceKHR surface{};
        Check(SDL_Vulkan_CreateSurface(mWindow, instance, &surface));
        return std::bit_cast<std::uint64_t>(surface);
    }

private:
    static void Check(SDL_bool succeeded)
    {
        if (succeeded == SDL_FALSE)
            throw wm::Error("Vulkan cannot draw to the window: {}", SDL_GetError());
    }

    SDL_Window* mWindow;
};
} // namespace

Uint32 PrepareForWindow()
{
    return SDL_WINDOW_VULKAN;
}

std::shared_ptr<wm::WindowSurface> MakeSurface(SDL_Window* window)
{
    return std::make_shared<GameSurface>(window);
}
} // namespace game
