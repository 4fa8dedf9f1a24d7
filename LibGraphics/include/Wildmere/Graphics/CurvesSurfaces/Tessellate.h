#pragma once

#include <Wildmere/Graphics/SceneGraph/StandardMesh.h>

#include <functional>

namespace wm
{
template <class Real, std::size_t Size>
class BasicCurve;
template <class Real>
class ParametricSurface;
template <class Real>
class BSplineVolume;

/// What a curve's segments divide evenly.
enum class CurveSpacing : std::uint8_t
{
    Parameter,
    Length,
    Pieces ///< Each smooth piece has all of that many segments, and so corners are kept.
};

struct CurveMeshOptions
{
    std::uint32_t segments = 64;
    CurveSpacing spacing = CurveSpacing::Parameter;
};

/// For a surface of rings. A texture wraps round it once, with its top at the curve's end.
struct SweepOptions
{
    CurveMeshOptions along{};
    std::uint32_t sides = 32;
    StandardMesh::Ends ends = StandardMesh::Ends::Closed; ///< With flat lids, unless it meets itself.
    bool insideOut = false;
};

/// A part of a surface, with straight sides in its parameters.
struct SurfaceTriangle
{
    const ParametricSurface<float>* surface = nullptr;
    std::array<Vector2<double>, 3> corners{}; ///< Their u and v, in either order.
};

// Each gives `visual` the geometry and the bound of a shape as it is now: call it again after a change. It refills the
// buffers where they fit and nothing shares them, so a clone keeps the shape that it had. Triangles come with POSITION,
// NORMAL, TANGENT and TEXCOORD0. Too few cells, or more than 8,192 in one direction, throw Error.

/// A strip of segments, with POSITION, and in TEXCOORD0's u the share of them that is behind.
void TessellateCurve(Visual& visual, const BasicCurve<float, 3>& curve, const CurveMeshOptions& options = {});

/// It does not twist, but for what a closed curve needs to meet itself, which is spread along it.
void TessellateTube(Visual& visual, const BasicCurve<float, 3>& curve, float radius, const SweepOptions& options = {});
/// With a radius, of 0 or more, for each parameter of the curve.
void TessellateTube(Visual& visual, const BasicCurve<float, 3>& curve, const std::function<float(double t)>& radius,
                    const SweepOptions& options = {});

/// Turns a profile about the Y axis; its x is the distance from that, and counts as 0 where it is negative. The
/// surface faces the right of the profile's direction: outwards, where that rises.
void TessellateRevolution(Visual& visual, const BasicCurve<float, 2>& profile, const SweepOptions& options = {});

/// Columns divide u and rows v; by default there are 32 of each. A texture covers it once.
void TessellateSurface(Visual& visual, const ParametricSurface<float>& surface,
                       const StandardMeshOptions& options = {});

/// Each triangle becomes 4^`level`, for a level up to 10. It suits a trimmed surface, or one of many patches.
void TessellateTriangles(Visual& visual, std::span<const SurfaceTriangle> triangles, std::uint32_t level);

/// The volume's skin, with so many cells along u, v and w. It faces out where those are right-handed. Each face shows
/// the whole texture, and a periodic parameter has no faces at its ends.
void TessellateVolume(Visual& visual, const BSplineVolume<float>& volume,
                      const std::array<std::uint32_t, 3>& cells = {16, 16, 16});
} // namespace wm
