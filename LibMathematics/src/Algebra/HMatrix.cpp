#include <Wildmere/Mathematics/Algebra/HMatrix.h>

namespace wm
{
namespace
{
/// The terms that a 4x4 determinant and inverse share, from the upper three rows of each column and the last row.
/// They are doubles because a product of four floats easily leaves a float's range.
struct Expansion
{
    explicit Expansion(const HMatrix& m) noexcept
    {
        for (std::size_t i = 0; i < 4; ++i)
        {
            upper[i] = {m(0, i), m(1, i), m(2, i)};
            last[i] = m(3, i);
        }
        leftCross = Cross(upper[0], upper[1]);
        rightCross = Cross(upper[2], upper[3]);
        leftMix = upper[0] * last[1] - upper[1] * last[0];
        rightMix = upper[2] * last[3] - upper[3] * last[2];
        determinant = Dot(leftCross, rightMix) + Dot(rightCross, leftMix);
    }

    std::array<Vector3<double>, 4> upper;
    Vector4<double> last;
    Vector3<double> leftCross, rightCross, leftMix, rightMix;
    double determinant = 0.0;
};
} // namespace

HMatrix HMatrix::FromRows(const Float4& a, const Float4& b, const Float4& c, const Float4& d) noexcept
{
    return Transpose(FromColumns(a, b, c, d));
}

HMatrix HMatrix::Translation(const AVector& offset) noexcept
{
    HMatrix m;
    m.columns[3] = {offset.x, offset.y, offset.z, 1.0f};
    return m;
}

HMatrix HMatrix::Rotation(const HQuaternion& rotation) noexcept
{
    const auto turn = [&](const AVector& axis) {
        const AVector turned = rotation * axis;
        return Float4{turned.x, turned.y, turned.z, 0.0f};
    };
    return FromColumns(turn({1, 0, 0}), turn({0, 1, 0}), turn({0, 0, 1}), {0, 0, 0, 1});
}

HMatrix HMatrix::Scale(const Float3& scale) noexcept
{
    return FromColumns({scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0}, {0, 0, 0, 1});
}

HMatrix Transpose(const HMatrix& m) noexcept
{
    using namespace detail;
    const auto& [x, y, z, w] = m.columns;
    Lanes a = Load(&x);
    Lanes b = Load(&y);
    Lanes c = Load(&z);
    Lanes d = Load(&w);
    TransposeLanes(a, b, c, d);
    return HMatrix::FromColumns(As<Float4>(a), As<Float4>(b), As<Float4>(c), As<Float4>(d));
}

float Determinant(const HMatrix& m) noexcept
{
    return static_cast<float>(Expansion(m).determinant);
}

std::optional<HMatrix> Inverse(const HMatrix& m) noexcept
{
    const Expansion e(m);
    if (e.determinant == 0.0)
        return std::nullopt;

    bool finite = true;
    const auto row = [&](const Vector3<double>& first, double fourth) {
        const Vector4<double> exact = Vector4<double>{first.x, first.y, first.z, fourth} / e.determinant;
        return detail::MakeVector<float, 4>([&](std::size_t i) {
            const auto rounded = static_cast<float>(exact[i]);
            finite = finite && std::isfinite(rounded);
            return rounded;
        });
    };
    const auto& [a, b, c, d] = e.upper;
    const HMatrix inverse =
        HMatrix::FromRows(row(Cross(b, e.rightMix) + e.rightCross * e.last.y, -Dot(b, e.rightCross)),
                          row(Cross(e.rightMix, a) - e.rightCross * e.last.x, Dot(a, e.rightCross)),
                          row(Cross(d, e.leftMix) + e.leftCross * e.last.w, -Dot(d, e.leftCross)),
                          row(Cross(e.leftMix, c) - e.leftCross * e.last.z, Dot(c, e.leftCross)));
    return finite ? std::optional(inverse) : std::nullopt;
}
} // namespace wm
