#pragma once

#include <Wildmere/Physics/Collision/MeshContact.h>
#include <Wildmere/Physics/Collision/TriangleTree.h>

// Not for users: the part of a query that comes after the bounds.
namespace wm::detail::collision
{
/// A mesh as one query sees it.
struct MovingTree
{
    /// Throws Error if the matrix or the velocity is not finite.
    MovingTree(const TriangleTree& triangles, const HMatrix& placement, const AVector& motion);

    const TriangleTree* tree;
    HMatrix matrix;
    AVector velocity;
    float scale; ///< Roughly.
};

/// Throws Error unless it is finite and not negative.
void CheckDuration(float seconds);

class ContactSearch
{
public:
    enum class Goal : std::uint8_t
    {
        Any,
        All
    };

    ContactSearch(const MovingTree& a, const MovingTree& b, float duration, Goal goal);

    /// Of the second mesh, as the first sees it.
    [[nodiscard]] const AVector& GetTravel() const noexcept { return mTravel; }
    [[nodiscard]] bool IsDone() const noexcept { return mGoal == Goal::Any && !mContacts.empty(); }
    /// Whether to go down the first tree next. One of the two is no leaf.
    [[nodiscard]] bool SplitsFirst(const TreeNode& a, const TreeNode& b) const noexcept
    {
        return b.second == 0 || (a.second != 0 && a.size * first.scale >= b.size * second.scale);
    }

    void TestLeaves(const TreeNode& a, const TreeNode& b);
    [[nodiscard]] std::vector<MeshContact> TakeContacts();

    MovingTree first, second;

private:
    float mDuration;
    Goal mGoal;
    AVector mTravel;
    std::vector<MeshContact> mContacts;
};
} // namespace wm::detail::collision
