#include <Wildmere/Applications/Input.h>

namespace wm
{
void Input::KeyState::Apply(ButtonAction action) noexcept
{
    if (action == ButtonAction::Press)
        down = pressed = true;
    else if (action == ButtonAction::Release)
        down = false;
}

void Input::BeginFrame() noexcept
{
    for (KeyState& key : mKeys)
        key.pressed = false;
    for (ButtonState& button : mButtons)
    {
        button.pressed = false;
        button.drag = {};
    }
    mWheel = {};
}

void Input::Apply(const WindowEvent& event)
{
    if (const auto* key = std::get_if<KeyEvent>(&event))
        mKeys.at(static_cast<std::size_t>(key->key)).Apply(key->action);
    else if (const auto* click = std::get_if<MouseButtonEvent>(&event))
    {
        MovePointer(click->position);
        mButtons.at(static_cast<std::size_t>(click->button)).Apply(click->action);
    }
    else if (const auto* move = std::get_if<MouseMoveEvent>(&event))
        MovePointer(move->position);
    else if (const auto* wheel = std::get_if<MouseWheelEvent>(&event))
        mWheel += wheel->notches;
    else if (const auto* resize = std::get_if<ResizeEvent>(&event))
        mWindowSize = resize->window;
}

void Input::MovePointer(const Float2& position) noexcept
{
    for (ButtonState& button : mButtons)
        if (button.down)
            button.drag += position - mPointer;
    mPointer = position;
}
} // namespace wm
