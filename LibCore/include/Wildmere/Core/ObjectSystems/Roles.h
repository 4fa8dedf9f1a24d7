#pragma once

#include <cstdint>

namespace wm
{
/// What a program is, or whom data is for. Data is loaded, and saved, where the two have a role in common.
enum class Roles : std::uint8_t
{
    Editor = 1,
    Client = 2,
    Server = 4,
    Game = Client | Server,
    All = Editor | Game
};

[[nodiscard]] constexpr Roles operator|(Roles a, Roles b) noexcept
{
    return static_cast<Roles>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

[[nodiscard]] constexpr Roles operator&(Roles a, Roles b) noexcept
{
    return static_cast<Roles>(static_cast<unsigned>(a) & static_cast<unsigned>(b));
}

[[nodiscard]] constexpr bool Overlap(Roles a, Roles b) noexcept
{
    return (a & b) != Roles();
}
} // namespace wm
