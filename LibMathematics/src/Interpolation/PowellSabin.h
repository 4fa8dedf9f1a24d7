#pragma once

#include "Interpolation/Barycentric.h"

#include <Wildmere/Mathematics/Interpolation/Interpolated.h>

// Powell and Sabin (1977) cut a triangle in six, from a centre to each corner and to a point on each side. Values and
// gradients at the corners then settle a C1 function that is quadratic on each piece. In barycentric weights, the same
// sums serve the sphere (Alfeld, Neamtu and Schumaker, 1996), where the weights need not add up to 1.
namespace wm::interpolation
{
/// In the triangle's barycentric weights, at any scale.
struct TriangleSplit
{
    Vector3<double> center{};
    /// The centres of the triangles across from each corner. The line to each must cross the side between, as it does
    /// for incentres. Zero where there is none.
    std::array<Vector3<double>, 3> neighborCenters{};
};

/// `blossom(i, j)` is the polar form, at the corners i and j, of any quadratic with corner i's value and gradient. In
/// the plane, that is the height of i's tangent plane halfway to j.
template <std::size_t Size>
[[nodiscard]] Interpolated<double, Size> EvaluatePowellSabin(const TriangleSplit& split, const Matrix3<double>& blossom,
                                                             const Barycentric<3, Size>& place);
} // namespace wm::interpolation
