#include "Screen.h"

#if defined(_WIN32)
#include <windows.h>
#else
#include "Support/Desktop.h"
#endif

namespace wm::test
{
#if defined(_WIN32)
struct Screen::Server
{
    Server() = default;
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server() { ReleaseDC(nullptr, context); }

    HDC context = GetDC(nullptr);
};

Screen::Screen() : mServer(std::make_unique<Server>()) {}

Rgba Screen::Look(int x, int y) const
{
    const COLORREF color = ::GetPixel(mServer->context, x, y);
    return {GetRValue(color), GetGValue(color), GetBValue(color), 255};
}
#else
struct Screen::Server : Desktop
{
};

Screen::Screen() : mServer(std::make_unique<Server>())
{
    setenv("DISPLAY", mServer->GetDisplay().c_str(), 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
}

Rgba Screen::Look(int x, int y) const
{
    const auto [red, green, blue] = mServer->Look(x, y).front();
    return {red, green, blue, 255};
}
#endif

Screen::~Screen() = default;
} // namespace wm::test
