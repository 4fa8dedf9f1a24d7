#pragma once

#include <Wildmere/Mathematics/Distance/Distance.h>
#include <Wildmere/Mathematics/Numerics/GMatrix.h>

namespace wm
{
enum class LcpStatus : std::uint8_t
{
    Solved,
    Unsolvable, ///< No z that is not negative makes w so.
    Undecided   ///< The method found neither a solution nor a proof that there is none.
};

struct LcpSolution
{
    LcpStatus status = LcpStatus::Undecided;
    GVector z{}, w{}; ///< Empty unless it is solved.
};

/// The linear complementarity problem: finds z and w = m z + q, neither negative, of which one is 0 in each row.
/// It uses Lemke's method, which decides every problem whose matrix is positive semidefinite, as those of frictionless
/// contacts and of convex quadratic programs are, unless rounding defeats it. Throws Error if the sizes disagree, or a
/// number or the solution is not finite.
[[nodiscard]] LcpSolution SolveLcp(const GMatrix& m, const GVector& q);

// The closest points of two convex hulls, as such a problem. These read only the vertices, and throw Error if there
// are none or one is not finite. Distance gives the same far sooner.

[[nodiscard]] Proximity<float, 2> DistanceByLcp(const ConvexPolygon2<float>& a, const ConvexPolygon2<float>& b);
[[nodiscard]] Proximity<float, 3> DistanceByLcp(const ConvexPolyhedron3<float>& a, const ConvexPolyhedron3<float>& b);
} // namespace wm
