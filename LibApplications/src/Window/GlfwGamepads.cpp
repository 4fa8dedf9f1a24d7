#include "Window/GlfwGamepads.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <span>
#include <utility>

namespace wm
{
namespace
{
GamepadState ReadGamepad(int joystick)
{
    GLFWgamepadstate raw{};
    if (glfwGetGamepadState(joystick, &raw) != GLFW_TRUE)
        return {};
    const std::span axes = raw.axes;
    GamepadState state{.connected = true,
                       .leftStick = {axes[GLFW_GAMEPAD_AXIS_LEFT_X], -axes[GLFW_GAMEPAD_AXIS_LEFT_Y]},
                       .rightStick = {axes[GLFW_GAMEPAD_AXIS_RIGHT_X], -axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]},
                       .leftTrigger = 0.5f + 0.5f * axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER],
                       .rightTrigger = 0.5f + 0.5f * axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER]};
    static_assert(static_cast<int>(GamepadButton::Left) == GLFW_GAMEPAD_BUTTON_LAST, "they have the same order");
    std::ranges::transform(raw.buttons, state.buttons.begin(),
                           [](unsigned char action) { return action == GLFW_PRESS; });
    return state;
}
} // namespace

void GlfwGamepads::Poll(std::vector<WindowEvent>& events)
{
    for (int joystick = GLFW_JOYSTICK_1; joystick <= GLFW_JOYSTICK_LAST; ++joystick)
    {
        const auto vacant = std::ranges::find(mJoysticks, std::optional<int>()); // NOLINT(readability-qualified-auto)
        if (vacant != mJoysticks.end() && std::ranges::count(mJoysticks, std::optional(joystick)) == 0 &&
            glfwJoystickIsGamepad(joystick) == GLFW_TRUE)
            *vacant = joystick;
    }
    for (std::size_t pad = 0; pad < gMaxGamepads; ++pad)
    {
        const GamepadState state = mJoysticks[pad] ? ReadGamepad(*mJoysticks[pad]) : GamepadState();
        if (!state.connected)
            mJoysticks[pad].reset();
        if (std::exchange(mStates[pad], state) != state)
            events.emplace_back(GamepadEvent{pad, state});
    }
}
} // namespace wm
