#pragma once

#include <Wildmere/Mathematics/Algebra/HMatrix.h>

#include <bit>

namespace wm
{
/// The upper three rows of an affine matrix: how the scene stores world matrices, and how shaders receive them.
struct AffineRows
{
    detail::Lanes x, y, z;

    /// Translation times rotation times scale.
    static AffineRows Compose(const Float3& translate, const Float4& rotate, const Float3& scale) noexcept
    {
        using namespace detail;
        const Lanes q = Load(&rotate);
        const Lanes twice = q + q;
        const Lanes squares = q * twice;
        const Lanes diagonal = Splat(1.0f) - Swizzle<1, 0, 0, 3>(squares) - Swizzle<2, 2, 1, 3>(squares);
        const Lanes symmetric = q * Swizzle<1, 2, 0, 3>(twice);
        const Lanes skew = Broadcast<3>(q) * Swizzle<2, 0, 1, 3>(twice);
        const Lanes sums = symmetric + skew;        // elements (1,0), (2,1) and (0,2)
        const Lanes differences = symmetric - skew; // elements (0,1), (1,2) and (2,0)
        const Lanes factors = MakeLanes(scale.x, scale.y, scale.z, 1.0f);
        const auto row = [&](Lanes front, Lanes back) { return Shuffle<0, 2, 0, 2>(front, back) * factors; };
        return {row(Shuffle<0, 0, 0, 0>(diagonal, differences), Shuffle<2, 2, 0, 0>(sums, Splat(translate.x))),
                row(Shuffle<0, 0, 1, 1>(sums, diagonal), Shuffle<1, 1, 0, 0>(differences, Splat(translate.y))),
                row(Shuffle<2, 2, 1, 1>(differences, sums), Shuffle<2, 2, 0, 0>(diagonal, Splat(translate.z)))};
    }

    static AffineRows GetIdentity() noexcept
    {
        using detail::MakeLanes;
        return {MakeLanes(1, 0, 0, 0), MakeLanes(0, 1, 0, 0), MakeLanes(0, 0, 1, 0)};
    }

    static AffineRows FromMatrix(const HMatrix& matrix) noexcept
    {
        const auto [a, b, c, d] = Transpose(matrix).columns;
        return {detail::Load(&a), detail::Load(&b), detail::Load(&c)};
    }

    [[nodiscard]] HMatrix ToMatrix() const noexcept
    {
        using namespace detail;
        AffineRows copy = *this;
        Lanes last = MakeLanes(0.0f, 0.0f, 0.0f, 1.0f);
        TransposeLanes(copy.x, copy.y, copy.z, last);
        return HMatrix::FromColumns(As<Float4>(copy.x), As<Float4>(copy.y), As<Float4>(copy.z), As<Float4>(last));
    }

    /// The last lane is 0.
    [[nodiscard]] detail::Lanes Apply(const APoint& point) const noexcept
    {
        using namespace detail;
        const Lanes p = Load(&point);
        Lanes a = x * p;
        Lanes b = y * p;
        Lanes c = z * p;
        Lanes d = Splat(0.0f);
        TransposeLanes(a, b, c, d);
        return (a + b) + (c + d);
    }

    [[nodiscard]] APoint operator*(const APoint& point) const noexcept
    {
        return APoint() + detail::As<AVector>(Apply(point));
    }

    [[nodiscard]] AVector operator*(const AVector& vector) const noexcept
    {
        return detail::As<AVector>(Apply(std::bit_cast<APoint>(vector)));
    }

    /// First `b`, then this.
    [[nodiscard]] AffineRows operator*(const AffineRows& b) const noexcept
    {
        using namespace detail;
        const auto row = [&](Lanes r) {
            return (Broadcast<0>(r) * b.x + Broadcast<1>(r) * b.y) +
                   (Broadcast<2>(r) * b.z + r * MakeLanes(0, 0, 0, 1));
        };
        return {row(x), row(y), row(z)};
    }

    [[nodiscard]] APoint GetOrigin() const noexcept { return *this * APoint(); }

    /// Nothing if it flattens, or is not finite.
    [[nodiscard]] std::optional<AffineRows> Invert() const noexcept
    {
        using namespace detail;
        Lanes a = CrossLanes(y, z);
        Lanes b = CrossLanes(z, x);
        Lanes c = CrossLanes(x, y);
        const float scale = 1.0f / Sum(x * a * MakeLanes(1, 1, 1, 0));
        if (!std::isfinite(scale))
            return std::nullopt;
        a = a * Splat(scale);
        b = b * Splat(scale);
        c = c * Splat(scale);
        Lanes shift = Splat(0.0f) - (a * Broadcast<3>(x) + b * Broadcast<3>(y) + c * Broadcast<3>(z));
        TransposeLanes(a, b, c, shift);
        return AffineRows{a, b, c};
    }

    [[nodiscard]] bool IsMirroring() const noexcept
    {
        using namespace detail;
        const Lanes terms = x * CrossLanes(y, z);
        return First(terms + Broadcast<1>(terms) + Broadcast<2>(terms)) < 0.0f;
    }
};
} // namespace wm
