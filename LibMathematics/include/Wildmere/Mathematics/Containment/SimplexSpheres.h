#pragma once

#include <Wildmere/Mathematics/Shapes/Round.h>

namespace wm
{
// Through every vertex. Nothing if the shape is flat, or so nearly flat that the result is not finite.

template <class Real>
[[nodiscard]] std::optional<Circle2<Real>> Circumscribe(const Triangle2<Real>& triangle);
template <class Real>
[[nodiscard]] std::optional<Circle3<Real>> Circumscribe(const Triangle3<Real>& triangle);
template <class Real>
[[nodiscard]] std::optional<Sphere3<Real>> Circumscribe(const Tetrahedron3<Real>& tetrahedron);

// Touching every side. A flat shape gives one of its points, with no radius.

template <class Real>
[[nodiscard]] Circle2<Real> Inscribe(const Triangle2<Real>& triangle);
template <class Real>
[[nodiscard]] Circle3<Real> Inscribe(const Triangle3<Real>& triangle);
template <class Real>
[[nodiscard]] Sphere3<Real> Inscribe(const Tetrahedron3<Real>& tetrahedron);
} // namespace wm
