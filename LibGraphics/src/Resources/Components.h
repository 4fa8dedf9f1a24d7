#pragma once

#include <Wildmere/Graphics/Resources/VertexFormat.h>
#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <cstddef>

namespace wm
{
/// Converts a run of tightly packed vertex attributes, or of texels that are stored as attributes are.
/// Components that `layout` lacks read as (0, 0, 0, 1).
void DecodeComponents(const AttributeTypeInfo& layout, const std::byte* stored, std::span<Float4> values) noexcept;

/// Integers are clamped and rounded, and NaN becomes 0.
void EncodeComponents(const AttributeTypeInfo& layout, std::span<const Float4> values, std::byte* stored) noexcept;

/// `value` within 0 to 1; NaN becomes 0.
constexpr float Saturate(float value) noexcept
{
    const float positive = value > 0.0f ? value : 0.0f;
    return positive < 1.0f ? positive : 1.0f;
}

/// The nearest of the steps that divide 0 to 1.
constexpr std::uint32_t Quantize(float value, float steps) noexcept
{
    return static_cast<std::uint32_t>(Saturate(value) * steps + 0.5f); // NOLINT(*-incorrect-roundings): not negative
}
} // namespace wm
