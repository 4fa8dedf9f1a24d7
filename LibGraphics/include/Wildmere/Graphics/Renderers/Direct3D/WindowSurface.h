#pragma once

struct HWND__; // NOLINT(readability-identifier-naming): HWND points to one

namespace wm
{
/// A window of the caller's. The renderer makes its own device and swap chain.
class WindowSurface
{
public:
    WindowSurface() = default;
    WindowSurface(const WindowSurface&) = delete;
    WindowSurface& operator=(const WindowSurface&) = delete;
    virtual ~WindowSurface() = default;

    [[nodiscard]] virtual HWND__* GetWindow() = 0;
};
} // namespace wm
