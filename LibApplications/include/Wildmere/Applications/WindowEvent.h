#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <array>
#include <filesystem>
#include <string>
#include <variant>
#include <vector>

namespace wm
{
/// A key's place, named as on a US keyboard, whatever the user's layout.
enum class Key : std::uint8_t
{
    // clang-format off
    Unknown,
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    Keypad0, Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8, Keypad9,
    KeypadDecimal, KeypadDivide, KeypadMultiply, KeypadSubtract, KeypadAdd, KeypadEnter,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    Escape, Enter, Tab, Backspace, Insert, Delete, Right, Left, Down, Up, PageUp, PageDown, Home, End,
    LeftShift, LeftControl, LeftAlt, LeftSuper, RightShift, RightControl, RightAlt, RightSuper,
    Space, Apostrophe, Comma, Minus, Period, Slash, Semicolon, Equal, LeftBracket, Backslash, RightBracket, Grave
    // clang-format on
};

enum class MouseButton : std::uint8_t
{
    Left,
    Right,
    Middle,
    Back,
    Forward
};

/// Named by place, as on an Xbox controller: South is its A, and a PlayStation's cross.
enum class GamepadButton : std::uint8_t
{
    // clang-format off
    South, East, West, North, LeftBumper, RightBumper, Back, Start, Guide, LeftStick, RightStick, Up, Right, Down, Left
    // clang-format on
};

inline constexpr std::size_t gMaxGamepads = 8;

struct GamepadState
{
    bool connected = false;
    std::array<bool, static_cast<std::size_t>(GamepadButton::Left) + 1> buttons{};
    Float2 leftStick{}, rightStick{}; ///< From -1 to 1, right and up.
    float leftTrigger = 0.0f, rightTrigger = 0.0f;

    bool operator==(const GamepadState&) const = default;
};

enum class ButtonAction : std::uint8_t
{
    Press,
    Repeat, ///< Of a key that is held.
    Release
};

struct Extent
{
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    [[nodiscard]] constexpr bool IsEmpty() const noexcept { return width == 0 || height == 0; }
    bool operator==(const Extent&) const = default;
};

struct KeyEvent
{
    Key key = Key::Unknown;
    ButtonAction action = ButtonAction::Press;
};

/// A character that was typed, in the user's layout. Backspace and Enter are only keys.
struct TextEvent
{
    char32_t character = 0;

    [[nodiscard]] std::string ToUtf8() const;
};

/// Pointer positions are in the window's units, from its top left corner.
struct MouseButtonEvent
{
    MouseButton button = MouseButton::Left;
    ButtonAction action = ButtonAction::Press;
    Float2 position;
};

struct MouseMoveEvent
{
    Float2 position;
};

struct MouseWheelEvent
{
    Float2 notches; ///< y is positive away from the user.
};

/// One has changed, come or gone. It keeps its number, which is below gMaxGamepads, while it is connected.
struct GamepadEvent
{
    std::size_t pad = 0;
    GamepadState state;
};

/// The two sizes differ on a HiDPI screen. The framebuffer of a minimised window is empty.
struct ResizeEvent
{
    Extent window;      ///< In the pointer's units.
    Extent framebuffer; ///< In pixels.

    bool operator==(const ResizeEvent&) const = default;
};

/// Files that the user has dragged onto the window.
struct DropEvent
{
    std::vector<std::filesystem::path> files;
};

/// The user has turned to the window, or away from it.
struct FocusEvent
{
    bool focused = true;
};

struct CloseEvent
{
};

using WindowEvent = std::variant<KeyEvent, TextEvent, MouseButtonEvent, MouseMoveEvent, MouseWheelEvent, GamepadEvent,
                                 ResizeEvent, DropEvent, FocusEvent, CloseEvent>;
} // namespace wm
