#pragma once

#include <Wildmere/Mathematics/Exact/Rational.h>
#include <Wildmere/Mathematics/Shapes/Polytopes.h>

#include <gtest/gtest.h>

#include <set>
#include <span>

// Geometry in rationals, which shares nothing with the predicates. Points of the plane have a z of 0.
namespace wm::test
{
using Point2 = Vector2<double>;
using Point3 = Vector3<double>;
using ExactPoint = Vector3<Rational>;
using ExactPoints = std::vector<ExactPoint>;
using EdgeSet = std::set<std::vector<std::uint32_t>>;

struct PointSet
{
    std::string name;
    std::vector<Point3> points;
};

/// Random and degenerate sets that span the plane or space, some of them at the ends of the doubles' range.
[[nodiscard]] std::vector<PointSet> MakePointSets(int dimension);
[[nodiscard]] std::vector<Point2> Flatten(std::span<const Point3> points);

[[nodiscard]] ExactPoints ToExact(std::span<const Point2> points);
[[nodiscard]] ExactPoints ToExact(std::span<const Point3> points);
[[nodiscard]] ExactPoints Pick(const ExactPoints& points, std::span<const std::uint32_t> places);
/// The places of those that no equal one is before.
[[nodiscard]] std::set<std::uint32_t> FindFirsts(const ExactPoints& points);

/// Twice a triangle's signed area, or six times a tetrahedron's signed volume.
[[nodiscard]] Rational MeasureSimplex(const ExactPoints& corners);
/// As InCircle and InSphere, by way of the centre.
[[nodiscard]] int CompareWithBall(ExactPoints corners, const ExactPoint& point);
[[nodiscard]] bool SimplexHolds(const ExactPoints& corners, const ExactPoint& point);

/// The simplices cover the hull once, with the first of each point for vertices; and they are Delaunay, except across
/// the `fixed` edges, whose ends ascend. The neighbours, if given, are right.
template <std::size_t Corners>
[[nodiscard]] testing::AssertionResult IsDelaunay(const ExactPoints& points,
                                                  std::span<const std::array<std::uint32_t, Corners>> simplices,
                                                  std::span<const std::array<std::uint32_t, Corners>> neighbors = {},
                                                  const EdgeSet& fixed = {});
} // namespace wm::test
