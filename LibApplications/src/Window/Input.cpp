#include <Wildmere/Applications/Input.h>

#include <algorithm>
#include <utility>

namespace wm
{
namespace
{
constexpr float gLongestClickTravel = 4.0f;
/// A worn stick rests this far from its middle.
constexpr float gStickDeadZone = 0.2f;
constexpr float gTriggerDeadZone = 0.05f;

float LeaveDeadZone(float value, float zone) noexcept
{
    return std::clamp((value - zone) / (1.0f - zone), 0.0f, 1.0f);
}
} // namespace

void Input::Gamepad::Apply(const GamepadState& raw) noexcept
{
    for (std::size_t i = 0; i < pressed.size(); ++i)
    {
        pressed[i] = pressed[i] || (raw.buttons[i] && !state.buttons[i]);
        released[i] = released[i] || (!raw.buttons[i] && state.buttons[i]);
    }
    state = raw;
    for (Float2* stick : {&state.leftStick, &state.rightStick})
        *stick = Normalize(*stick) * LeaveDeadZone(Length(*stick), gStickDeadZone);
    for (float* trigger : {&state.leftTrigger, &state.rightTrigger})
        *trigger = LeaveDeadZone(*trigger, gTriggerDeadZone);
}

void Input::KeyState::Apply(ButtonAction action) noexcept
{
    if (action == ButtonAction::Press)
        down = pressed = true;
    else if (action == ButtonAction::Release && std::exchange(down, false))
        released = true;
}

void Input::BeginFrame() noexcept
{
    for (KeyState& key : mKeys)
        key.pressed = key.released = false;
    for (ButtonState& button : mButtons)
    {
        button.pressed = button.released = button.clicked = false;
        button.drag = {};
    }
    for (Gamepad& gamepad : mGamepads)
        gamepad.pressed = gamepad.released = {};
    mWheel = mMotion = {};
}

void Input::Apply(const WindowEvent& event)
{
    if (const auto* key = std::get_if<KeyEvent>(&event))
        mKeys.at(static_cast<std::size_t>(key->key)).Apply(key->action);
    else if (const auto* click = std::get_if<MouseButtonEvent>(&event))
        Click(*click);
    else if (const auto* gamepad = std::get_if<GamepadEvent>(&event))
        mGamepads.at(gamepad->pad).Apply(gamepad->state);
    else if (const auto* move = std::get_if<MouseMoveEvent>(&event))
        MovePointer(move->position);
    else if (const auto* wheel = std::get_if<MouseWheelEvent>(&event))
        mWheel += wheel->notches;
    else if (const auto* resize = std::get_if<ResizeEvent>(&event))
        mWindowSize = resize->window;
}

void Input::Click(const MouseButtonEvent& event)
{
    MovePointer(event.position);
    ButtonState& button = mButtons.at(static_cast<std::size_t>(event.button));
    if (event.action == ButtonAction::Release && button.down && button.travel <= gLongestClickTravel)
        button.clicked = true;
    button.travel = 0.0f;
    button.Apply(event.action);
}

void Input::MovePointer(const Float2& position) noexcept
{
    const Float2 step = std::exchange(mHasPointer, true) ? position - mPointer : Float2();
    for (ButtonState& button : mButtons)
    {
        button.drag += button.down ? step : Float2();
        button.travel += Length(step);
    }
    mMotion += step;
    mPointer = position;
}
} // namespace wm
