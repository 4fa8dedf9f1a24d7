#pragma once

#include <Wildmere/Mathematics/Numerics/Estimate.h>
#include <Wildmere/Mathematics/Shapes/Round.h>

#include <span>

namespace wm
{
// Each makes the squares of the points' distances from the shape's boundary least: a local minimum, reached from an
// algebraic fit. It gives nothing if a point is not finite, or they are too few, or they lie in a line or, for a sphere
// or an ellipsoid, in a plane.

/// Needs 3 points.
[[nodiscard]] std::optional<Estimate<Circle2<float>>> FitCircle(std::span<const Vector2<float>> points);
[[nodiscard]] std::optional<Estimate<Circle2<double>>> FitCircle(std::span<const Vector2<double>> points);

/// Needs 4 points.
[[nodiscard]] std::optional<Estimate<Sphere3<float>>> FitSphere(std::span<const Vector3<float>> points);
[[nodiscard]] std::optional<Estimate<Sphere3<double>>> FitSphere(std::span<const Vector3<double>> points);

/// Needs 5 points.
[[nodiscard]] std::optional<Estimate<Ellipse2<float>>> FitEllipse(std::span<const Vector2<float>> points);
[[nodiscard]] std::optional<Estimate<Ellipse2<double>>> FitEllipse(std::span<const Vector2<double>> points);

/// Needs 9 points.
[[nodiscard]] std::optional<Estimate<Ellipsoid3<float>>> FitEllipsoid(std::span<const Vector3<float>> points);
[[nodiscard]] std::optional<Estimate<Ellipsoid3<double>>> FitEllipsoid(std::span<const Vector3<double>> points);

/// Needs 5 points, on its side. Its ends are at the first and the last of them along its axis.
[[nodiscard]] std::optional<Estimate<Cylinder3<float>>> FitCylinder(std::span<const Vector3<float>> points);
[[nodiscard]] std::optional<Estimate<Cylinder3<double>>> FitCylinder(std::span<const Vector3<double>> points);
} // namespace wm
