#pragma once

#include "Support/RenderTest.h"

namespace wm::test
{
/// Where this process's windows appear: on X11, a private server.
class Screen
{
public:
    Screen();
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen();

    [[nodiscard]] Rgba Look(int x, int y) const;

private:
    struct Server;
    std::unique_ptr<Server> mServer;
};
} // namespace wm::test
