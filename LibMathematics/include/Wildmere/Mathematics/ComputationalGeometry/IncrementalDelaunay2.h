#pragma once

#include <Wildmere/Mathematics/Shapes/Polytopes.h>

#include <concepts>
#include <memory>
#include <optional>

namespace wm
{
/// An exact Delaunay triangulation whose points come and go, anywhere in the plane. Delaunay2 is quicker for points
/// that are known at once. One that has been moved from is empty.
class IncrementalDelaunay2
{
public:
    IncrementalDelaunay2() noexcept;
    IncrementalDelaunay2(const IncrementalDelaunay2& other);
    IncrementalDelaunay2(IncrementalDelaunay2&& other) noexcept;
    IncrementalDelaunay2& operator=(IncrementalDelaunay2 other) noexcept;
    ~IncrementalDelaunay2();

    /// Returns the number of the vertex at that point, which may have been there already. Numbers count from 0, and
    /// those of removed vertices are given again. Throws Error if the point is not finite.
    std::uint32_t Insert(const Vector2<double>& point);
    template <std::same_as<float> Real>
    std::uint32_t Insert(const Vector2<Real>& point)
    {
        return Insert({point.x, point.y});
    }

    /// Throws Error if there is no such vertex, as GetPoint does.
    void Remove(std::uint32_t vertex);

    [[nodiscard]] Vector2<double> GetPoint(std::uint32_t vertex) const;
    [[nodiscard]] std::size_t GetVertexCount() const noexcept;
    /// What the points span, or -1 if there are none. If it is less than 2, there are no triangles.
    [[nodiscard]] int GetDimension() const noexcept;
    /// Their vertices, counter-clockwise.
    [[nodiscard]] std::vector<TriangleIndices> ListTriangles() const;

    /// A triangle that holds the point, if only on its boundary. Nothing if it is outside the hull, or is not finite.
    [[nodiscard]] std::optional<TriangleIndices> Locate(const Vector2<double>& point) const;
    template <std::same_as<float> Real>
    [[nodiscard]] std::optional<TriangleIndices> Locate(const Vector2<Real>& point) const
    {
        return Locate({point.x, point.y});
    }

private:
    struct State;

    void CheckVertex(std::uint32_t vertex, const char* caller) const;

    std::unique_ptr<State> mState; ///< Null until the first point.
};
} // namespace wm
