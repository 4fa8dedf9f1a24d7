#include "Resources/Components.h"

#include <Wildmere/Graphics/Resources/Color.h>

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstring>
#include <limits>

namespace wm
{
namespace
{
enum class HalfBits : std::uint16_t
{
};

/// Calls `action` with a value of the C++ type that stores `component`.
void WithStoredType(ComponentType component, const auto& action)
{
    switch (component)
    {
    case ComponentType::Float32: action(float{}); break;
    case ComponentType::Float16: action(HalfBits{}); break;
    case ComponentType::UInt8: action(std::uint8_t{}); break;
    case ComponentType::Int8: action(std::int8_t{}); break;
    case ComponentType::UInt16: action(std::uint16_t{}); break;
    case ComponentType::Int16: action(std::int16_t{}); break;
    case ComponentType::UInt32: action(std::uint32_t{}); break;
    case ComponentType::Int32: action(std::int32_t{}); break;
    }
}

template <class Stored>
float ComponentToFloat(Stored stored, bool normalized) noexcept
{
    if constexpr (std::same_as<Stored, HalfBits>)
        return HalfToFloat(static_cast<std::uint16_t>(stored));
    else if constexpr (std::integral<Stored>)
    {
        constexpr auto largest = static_cast<float>(std::numeric_limits<Stored>::max());
        const auto value = static_cast<float>(stored);
        return normalized ? std::max(value / largest, -1.0f) : value;
    }
    else
        return stored;
}

template <class Stored>
Stored FloatToComponent(float value, bool normalized) noexcept
{
    if constexpr (std::same_as<Stored, HalfBits>)
        return HalfBits{FloatToHalf(value)};
    else if constexpr (std::integral<Stored>)
    {
        using Limits = std::numeric_limits<Stored>;
        const double wide = std::isnan(value) ? 0.0 : value;
        const double scaled = normalized ? std::max(wide, -1.0) * Limits::max() : wide;
        return static_cast<Stored>(
            std::clamp<double>(scaled + std::copysign(0.5, scaled), Limits::min(), Limits::max()));
    }
    else
        return value;
}
} // namespace

void DecodeComponents(const AttributeTypeInfo& layout, const std::byte* stored, std::span<Float4> values) noexcept
{
    WithStoredType(layout.component, [&](auto component) {
        for (Float4& value : values)
        {
            std::array parts{0.0f, 0.0f, 0.0f, 1.0f};
            for (std::size_t i = 0; i < layout.components; ++i, stored += sizeof component)
            {
                std::memcpy(&component, stored, sizeof component);
                parts[i] = ComponentToFloat(component, layout.normalized);
            }
            value = std::bit_cast<Float4>(parts);
        }
    });
}

void EncodeComponents(const AttributeTypeInfo& layout, std::span<const Float4> values, std::byte* stored) noexcept
{
    WithStoredType(layout.component, [&]<class Stored>(Stored) {
        for (const Float4& value : values)
        {
            for (std::size_t i = 0; i < layout.components; ++i, stored += sizeof(Stored))
            {
                const auto component = FloatToComponent<Stored>(value[i], layout.normalized);
                std::memcpy(stored, &component, sizeof component);
            }
        }
    });
}
} // namespace wm
