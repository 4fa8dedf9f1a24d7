#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace wm
{
namespace detail
{
/// One value for a `{}`. Text is borrowed, except a path's, which is converted to UTF-8.
struct FormatArgument
{
    enum class Kind : std::uint8_t
    {
        Boolean,
        Signed,
        Unsigned,
        Float,
        Double,
        Text,
        OwnedText
    };

    template <class T>
    explicit FormatArgument(const T& value)
    {
        if constexpr (std::same_as<T, bool>)
            kind = Kind::Boolean, integer = value ? 1 : 0;
        else if constexpr (std::same_as<T, char>)
            kind = Kind::Text, text = {&value, 1};
        else if constexpr (std::is_enum_v<T> || std::signed_integral<T>)
            kind = Kind::Signed, integer = static_cast<std::uint64_t>(static_cast<std::int64_t>(value));
        else if constexpr (std::unsigned_integral<T>)
            kind = Kind::Unsigned, integer = value;
        else if constexpr (std::floating_point<T>)
            kind = std::same_as<T, float> ? Kind::Float : Kind::Double, real = static_cast<double>(value);
        else if constexpr (std::convertible_to<const T&, std::string_view>)
            kind = Kind::Text, text = value;
        else if constexpr (requires { value.GetText(); })
            kind = Kind::Text, text = value.GetText();
        else
            Own(value.u8string());
    }

    void Own(std::u8string_view utf8);

    Kind kind = Kind::Text;
    std::uint64_t integer = 0;
    double real = 0.0;
    std::string_view text;
    std::string ownedText;
};

std::string FormatList(std::string_view pattern, std::span<const FormatArgument> arguments);
} // namespace detail

/// Fills each `{}` of `pattern` as std::format does, in no locale. Takes numbers, enums, text, Names and paths.
template <class... Arguments>
[[nodiscard]] std::string Format(std::string_view pattern, const Arguments&... arguments)
{
    const std::array<detail::FormatArgument, sizeof...(Arguments)> list{detail::FormatArgument(arguments)...};
    return detail::FormatList(pattern, list);
}
} // namespace wm
