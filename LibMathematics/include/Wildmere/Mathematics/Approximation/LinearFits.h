#pragma once

#include <Wildmere/Mathematics/Shapes/Round.h>

#include <span>

namespace wm
{
// Each gives nothing if there is no point, or one is not finite. Where many fit equally well, it gives one of them.

/// Nearest to the points, by least squares. Its origin is their mean, and its direction is a unit vector.
[[nodiscard]] std::optional<Line2<float>> FitLine(std::span<const Vector2<float>> points);
[[nodiscard]] std::optional<Line2<double>> FitLine(std::span<const Vector2<double>> points);
[[nodiscard]] std::optional<Line3<float>> FitLine(std::span<const Vector3<float>> points);
[[nodiscard]] std::optional<Line3<double>> FitLine(std::span<const Vector3<double>> points);

[[nodiscard]] std::optional<Plane3<float>> FitPlane(std::span<const Vector3<float>> points);
[[nodiscard]] std::optional<Plane3<double>> FitPlane(std::span<const Vector3<double>> points);

/// Measures errors along y. Its origin is at x = 0 and its direction is (1, slope), so its t is x.
[[nodiscard]] std::optional<Line2<float>> FitHeightLine(std::span<const Vector2<float>> points);
[[nodiscard]] std::optional<Line2<double>> FitHeightLine(std::span<const Vector2<double>> points);

/// Measures errors along y. Its normal's y is positive.
[[nodiscard]] std::optional<Plane3<float>> FitHeightPlane(std::span<const Vector3<float>> points);
[[nodiscard]] std::optional<Plane3<double>> FitHeightPlane(std::span<const Vector3<double>> points);

/// The points' mean, their principal axes, and their standard deviations along those, from the least.
[[nodiscard]] std::optional<Box2<float>> FitGaussianBox(std::span<const Vector2<float>> points);
[[nodiscard]] std::optional<Box2<double>> FitGaussianBox(std::span<const Vector2<double>> points);
[[nodiscard]] std::optional<Box3<float>> FitGaussianBox(std::span<const Vector3<float>> points);
[[nodiscard]] std::optional<Box3<double>> FitGaussianBox(std::span<const Vector3<double>> points);

/// The unit sphere's great circle whose plane is nearest to the directions, whose lengths do not count.
[[nodiscard]] std::optional<Circle3<float>> FitGreatCircle(std::span<const Vector3<float>> directions);
[[nodiscard]] std::optional<Circle3<double>> FitGreatCircle(std::span<const Vector3<double>> directions);
} // namespace wm
