#pragma once

#include <Wildmere/Physics/Collision/Concepts.h>
#include <Wildmere/Physics/Collision/ContactSearch.h>

namespace wm
{
template <CollisionMesh Mesh, CollisionBound Bound>
class CollisionRecord;

/// A hierarchy of bounds over a copy of a mesh's triangles, in model space. It never changes, so the records of meshes
/// with one shape can share it, on any threads.
template <CollisionMesh Mesh, CollisionBound Bound = BoxBound>
class BoundTree
{
public:
    /// Throws Error if a triangle names a vertex that is not there, or not finite.
    explicit BoundTree(const Mesh& mesh) : mTriangles(ToPolyhedron(mesh)) { FitBounds(); }
    /// For a mesh whose vertices have moved. It divides the triangles as `earlier` does, if there are still as many.
    BoundTree(const Mesh& mesh, const BoundTree& earlier) : mTriangles(ToPolyhedron(mesh), &earlier.mTriangles)
    {
        FitBounds();
    }

    /// Each node's, with the root's first. With no triangles there is none.
    [[nodiscard]] std::span<const Bound> GetBounds() const noexcept { return mBounds; }

private:
    friend class CollisionRecord<Mesh, Bound>;

    void FitBounds()
    {
        mBounds.reserve(mTriangles.GetNodes().size());
        for (const detail::collision::TreeNode& node : mTriangles.GetNodes())
            mBounds.push_back(Bound::FromPoints(mTriangles.GetCorners(node)));
    }

    void Search(const BoundTree& other, detail::collision::ContactSearch& search) const
    {
        if (!mBounds.empty() && !other.mBounds.empty())
        {
            Descend(0, mBounds[0].TransformBy(search.first.matrix), other, 0,
                    other.mBounds[0].TransformBy(search.second.matrix), search);
        }
    }

    /// The bounds are the nodes', in the world. The trees are balanced, so it goes at most 64 deep.
    void Descend(std::uint32_t node, const Bound& bound, const BoundTree& other, std::uint32_t otherNode,
                 const Bound& otherBound, detail::collision::ContactSearch& search) const
    {
        if (search.IsDone() || !bound.Meets(otherBound, search.GetTravel()))
            return;
        const detail::collision::TreeNode& a = mTriangles.GetNodes()[node];
        const detail::collision::TreeNode& b = other.mTriangles.GetNodes()[otherNode];
        if (a.second == 0 && b.second == 0)
            search.TestLeaves(a, b);
        else if (search.SplitsFirst(a, b))
        {
            for (const std::uint32_t child : {node + 1, a.second})
                Descend(child, mBounds[child].TransformBy(search.first.matrix), other, otherNode, otherBound, search);
        }
        else
        {
            for (const std::uint32_t child : {otherNode + 1, b.second})
                Descend(node, bound, other, child, other.mBounds[child].TransformBy(search.second.matrix), search);
        }
    }

    detail::collision::TriangleTree mTriangles;
    std::vector<Bound> mBounds;
};
} // namespace wm
