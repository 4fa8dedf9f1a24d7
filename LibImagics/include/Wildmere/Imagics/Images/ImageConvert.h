#pragma once

#include <Wildmere/Imagics/Images/Image.h>

#include <limits>

namespace wm
{
/// The image of `convert(pixel)`.
template <class T, std::size_t N, class Converter>
[[nodiscard]] auto MapPixels(const Image<T, N>& image, Converter convert)
{
    auto mapped = Image<std::decay_t<std::invoke_result_t<Converter&, const T&>>, N>::ForOverwrite(image.GetSize());
    std::transform(image.GetPixels().begin(), image.GetPixels().end(), mapped.GetPixels().begin(), convert);
    return mapped;
}

/// The nearest value that `To` has, with no scaling; NaN becomes the integer 0, and any value but 0 becomes true.
/// Vectors go by component.
template <class To, class From>
[[nodiscard]] To ConvertPixel(const From& value)
{
    using Limits = std::numeric_limits<To>;
    if constexpr (requires { To::x; })
    {
        static_assert(sizeof(To) / sizeof(To::x) == sizeof(From) / sizeof(From::x), "the components differ in number");
        To converted;
        for (std::size_t i = 0; i < sizeof(To) / sizeof(To::x); ++i)
            converted[i] = ConvertPixel<decltype(To::x)>(value[i]);
        return converted;
    }
    else if constexpr (std::floating_point<To> && std::floating_point<From> && sizeof(To) < sizeof(From))
        return static_cast<To>(std::isinf(value) ? value : std::clamp<From>(value, Limits::lowest(), (Limits::max)()));
    else if constexpr (!std::integral<To> || std::same_as<To, bool>)
        return static_cast<To>(value);
    else if constexpr (std::floating_point<From>)
    {
        const From rounded = std::round(value);
        if (rounded >= static_cast<From>((Limits::max)()))
            return (Limits::max)();
        return std::isnan(value) ? To{} : static_cast<To>((std::max)(rounded, static_cast<From>(Limits::lowest())));
    }
    else
    {
        // The unary plus makes integers of characters and bools.
        if (std::cmp_greater(+value, +(Limits::max)()))
            return (Limits::max)();
        return std::cmp_less(+value, +Limits::lowest()) ? Limits::lowest() : static_cast<To>(value);
    }
}

template <class To, class From, std::size_t N>
[[nodiscard]] Image<To, N> ConvertImage(const Image<From, N>& image)
{
    return MapPixels(image, [](const From& value) { return ConvertPixel<To>(value); });
}

/// 1 where a pixel is at least `level`, and otherwise 0. For integer pixels it may be a fraction, or beyond their
/// range; for floats it is rounded to a float. Throws Error if it is NaN.
template <class T, std::size_t N, class Level>
    requires std::is_arithmetic_v<T> && std::is_arithmetic_v<Level>
[[nodiscard]] BinaryImage<N> Threshold(const Image<T, N>& image, Level level)
{
    if (std::isnan(level))
        throw Error("a threshold's level is NaN");
    return MapPixels(image, [level](T value) -> std::uint8_t {
        if constexpr (std::floating_point<T>)
            return value >= static_cast<T>(level);
        else if constexpr (std::floating_point<Level>)
            return static_cast<double>(value) >= static_cast<double>(level);
        else
            return std::cmp_greater_equal(+value, +level);
    });
}
} // namespace wm
