#pragma once

#include <Support/Trials.h>
#include <Wildmere/Mathematics/Distance/Distance.h>

#include <functional>

namespace wm::test
{
/// What a test knows of a convex shape without asking the library. An endless one has the height of a large part.
template <std::size_t Size>
struct Oracle
{
    using Point = Vector<double, Size>;

    std::function<double(const Point&)> height; ///< The greatest `Dot(unit, p)` of its points.
    std::function<double(const Point&)> excess; ///< About how far outside it a point is.

    /// Of up to four corners, which may enclose nothing.
    static Oracle OfSimplex(const std::vector<Point>& corners);
    /// `excess` is left to the caller.
    static Oracle OfCorners(const std::vector<Point>& corners);
    [[nodiscard]] Oracle Moved(const Point& shift) const;
    /// `excess` must be the distance itself.
    [[nodiscard]] Oracle Grown(double radius) const;
};

/// How far apart they are along a unit vector. Their distance is no less.
template <std::size_t Size>
double GetSeparation(const Oracle<Size>& a, const Oracle<Size>& b, const Vector<double, Size>& unit)
{
    return -b.height(-unit) - a.height(unit);
}

/// Proves an answer: its points are in the shapes, and planes through them have the shapes on their outsides.
/// `lean` is how far those planes may cut into the shapes, over the scale, beyond what rounding explains.
template <std::size_t Size>
testing::AssertionResult IsClosest(const Proximity<double, Size>& found, const Oracle<Size>& a, const Oracle<Size>& b,
                                   double scale, double lean);
} // namespace wm::test
