#pragma once

#include <Wildmere/Mathematics/Shapes/Polytopes.h>
#include <Wildmere/Physics/Collision/BoxBound.h>

// Not for users: the part of a BoundTree that depends on neither the mesh's type nor the bound's.
namespace wm::detail::collision
{
struct TreeNode
{
    std::uint32_t first = 0; ///< Of its triangles, in the tree's order.
    std::uint32_t count = 0;
    std::uint32_t second = 0; ///< Its second child, or 0 in a leaf. Its first child follows it.
    float size = 0.0f;        ///< Roughly its length, when it was made.
};

class TriangleTree
{
public:
    /// Halves the triangles, again and again. If there is a `pattern` with as many, it divides them as that does.
    explicit TriangleTree(const Polyhedron3<float>& mesh, const TriangleTree* pattern = nullptr);

    /// The root is first. With no triangles there is none.
    [[nodiscard]] std::span<const TreeNode> GetNodes() const noexcept { return mNodes; }
    /// Three for each of its triangles.
    [[nodiscard]] std::span<const Float3> GetCorners(const TreeNode& node) const noexcept
    {
        return std::span(mCorners).subspan(std::size_t{3} * node.first, std::size_t{3} * node.count);
    }
    /// Their numbers in the mesh.
    [[nodiscard]] std::span<const std::uint32_t> GetTriangles(const TreeNode& node) const noexcept
    {
        return std::span(mOrder).subspan(node.first, node.count);
    }
    [[nodiscard]] const BoxBound& GetBox() const noexcept { return mBox; }

    static constexpr std::uint32_t msLeafSize = 2;

private:
    void Divide(const Polyhedron3<float>& mesh, std::span<const Float3> centers, std::uint32_t first,
                std::uint32_t count);

    std::vector<TreeNode> mNodes;
    std::vector<std::uint32_t> mOrder;
    std::vector<Float3> mCorners;
    BoxBound mBox;
};
} // namespace wm::detail::collision
