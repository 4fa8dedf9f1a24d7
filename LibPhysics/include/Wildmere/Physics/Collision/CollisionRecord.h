#pragma once

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Physics/Collision/BoundTree.h>

#include <functional>
#include <memory>

namespace wm
{
template <CollisionMesh Mesh, CollisionBound Bound>
class CollisionGroup;

/// A mesh that can collide. It is a surface: one that is wholly inside another does not meet it. Each query reads the
/// meshes' world transforms, and looks `duration` seconds ahead, while they move at their velocities without turning.
/// A transform, a velocity or a duration that is not finite is an Error.
template <CollisionMesh Mesh, CollisionBound Bound = BoxBound>
class CollisionRecord
{
public:
    using Tree = BoundTree<Mesh, Bound>;
    using Callback = std::function<void(CollisionRecord& other, std::span<const MeshContact> contacts)>;

    /// With no `tree`, it makes one.
    explicit CollisionRecord(std::shared_ptr<const Mesh> mesh, std::shared_ptr<const Tree> tree = nullptr)
        : mMesh(std::move(mesh)), mTree(std::move(tree))
    {
        WM_ASSERT(mMesh != nullptr, "a collision record needs a mesh");
        if (!mTree)
            mTree = std::make_shared<Tree>(*mMesh);
    }

    [[nodiscard]] const std::shared_ptr<const Mesh>& GetMesh() const noexcept { return mMesh; }
    [[nodiscard]] const std::shared_ptr<const Tree>& GetTree() const noexcept { return mTree; }
    /// Reads the vertices again, into a tree of its own: after an edit, or a new pose of a skin or morphs.
    void Refit() { mTree = std::make_shared<Tree>(*mMesh, *mTree); }

    /// It stops at the first contact that it finds.
    [[nodiscard]] bool Intersects(const CollisionRecord& other, float duration = 0.0f) const
    {
        return !Search(other, duration, Goal::Any).empty();
    }
    /// One for each pair of triangles that meet, the earliest first.
    [[nodiscard]] std::vector<MeshContact> FindContacts(const CollisionRecord& other, float duration = 0.0f) const
    {
        return Search(other, duration, Goal::All);
    }

    AVector velocity; ///< In the world, for a second.
    /// What a CollisionGroup calls. It must not replace itself, and should capture this record only by a plain pointer.
    Callback onContact;

private:
    friend class CollisionGroup<Mesh, Bound>;
    using Goal = detail::collision::ContactSearch::Goal;

    [[nodiscard]] detail::collision::MovingTree Place() const
    {
        return {mTree->mTriangles, detail::collision::ToMatrix(mMesh->GetWorldTransform()), velocity};
    }

    [[nodiscard]] std::vector<MeshContact> Search(const CollisionRecord& other, float duration, Goal goal) const
    {
        if (&other == this)
            return {};
        detail::collision::ContactSearch search(Place(), other.Place(), duration, goal);
        mTree->Search(*other.mTree, search);
        return search.TakeContacts();
    }

    std::shared_ptr<const Mesh> mMesh;
    std::shared_ptr<const Tree> mTree;
};
} // namespace wm
