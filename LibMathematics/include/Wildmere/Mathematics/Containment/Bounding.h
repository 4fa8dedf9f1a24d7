#pragma once

#include <Wildmere/Mathematics/Shapes/Round.h>

#include <span>

namespace wm
{
// Each is quick, takes linear time, and need not be the least. Contains is true of the result and every point. There is
// no result if there is no point, or a point or the result is not finite.

[[nodiscard]] std::optional<AxisAlignedBox2<float>> BoundByAxisAlignedBox(std::span<const Vector2<float>> points);
[[nodiscard]] std::optional<AxisAlignedBox2<double>> BoundByAxisAlignedBox(std::span<const Vector2<double>> points);
[[nodiscard]] std::optional<AxisAlignedBox3<float>> BoundByAxisAlignedBox(std::span<const Vector3<float>> points);
[[nodiscard]] std::optional<AxisAlignedBox3<double>> BoundByAxisAlignedBox(std::span<const Vector3<double>> points);

/// About the middle of the axis-aligned box.
[[nodiscard]] std::optional<Circle2<float>> BoundByCircle(std::span<const Vector2<float>> points);
[[nodiscard]] std::optional<Circle2<double>> BoundByCircle(std::span<const Vector2<double>> points);
[[nodiscard]] std::optional<Sphere3<float>> BoundBySphere(std::span<const Vector3<float>> points);
[[nodiscard]] std::optional<Sphere3<double>> BoundBySphere(std::span<const Vector3<double>> points);

// The rest lie along the points' principal axes.

[[nodiscard]] std::optional<Box2<float>> BoundByBox(std::span<const Vector2<float>> points);
[[nodiscard]] std::optional<Box2<double>> BoundByBox(std::span<const Vector2<double>> points);
[[nodiscard]] std::optional<Box3<float>> BoundByBox(std::span<const Vector3<float>> points);
[[nodiscard]] std::optional<Box3<double>> BoundByBox(std::span<const Vector3<double>> points);

[[nodiscard]] std::optional<Ellipse2<float>> BoundByEllipse(std::span<const Vector2<float>> points);
[[nodiscard]] std::optional<Ellipse2<double>> BoundByEllipse(std::span<const Vector2<double>> points);
[[nodiscard]] std::optional<Ellipsoid3<float>> BoundByEllipsoid(std::span<const Vector3<float>> points);
[[nodiscard]] std::optional<Ellipsoid3<double>> BoundByEllipsoid(std::span<const Vector3<double>> points);

[[nodiscard]] std::optional<Capsule3<float>> BoundByCapsule(std::span<const Vector3<float>> points);
[[nodiscard]] std::optional<Capsule3<double>> BoundByCapsule(std::span<const Vector3<double>> points);

[[nodiscard]] std::optional<Lozenge3<float>> BoundByLozenge(std::span<const Vector3<float>> points);
[[nodiscard]] std::optional<Lozenge3<double>> BoundByLozenge(std::span<const Vector3<double>> points);

[[nodiscard]] std::optional<Cylinder3<float>> BoundByCylinder(std::span<const Vector3<float>> points);
[[nodiscard]] std::optional<Cylinder3<double>> BoundByCylinder(std::span<const Vector3<double>> points);
} // namespace wm
