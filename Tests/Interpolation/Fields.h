#pragma once

#include <Wildmere/Mathematics/Base/Cast.h>
#include <Wildmere/Mathematics/Interpolation/Interpolated.h>

#include "Support/TestSupport.h"
#include "Support/Trials.h"

namespace wm::test
{
using Point2 = Vector2<double>;
using Point3 = Vector3<double>;

/// The corners of the box from -1 to 1, and then random points in it.
template <std::size_t Size>
std::vector<Vector<double, Size>> Scatter(Dice& dice, std::size_t count)
{
    std::vector<Vector<double, Size>> points(count);
    for (std::size_t i = 0; i < count; ++i)
    {
        points[i] = dice.Point<Size>();
        for (std::size_t axis = 0; axis < Size && i >> Size == 0; ++axis)
            points[i][axis] = (i >> axis & 1U) == 0 ? -1.0 : 1.0;
    }
    return points;
}

template <class T, class Function>
auto Map(const std::vector<T>& items, const Function& function)
{
    std::vector<decltype(function(items[0]))> results(items.size());
    for (std::size_t i = 0; i < items.size(); ++i)
        results[i] = function(items[i]);
    return results;
}

inline std::vector<double> RollValues(Dice& dice, std::size_t count)
{
    return Map(std::vector<double>(count), [&](double) { return dice.Between(-1.0, 1.0); });
}

/// `before` and `after` are `step` to either side of `here`.
template <std::size_t Size>
void ExpectDifferencesAgree(const Interpolated<double, Size>& before, const Interpolated<double, Size>& here,
                            const Interpolated<double, Size>& after, const Vector<double, Size>& step)
{
    const double slack = 1e-4 * Length(step);
    EXPECT_NEAR(Dot(here.gradient, step), (after.value - before.value) / 2, slack * (1 + Length(here.gradient)));
    EXPECT_TRUE(IsWithin(here.hessian * step, (after.gradient - before.gradient) / 2.0,
                         slack + 1e-4 * Length(here.hessian * step)));
}
} // namespace wm::test
