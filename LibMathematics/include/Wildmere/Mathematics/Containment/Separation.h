#pragma once

#include <Wildmere/Mathematics/Shapes/Faceted.h>
#include <Wildmere/Mathematics/Shapes/Linear.h>

#include <span>

namespace wm
{
// Each runs down the middle of the widest gap between two sets, and has no point of either on it. Nothing if a set is
// empty or not finite, or their hulls meet. A gap under about 1e-7 of their size, or that rounding closes, may be
// missed.

/// Its direction is a unit vector.
[[nodiscard]] std::optional<Line2<float>> FindSeparatingLine(std::span<const Vector2<float>> left,
                                                             std::span<const Vector2<float>> right);
[[nodiscard]] std::optional<Line2<double>> FindSeparatingLine(std::span<const Vector2<double>> left,
                                                              std::span<const Vector2<double>> right);

/// Its normal points from `behind` to `ahead`.
[[nodiscard]] std::optional<Plane3<float>> FindSeparatingPlane(std::span<const Vector3<float>> behind,
                                                               std::span<const Vector3<float>> ahead);
[[nodiscard]] std::optional<Plane3<double>> FindSeparatingPlane(std::span<const Vector3<double>> behind,
                                                                std::span<const Vector3<double>> ahead);
} // namespace wm
