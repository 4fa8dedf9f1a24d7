#include <Wildmere/Mathematics/Exact/Predicates.h>

#include "Exact/Determinants.h"
#include "Exact/Dyadic.h"
#include <Wildmere/Mathematics/Base/Cast.h>

#include <boost/multiprecision/cpp_int.hpp>

namespace wm
{
namespace exact
{
namespace
{
/// Has room in itself for the determinants of points of like size, and takes more from the heap.
using RoomyInteger = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<512>, //
                                                   boost::multiprecision::et_off>;

/// How many times 2^unit goes into `value`. A std::uint64_t keeps the low bits of that.
template <class Number>
Number CountUnits(double value, int unit)
{
    const Dyadic parts(value);
    const auto shift = static_cast<unsigned>(parts.exponent - unit);
    if (parts.magnitude == 0 || (std::is_integral_v<Number> && shift >= 64))
        return 0U;
    Number count = parts.magnitude;
    count <<= shift;
    return parts.isNegative ? Number{0U} - count : count;
}

template <class Number, std::size_t Size, std::size_t Count>
Number ExpandInUnits(const Vector<double, Size>& origin, const Rows<double, Size, Count>& points, int unit)
{
    Rows<Number, Size, Count> rows;
    for (std::size_t axis = 0; axis < Size; ++axis)
    {
        const auto start = CountUnits<Number>(origin[axis], unit);
        for (std::size_t i = 0; i < Count; ++i)
            rows[i][axis] = CountUnits<Number>(points[i][axis], unit) - start;
    }
    return Expand(rows);
}
} // namespace

template <std::size_t Size, std::size_t Count>
int ResolveSign(const Vector<double, Size>& origin, const Rows<double, Size, Count>& points, double error)
{
    int unit = std::numeric_limits<int>::max();
    for (std::size_t i = 0; i <= Count; ++i)
    {
        for (std::size_t axis = 0; axis < Size; ++axis)
        {
            const double coordinate = (i < Count ? points[i] : origin)[axis];
            if (!std::isfinite(coordinate))
                return 0;
            unit = std::min(unit, Dyadic(coordinate).exponent);
        }
    }

    // The determinant is a whole number of 2^(degree * unit), and is within twice the error of 0. If that number fits
    // in a word, as it does on a grid, arithmetic that wraps finds it, however large the terms are.
    constexpr int degree = Count == Size ? Size : Size + 2;
    if (std::isfinite(error) && std::ilogb(error) + 2 - degree * unit < 63)
    {
        const auto value = static_cast<std::int64_t>(ExpandInUnits<std::uint64_t>(origin, points, unit));
        return value > 0 ? 1 : (value < 0 ? -1 : 0);
    }
    return ExpandInUnits<RoomyInteger>(origin, points, unit).sign();
}

template int ResolveSign(const Vector2<double>&, const Rows<double, 2, 2>&, double);
template int ResolveSign(const Vector2<double>&, const Rows<double, 2, 3>&, double);
template int ResolveSign(const Vector3<double>&, const Rows<double, 3, 3>&, double);
template int ResolveSign(const Vector3<double>&, const Rows<double, 3, 4>&, double);
} // namespace exact

template <class Real>
int Orient(const Vector2<Real>& a, const Vector2<Real>& b, const Vector2<Real>& c)
{
    return exact::Turn(Cast<double>(a), Cast<double>(b), Cast<double>(c));
}

template <class Real>
int Orient(const Vector3<Real>& a, const Vector3<Real>& b, const Vector3<Real>& c, const Vector3<Real>& d)
{
    return exact::Turn(Cast<double>(a), Cast<double>(b), Cast<double>(c), Cast<double>(d));
}

template <class Real>
int InCircle(const Vector2<Real>& a, const Vector2<Real>& b, const Vector2<Real>& c, const Vector2<Real>& point)
{
    return exact::InBall(Cast<double>(point), Cast<double>(a), Cast<double>(b), Cast<double>(c));
}

template <class Real>
int InSphere(const Vector3<Real>& a, const Vector3<Real>& b, const Vector3<Real>& c, const Vector3<Real>& d,
             const Vector3<Real>& point)
{
    return exact::InBall(Cast<double>(point), Cast<double>(a), Cast<double>(b), Cast<double>(c), Cast<double>(d));
}

template int Orient(const Float2&, const Float2&, const Float2&);
template int Orient(const Float3&, const Float3&, const Float3&, const Float3&);
template int InCircle(const Float2&, const Float2&, const Float2&, const Float2&);
template int InSphere(const Float3&, const Float3&, const Float3&, const Float3&, const Float3&);
template int Orient(const Vector2<double>&, const Vector2<double>&, const Vector2<double>&);
template int Orient(const Vector3<double>&, const Vector3<double>&, const Vector3<double>&, const Vector3<double>&);
template int InCircle(const Vector2<double>&, const Vector2<double>&, const Vector2<double>&, const Vector2<double>&);
template int InSphere(const Vector3<double>&, const Vector3<double>&, const Vector3<double>&, const Vector3<double>&,
                      const Vector3<double>&);
} // namespace wm
