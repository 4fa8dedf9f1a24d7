#include <Wildmere/Physics/Collision/TriangleTree.h>

#include "Checks.h"

#include <algorithm>
#include <numeric>

namespace wm::detail::collision
{
namespace
{
/// The sides of the box round some points.
class Spread
{
public:
    void Add(const Float3& point) noexcept
    {
        const Lanes lanes = MakeLanes(point.x, point.y, point.z, 0.0f);
        mLower = Min(mLower, lanes);
        mUpper = Max(mUpper, lanes);
    }

    [[nodiscard]] std::array<float, 4> GetSides() const noexcept { return As<std::array<float, 4>>(mUpper - mLower); }

private:
    Lanes mLower = Splat(INFINITY);
    Lanes mUpper = Splat(-INFINITY);
};
} // namespace

TriangleTree::TriangleTree(const Polyhedron3<float>& mesh, const TriangleTree* pattern)
{
    physics::CheckTriangles("BoundTree", mesh);
    if (pattern != nullptr && pattern->mOrder.size() == mesh.triangles.size())
    {
        mNodes = pattern->mNodes;
        mOrder = pattern->mOrder;
    }
    else if (!mesh.triangles.empty())
    {
        std::vector<Float3> centers;
        centers.reserve(mesh.triangles.size());
        for (const auto [a, b, c] : mesh.triangles)
            centers.push_back(mesh.vertices[a] / 3 + mesh.vertices[b] / 3 + mesh.vertices[c] / 3);
        mOrder.resize(centers.size());
        std::iota(mOrder.begin(), mOrder.end(), 0U);
        Divide(mesh, centers, 0, static_cast<std::uint32_t>(centers.size()));
    }

    mCorners.reserve(3 * mOrder.size());
    for (const std::uint32_t triangle : mOrder)
    {
        for (const std::uint32_t vertex : mesh.triangles[triangle])
            mCorners.push_back(mesh.vertices[vertex]);
    }
    mBox = BoxBound::FromPoints(mCorners);
}

void TriangleTree::Divide(const Polyhedron3<float>& mesh, std::span<const Float3> centers, std::uint32_t first,
                          std::uint32_t count)
{
    const std::size_t node = mNodes.size();
    const std::span<std::uint32_t> triangles = std::span(mOrder).subspan(first, count);
    Spread spread;
    for (const std::uint32_t triangle : triangles)
        spread.Add(centers[triangle]);
    const std::array<float, 4> sides = spread.GetSides();
    mNodes.push_back({first, count});
    if (count <= msLeafSize)
    {
        for (const std::uint32_t triangle : triangles)
        {
            for (const std::uint32_t vertex : mesh.triangles[triangle])
                spread.Add(mesh.vertices[vertex]);
        }
        mNodes[node].size = std::ranges::max(spread.GetSides());
        return;
    }

    const auto axis = static_cast<std::size_t>(std::max_element(sides.begin(), sides.begin() + 3) - sides.begin());
    const std::uint32_t half = count / 2;
    std::ranges::nth_element(triangles, triangles.begin() + half, {},
                             [&](std::uint32_t triangle) { return centers[triangle][axis]; });
    Divide(mesh, centers, first, half);
    mNodes[node].second = static_cast<std::uint32_t>(mNodes.size());
    Divide(mesh, centers, first + half, count - half);
    mNodes[node].size = std::max({sides[axis], mNodes[node + 1].size, mNodes[mNodes[node].second].size});
}
} // namespace wm::detail::collision
