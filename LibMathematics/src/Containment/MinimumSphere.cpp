#include <Wildmere/Mathematics/Containment/MinimumBounds.h>

#include "Containment/Margins.h"
#include "Shapes/Simplices.h"

#include <bit>
#include <random>

namespace wm
{
namespace fitting
{
namespace
{
bool IsClearlyOutside(const Sphere3<double>& sphere, const Point<3>& point)
{
    return Length(point - sphere.center) > sphere.radius * (1 + 1e-14);
}

const Point<3>& FindFarthest(Points<3> points, const Point<3>& center)
{
    return *std::ranges::max_element(points, {},
                                     [&](const Point<3>& point) { return Dot(point - center, point - center); });
}

Sphere3<double> CoverFrom(const Point<3>& center, Points<3> points)
{
    return {center, Length(FindFarthest(points, center) - center)};
}

/// The least sphere of a few points, and the one to four of them that fix it.
struct SupportedSphere
{
    Sphere3<double> sphere;
    std::vector<Point<3>> support;
};

/// Tries each way in which `outlier` can join the support. A centre is judged only by the radius that it needs, so a
/// flat choice, whose centre is mostly rounding, just loses.
SupportedSphere Admit(std::vector<Point<3>> support, const Point<3>& outlier)
{
    const unsigned choices = 1U << support.size();
    support.push_back(outlier);
    SupportedSphere best{{outlier, gEndless}, {}};
    std::vector<Point<3>> chosen;
    for (unsigned choice = 1; choice < choices; ++choice)
    {
        if (std::popcount(choice) > 3)
            continue;
        chosen.assign(1, outlier);
        for (std::size_t i = 0; i + 1 < support.size(); ++i)
        {
            if (((choice >> i) & 1U) != 0)
                chosen.push_back(support[i]);
        }
        if (const auto sphere = CoverFrom(FindCircumcenter(chosen), support); sphere.radius < best.sphere.radius)
            best = {sphere, chosen};
    }
    return best;
}

/// Admits the farthest point until none is outside.
Sphere3<double> FindByPivots(Points<3> points)
{
    constexpr int maxPivots = 100; // far more than it needs, unless rounding makes it go round among equals
    SupportedSphere current{{points.front()}, {points.front()}};
    Sphere3<double> best{points.front(), gEndless};
    for (int pivot = 0; pivot < maxPivots; ++pivot)
    {
        const Point<3>& farthest = FindFarthest(points, current.sphere.center);
        if (const double radius = Length(farthest - current.sphere.center); radius < best.radius)
            best = {current.sphere.center, radius};
        if (!IsClearlyOutside(current.sphere, farthest))
            break;
        current = Admit(std::move(current.support), farthest);
    }
    return best;
}

/// Clarkson's sampling: few points are outside the least sphere of a random sample, and each round that adds them to it
/// brings in one of the four or fewer that fix the answer.
Sphere3<double> FindBySampling(Points<3> points)
{
    std::minstd_rand random;
    std::vector<Point<3>> sample(static_cast<std::size_t>(2 * std::sqrt(static_cast<double>(points.size()))));
    for (Point<3>& point : sample)
        point = points[random() % points.size()];
    for (;;)
    {
        const Sphere3<double> sphere = FindByPivots(sample);
        const std::size_t count = sample.size();
        std::ranges::copy_if(points, std::back_inserter(sample),
                             [&](const Point<3>& point) { return IsClearlyOutside(sphere, point); });
        if (sample.size() == count)
            return CoverFrom(sphere.center, points);
    }
}

template <std::size_t Size>
BasicSphere<double, Size> MakeLeastSphere(Points<Size> points)
{
    const Point<Size>& origin = points.front();
    std::vector<Point<3>> offsets(points.size());
    std::ranges::transform(points, offsets.begin(), [&](const Point<Size>& point) { return Lift(point - origin); });
    const Sphere3<double> sphere = FindBySampling(offsets);
    return {detail::MakeVector<double, Size>([&](std::size_t i) { return origin[i] + sphere.center[i]; }),
            sphere.radius};
}
} // namespace
} // namespace fitting

std::optional<Circle2<float>> FindMinimumCircle(std::span<const Vector2<float>> points)
{
    return fitting::Enclose(points, &fitting::MakeLeastSphere<2>);
}

std::optional<Circle2<double>> FindMinimumCircle(std::span<const Vector2<double>> points)
{
    return fitting::Enclose(points, &fitting::MakeLeastSphere<2>);
}

std::optional<Sphere3<float>> FindMinimumSphere(std::span<const Vector3<float>> points)
{
    return fitting::Enclose(points, &fitting::MakeLeastSphere<3>);
}

std::optional<Sphere3<double>> FindMinimumSphere(std::span<const Vector3<double>> points)
{
    return fitting::Enclose(points, &fitting::MakeLeastSphere<3>);
}

} // namespace wm
