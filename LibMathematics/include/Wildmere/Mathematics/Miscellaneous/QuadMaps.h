#pragma once

#include <Wildmere/Mathematics/Algebra/Matrix.h>

namespace wm
{
/// Its corners in turn, either way round.
template <class Real>
struct Quad2
{
    std::array<Vector2<Real>, 4> vertices{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

    void Fields(auto& visit) { visit(vertices); }
    bool operator==(const Quad2&) const = default;
};

enum class QuadMapping : std::uint8_t
{
    Perspective, ///< Straight lines stay straight.
    Bilinear     ///< Even steps along the edges stay even.
};

/// Where a point goes when one quad's corners go to the other's. Nothing unless both are strictly convex, nor for a
/// point so far outside that the map sends it to infinity or folds over.
template <class Real>
[[nodiscard]] std::optional<Vector2<Real>> MapQuadToQuad(const Quad2<Real>& from, const Quad2<Real>& to,
                                                         const Vector2<Real>& point,
                                                         QuadMapping mapping = QuadMapping::Perspective);

/// The perspective map, for many points or a shader: multiply (x, y, 1), and divide by z, which is positive inside.
template <class Real>
[[nodiscard]] std::optional<Matrix3<Real>> MakePerspectiveMap(const Quad2<Real>& from, const Quad2<Real>& to);
} // namespace wm
