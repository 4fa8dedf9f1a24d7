#pragma once

#include <Wildmere/Mathematics/Base/Cast.h>
#include <Wildmere/Mathematics/Shapes/Polytopes.h>

#include <concepts>
#include <optional>
#include <span>

namespace wm
{
/// The Delaunay triangulation of points in 1, 2 or 3 dimensions: segments, triangles or tetrahedra that fill their
/// convex hull, with no point strictly inside any one's circumscribed circle or sphere. It is exact.
/// Every point is a vertex, but of equal points only the first. Any number of threads may read one.
template <std::size_t Size>
class Delaunay
{
public:
    template <class Real>
    using Point = std::conditional_t<Size == 1, Real, Vector<Real, Size>>;
    /// EdgeIndices, TriangleIndices or TetrahedronIndices.
    using Indices = std::array<std::uint32_t, Size + 1>;

    /// What is beyond a side of the hull.
    static constexpr std::uint32_t msNoNeighbor = 0xFFFFFFFF;

    Delaunay() = default;
    /// Copies the points. Throws Error if one is not finite.
    explicit Delaunay(std::span<const Point<double>> points);
    explicit Delaunay(std::span<const Point<float>> points);

    /// What the points span, or -1 if there are none. If it is less than Size, there are no simplices.
    [[nodiscard]] int GetDimension() const noexcept { return mDimension; }
    [[nodiscard]] std::span<const Point<double>> GetPoints() const noexcept { return mPoints; }
    /// Places among the points. Segments ascend, and the others have an Orient of 1.
    [[nodiscard]] std::span<const Indices> GetSimplices() const noexcept { return mSimplices; }
    /// For each simplex, those across from each of its corners.
    [[nodiscard]] std::span<const Indices> GetNeighbors() const noexcept { return mNeighbors; }

    /// A simplex that holds the point, if only on its boundary. Nothing if it is outside the hull, or is not finite.
    /// The search is quickest from a `start` that is close, such as the last answer. Throws Error if that is no
    /// simplex.
    [[nodiscard]] std::optional<std::uint32_t> Locate(const Point<double>& point,
                                                      std::optional<std::uint32_t> start = {}) const;
    template <std::same_as<float> Real>
    [[nodiscard]] std::optional<std::uint32_t> Locate(const Vector<Real, Size>& point,
                                                      std::optional<std::uint32_t> start = {}) const
    {
        return Locate(Cast<double>(point), start);
    }

private:
    int mDimension = -1;
    std::vector<Point<double>> mPoints;
    std::vector<Indices> mSimplices;
    std::vector<Indices> mNeighbors;
};

using Delaunay1 = Delaunay<1>;
using Delaunay2 = Delaunay<2>;
using Delaunay3 = Delaunay<3>;
} // namespace wm
