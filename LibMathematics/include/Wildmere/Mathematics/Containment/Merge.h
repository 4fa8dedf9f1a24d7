#pragma once

#include <Wildmere/Mathematics/Shapes/Round.h>

namespace wm
{
// Each contains all of both shapes, with a margin for rounding where that is needed.

/// The least.
template <class Real, std::size_t Size>
[[nodiscard]] BasicAxisAlignedBox<Real, Size> Merge(const BasicAxisAlignedBox<Real, Size>& a,
                                                    const BasicAxisAlignedBox<Real, Size>& b);
/// The least.
template <class Real, std::size_t Size>
[[nodiscard]] BasicSphere<Real, Size> Merge(const BasicSphere<Real, Size>& a, const BasicSphere<Real, Size>& b);

// The rest are the least of a few that are tried, along each shape's axes and along those of both together.

template <class Real, std::size_t Size>
[[nodiscard]] BasicBox<Real, Size> Merge(const BasicBox<Real, Size>& a, const BasicBox<Real, Size>& b);
template <class Real, std::size_t Size>
[[nodiscard]] BasicEllipsoid<Real, Size> Merge(const BasicEllipsoid<Real, Size>& a,
                                               const BasicEllipsoid<Real, Size>& b);
template <class Real>
[[nodiscard]] Capsule3<Real> Merge(const Capsule3<Real>& a, const Capsule3<Real>& b);
template <class Real>
[[nodiscard]] Lozenge3<Real> Merge(const Lozenge3<Real>& a, const Lozenge3<Real>& b);
/// Two of infinite height that are not parallel give an infinite radius.
template <class Real>
[[nodiscard]] Cylinder3<Real> Merge(const Cylinder3<Real>& a, const Cylinder3<Real>& b);
} // namespace wm
