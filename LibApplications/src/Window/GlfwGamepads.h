#pragma once

#include <Wildmere/Applications/WindowEvent.h>

#include <optional>

namespace wm
{
/// Gives each gamepad the lowest free number when it appears, and keeps that until it goes. GLFW must be initialised.
class GlfwGamepads
{
public:
    /// Adds an event for each that has changed.
    void Poll(std::vector<WindowEvent>& events);

private:
    std::array<std::optional<int>, gMaxGamepads> mJoysticks;
    std::array<GamepadState, gMaxGamepads> mStates;
};
} // namespace wm
