#include <Wildmere/Mathematics/Algebra/HQuaternion.h>

#include <Wildmere/Mathematics/Algebra/Quaternion.h>

namespace wm
{
HQuaternion HQuaternion::FromAxisAngle(const AVector& axis, float angle) noexcept
{
    const AVector part = Normalize(axis) * std::sin(0.5f * angle);
    return Normalize(HQuaternion{part.x, part.y, part.z, std::cos(0.5f * angle)});
}

HQuaternion HQuaternion::FromAxes(const AVector& xAxis, const AVector& yAxis, const AVector& zAxis) noexcept
{
    const auto q = Quaternion<float>::FromMatrix(
        Matrix3<float>::FromColumns(xAxis.ToFloat3(), yAxis.ToFloat3(), zAxis.ToFloat3()));
    return {q.x, q.y, q.z, q.w};
}

HQuaternion HQuaternion::LookAlong(const AVector& direction, const AVector& up) noexcept
{
    const AVector back = Normalize(-direction);
    if (back == AVector())
        return {};
    AVector right = Cross(Normalize(up), back);
    if (Length(right) < 1e-5f)
        right = Cross(std::abs(back.y) > 0.5f ? AVector(0.0f, 0.0f, -back.y) : AVector(0.0f, 1.0f, 0.0f), back);
    const AVector trueUp = Normalize(Cross(back, right));
    return FromAxes(Cross(trueUp, back), trueUp, back);
}

HQuaternion Slerp(const HQuaternion& a, const HQuaternion& b, float t) noexcept
{
    const float cosine = Dot(a, b);
    float fromA = 1.0f - t;
    float fromB = t;
    if (std::abs(cosine) < 0.9999f) // nearer than that, the arc is as good as straight
    {
        const float angle = std::acos(std::abs(cosine));
        fromA = std::sin(fromA * angle);
        fromB = std::sin(fromB * angle);
    }
    using namespace detail;
    return Normalize(As<HQuaternion>(Load(&a) * Splat(fromA) + Load(&b) * Splat(cosine < 0.0f ? -fromB : fromB)));
}
} // namespace wm
