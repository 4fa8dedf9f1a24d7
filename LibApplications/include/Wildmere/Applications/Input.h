#pragma once

#include <Wildmere/Applications/WindowEvent.h>

#include <array>

namespace wm
{
/// The keyboard and the mouse, as a frame sees them. It is built from events, and needs no window.
class Input
{
public:
    /// Forgets the last frame's presses and movements, and keeps what is held.
    void BeginFrame() noexcept;
    void Apply(const WindowEvent& event);

    [[nodiscard]] bool IsDown(Key key) const noexcept { return mKeys[static_cast<std::size_t>(key)].down; }
    [[nodiscard]] bool IsDown(MouseButton button) const noexcept { return Get(button).down; }
    /// Whether it went down since the last frame, even if it is up again.
    [[nodiscard]] bool WasPressed(Key key) const noexcept { return mKeys[static_cast<std::size_t>(key)].pressed; }
    [[nodiscard]] bool WasPressed(MouseButton button) const noexcept { return Get(button).pressed; }

    /// In the window's units, from its top left corner.
    [[nodiscard]] Float2 GetPointer() const noexcept { return mPointer; }
    /// How far the pointer has moved since the last frame while `button` was down.
    [[nodiscard]] Float2 GetDrag(MouseButton button) const noexcept { return Get(button).drag; }
    /// Notches since the last frame.
    [[nodiscard]] Float2 GetWheel() const noexcept { return mWheel; }
    /// The area over which the pointer moves.
    [[nodiscard]] Extent GetWindowSize() const noexcept { return mWindowSize; }

private:
    struct KeyState
    {
        bool down = false;
        bool pressed = false;

        void Apply(ButtonAction action) noexcept;
    };

    struct ButtonState : KeyState
    {
        Float2 drag;
    };

    [[nodiscard]] const ButtonState& Get(MouseButton button) const noexcept
    {
        return mButtons[static_cast<std::size_t>(button)];
    }
    void MovePointer(const Float2& position) noexcept;

    std::array<KeyState, static_cast<std::size_t>(Key::Grave) + 1> mKeys{};
    std::array<ButtonState, static_cast<std::size_t>(MouseButton::Forward) + 1> mButtons{};
    Float2 mPointer;
    Float2 mWheel;
    Extent mWindowSize;
};
} // namespace wm
