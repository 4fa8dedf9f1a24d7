#pragma once

#include <Wildmere/Mathematics/Algebra/APoint.h>
#include <Wildmere/Mathematics/Algebra/HQuaternion.h>

#include <array>
#include <optional>

namespace wm
{
/// A 4x4 matrix for column vectors, on vector instructions, stored by columns as shaders store it.
/// The default is the identity.
struct alignas(16) HMatrix
{
    std::array<Float4, 4> columns{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

    [[nodiscard]] static HMatrix FromColumns(const Float4& a, const Float4& b, const Float4& c,
                                             const Float4& d) noexcept
    {
        return {{a, b, c, d}};
    }
    [[nodiscard]] static HMatrix FromRows(const Float4& a, const Float4& b, const Float4& c, const Float4& d) noexcept;
    [[nodiscard]] static HMatrix Translation(const AVector& offset) noexcept;
    [[nodiscard]] static HMatrix Rotation(const HQuaternion& rotation) noexcept;
    [[nodiscard]] static HMatrix Scale(const Float3& scale) noexcept;

    float& operator()(std::size_t row, std::size_t column) noexcept { return columns[column][row]; }
    float operator()(std::size_t row, std::size_t column) const noexcept { return columns[column][row]; }

    void Fields(auto& visit) { visit(columns); }
    bool operator==(const HMatrix&) const = default;
};

namespace detail
{
inline Lanes Multiply(const HMatrix& m, Lanes v) noexcept
{
    const auto& [x, y, z, w] = m.columns;
    return (Load(&x) * Broadcast<0>(v) + Load(&y) * Broadcast<1>(v)) +
           (Load(&z) * Broadcast<2>(v) + Load(&w) * Broadcast<3>(v));
}
} // namespace detail

inline Float4 operator*(const HMatrix& m, const Float4& v) noexcept
{
    return detail::As<Float4>(detail::Multiply(m, detail::Load(&v)));
}

/// Ignores the last row. To project, multiply a Float4.
inline APoint operator*(const HMatrix& m, const APoint& point) noexcept
{
    const auto product = detail::As<Float4>(detail::Multiply(m, detail::Load(&point)));
    return {product.x, product.y, product.z};
}

/// Ignores the last row and the translation.
inline AVector operator*(const HMatrix& m, const AVector& vector) noexcept
{
    const auto product = detail::As<Float4>(detail::Multiply(m, detail::Load(&vector)));
    return {product.x, product.y, product.z};
}

inline HMatrix operator*(const HMatrix& a, const HMatrix& b) noexcept
{
    return HMatrix::FromColumns(a * b.columns[0], a * b.columns[1], a * b.columns[2], a * b.columns[3]);
}

[[nodiscard]] HMatrix Transpose(const HMatrix& m) noexcept;
[[nodiscard]] float Determinant(const HMatrix& m) noexcept;

/// Nothing if `m` is singular or not finite.
[[nodiscard]] std::optional<HMatrix> Inverse(const HMatrix& m) noexcept;
} // namespace wm
