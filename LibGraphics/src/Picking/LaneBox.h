#pragma once

#include <Wildmere/Mathematics/Algebra/AVector.h>

#include <array>
#include <limits>

namespace wm
{
/// An axis-aligned box, in the first three lanes. It starts empty.
struct LaneBox
{
    /// Empty if a corner is not finite. A float must follow the last position.
    [[nodiscard]] static LaneBox Around(const Float3* positions, const std::array<std::uint32_t, 3>& vertices) noexcept
    {
        using namespace detail;
        const Lanes a = Load(positions + vertices[0]);
        const Lanes b = Load(positions + vertices[1]);
        const Lanes c = Load(positions + vertices[2]);
        const bool isFinite = (LessMask((a + b + c) * Splat(0.0f), Splat(1.0f)) & 7U) == 7U;
        return isFinite ? LaneBox{Min(a, Min(b, c)), Max(a, Max(b, c))} : LaneBox();
    }

    void Add(const LaneBox& other) noexcept
    {
        low = detail::Min(low, other.low);
        high = detail::Max(high, other.high);
    }

    /// Half of its surface's.
    [[nodiscard]] float GetArea() const noexcept
    {
        const auto size = detail::As<Float4>(detail::Max(high - low, detail::Splat(0.0f)));
        return size.x * size.y + size.y * size.z + size.z * size.x;
    }

    detail::Lanes low = detail::Splat(std::numeric_limits<float>::infinity());
    detail::Lanes high = detail::Splat(-std::numeric_limits<float>::infinity());
};
} // namespace wm
