#pragma once

#include <Wildmere/Mathematics/Shapes/Round.h>

#include <span>

namespace wm
{
// Contains is true of the result and every point. There is no result if there is no point, or an argument or the result
// is not finite.

/// In expected linear time.
[[nodiscard]] std::optional<Circle2<float>> FindMinimumCircle(std::span<const Vector2<float>> points);
[[nodiscard]] std::optional<Circle2<double>> FindMinimumCircle(std::span<const Vector2<double>> points);
[[nodiscard]] std::optional<Sphere3<float>> FindMinimumSphere(std::span<const Vector3<float>> points);
[[nodiscard]] std::optional<Sphere3<double>> FindMinimumSphere(std::span<const Vector3<double>> points);

/// Of the least area.
[[nodiscard]] std::optional<Box2<float>> FindMinimumBox(std::span<const Vector2<float>> points);
[[nodiscard]] std::optional<Box2<double>> FindMinimumBox(std::span<const Vector2<double>> points);

/// A search for the least volume, which is no proof. The least box has a face along some edge of the points' hull, so
/// this turns a face about each edge in steps of 3° or less, and refines the best. No box that is flush with a face of
/// the hull is smaller. Where the hull has over 500 vertices, it tries only the longest edges, and that may not hold.
[[nodiscard]] std::optional<Box3<float>> FindMinimumBox(std::span<const Vector3<float>> points);
[[nodiscard]] std::optional<Box3<double>> FindMinimumBox(std::span<const Vector3<double>> points);

/// Of the least area or volume for this centre and these axes, which are orthonormal.
[[nodiscard]] std::optional<Ellipse2<float>> FindMinimumEllipse(std::span<const Vector2<float>> points,
                                                                const Vector2<float>& center,
                                                                const Matrix2<float>& axes);
[[nodiscard]] std::optional<Ellipse2<double>> FindMinimumEllipse(std::span<const Vector2<double>> points,
                                                                 const Vector2<double>& center,
                                                                 const Matrix2<double>& axes);
[[nodiscard]] std::optional<Ellipsoid3<float>> FindMinimumEllipsoid(std::span<const Vector3<float>> points,
                                                                    const Vector3<float>& center,
                                                                    const Matrix3<float>& axes);
[[nodiscard]] std::optional<Ellipsoid3<double>> FindMinimumEllipsoid(std::span<const Vector3<double>> points,
                                                                     const Vector3<double>& center,
                                                                     const Matrix3<double>& axes);
} // namespace wm
