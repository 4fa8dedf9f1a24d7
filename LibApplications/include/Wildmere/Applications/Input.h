#pragma once

#include <Wildmere/Applications/WindowEvent.h>

#include <array>

namespace wm
{
/// The keyboard, the mouse and the gamepads, as a frame sees them. It is built from events, and needs no window.
class Input
{
public:
    /// Forgets the last frame's presses and movements, and keeps what is held.
    void BeginFrame() noexcept;
    void Apply(const WindowEvent& event);
    /// For when the cursor jumps, as on its release: its next place counts as no motion.
    void ForgetPointer() noexcept { mHasPointer = false; }

    [[nodiscard]] bool IsDown(Key key) const noexcept { return mKeys[static_cast<std::size_t>(key)].down; }
    [[nodiscard]] bool IsDown(MouseButton button) const noexcept { return Get(button).down; }
    /// Whether it went down since the last frame, even if it is up again.
    [[nodiscard]] bool WasPressed(Key key) const noexcept { return mKeys[static_cast<std::size_t>(key)].pressed; }
    [[nodiscard]] bool WasPressed(MouseButton button) const noexcept { return Get(button).pressed; }
    /// Whether it came up since the last frame, even if it is down again.
    [[nodiscard]] bool WasReleased(Key key) const noexcept { return mKeys[static_cast<std::size_t>(key)].released; }
    [[nodiscard]] bool WasReleased(MouseButton button) const noexcept { return Get(button).released; }

    /// Whether it has come up since the last frame, near where it went down.
    [[nodiscard]] bool WasClicked(MouseButton button) const noexcept { return Get(button).clicked; }

    /// Its sticks and triggers read 0 near their rest, and rise smoothly from there.
    [[nodiscard]] const GamepadState& GetGamepad(std::size_t pad = 0) const { return mGamepads.at(pad).state; }
    [[nodiscard]] bool IsDown(GamepadButton button, std::size_t pad = 0) const
    {
        return GetGamepad(pad).buttons[static_cast<std::size_t>(button)];
    }
    [[nodiscard]] bool WasPressed(GamepadButton button, std::size_t pad = 0) const
    {
        return mGamepads.at(pad).pressed[static_cast<std::size_t>(button)];
    }
    [[nodiscard]] bool WasReleased(GamepadButton button, std::size_t pad = 0) const
    {
        return mGamepads.at(pad).released[static_cast<std::size_t>(button)];
    }

    /// In the window's units, from its top left corner.
    [[nodiscard]] Float2 GetPointer() const noexcept { return mPointer; }
    /// How far it has moved since the last frame. A captured cursor meets no edge.
    [[nodiscard]] Float2 GetMotion() const noexcept { return mMotion; }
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
        bool released = false;

        void Apply(ButtonAction action) noexcept;
    };

    struct ButtonState : KeyState
    {
        Float2 drag;
        float travel = 0.0f; ///< Since it went down.
        bool clicked = false;
    };

    struct Gamepad
    {
        GamepadState state;
        decltype(GamepadState::buttons) pressed{};
        decltype(GamepadState::buttons) released{};

        void Apply(const GamepadState& raw) noexcept;
    };

    [[nodiscard]] const ButtonState& Get(MouseButton button) const noexcept
    {
        return mButtons[static_cast<std::size_t>(button)];
    }
    void Click(const MouseButtonEvent& event);
    void MovePointer(const Float2& position) noexcept;

    std::array<KeyState, static_cast<std::size_t>(Key::Grave) + 1> mKeys{};
    std::array<ButtonState, static_cast<std::size_t>(MouseButton::Forward) + 1> mButtons{};
    std::array<Gamepad, gMaxGamepads> mGamepads{};
    bool mHasPointer = false;
    Float2 mPointer;
    Float2 mMotion;
    Float2 mWheel;
    Extent mWindowSize;
};
} // namespace wm
