#pragma once

#include <cstdint>
#include <vector>

struct VkInstance_T; // NOLINT(readability-identifier-naming): VkInstance points to one

namespace wm
{
/// A window of the caller's. The renderer makes its own instance, device and swap chain.
class WindowSurface
{
public:
    WindowSurface() = default;
    WindowSurface(const WindowSurface&) = delete;
    WindowSurface& operator=(const WindowSurface&) = delete;
    virtual ~WindowSurface() = default;

    /// Those that CreateSurface needs, as GLFW and SDL list them.
    [[nodiscard]] virtual std::vector<const char*> GetInstanceExtensions() = 0;
    /// Returns a new VkSurfaceKHR, which the renderer destroys, or throws. It is called again after a lost device.
    [[nodiscard]] virtual std::uint64_t CreateSurface(VkInstance_T* instance) = 0;
};
} // namespace wm
