#include <Wildmere/Physics/Collision/ContactSearch.h>

#include "Checks.h"
#include <Wildmere/Mathematics/Distance/Motion.h>
#include <Wildmere/Mathematics/Intersection/Intersection.h>

#include <algorithm>
#include <tuple>

namespace wm::detail::collision
{
namespace
{
struct PlacedTriangle
{
    std::uint32_t number = 0;
    Triangle3<float> shape;
    BoxBound box;
};

PlacedTriangle PlaceTriangle(const MovingTree& mesh, const TreeNode& leaf, std::size_t index)
{
    PlacedTriangle placed;
    placed.number = mesh.tree->GetTriangles(leaf)[index];
    for (std::size_t corner = 0; corner < 3; ++corner)
    {
        const APoint point(mesh.tree->GetCorners(leaf)[3 * index + corner]);
        placed.shape.vertices[corner] = (mesh.matrix * point).ToFloat3();
    }
    placed.box = BoxBound::FromPoints(placed.shape.vertices).TransformBy({}); // for its margin
    return placed;
}

void SortContacts(std::vector<MeshContact>& contacts)
{
    std::ranges::sort(contacts, {}, [](const MeshContact& contact) {
        return std::tuple(contact.time, contact.triangle, contact.otherTriangle);
    });
}
} // namespace

MovingTree::MovingTree(const TriangleTree& triangles, const HMatrix& placement, const AVector& motion)
    : tree(&triangles), matrix(placement), velocity(motion), scale(Length(placement * AVector(1.0f, 1.0f, 1.0f)))
{
    for (const Float4& column : matrix.columns)
        physics::CheckFinite("CollisionRecord", "a mesh's world transform", column);
    physics::CheckFinite("CollisionRecord", "a mesh's velocity", velocity.ToFloat3());
}

void CheckDuration(float seconds)
{
    physics::CheckNotNegative("CollisionRecord", "the duration", seconds);
}

ContactSearch::ContactSearch(const MovingTree& a, const MovingTree& b, float duration, Goal goal)
    : first(a), second(b), mDuration(duration), mGoal(goal), mTravel((b.velocity - a.velocity) * duration)
{
    CheckDuration(duration);
}

void ContactSearch::TestLeaves(const TreeNode& a, const TreeNode& b)
{
    std::array<PlacedTriangle, TriangleTree::msLeafSize> others;
    for (std::size_t i = 0; i < b.count; ++i)
        others[i] = PlaceTriangle(second, b, i);
    for (std::size_t i = 0; i < a.count; ++i)
    {
        const PlacedTriangle own = PlaceTriangle(first, a, i);
        for (const PlacedTriangle& other : std::span(others).first(b.count))
        {
            if (!own.box.Meets(other.box, mTravel))
                continue;
            if (own.box.Meets(other.box) && Intersects(own.shape, other.shape))
            {
                MeshContact& contact = mContacts.emplace_back(MeshContact{own.number, other.number});
                for (const Float3& point : Intersect(own.shape, other.shape))
                    contact.points.emplace_back(point);
            }
            else if (mTravel == AVector())
                continue;
            else if (const auto coming = FirstContact(own.shape, first.velocity.ToFloat3(), other.shape,
                                                      second.velocity.ToFloat3(), mDuration))
                mContacts.push_back(
                    {own.number, other.number, coming->time, {APoint(coming->point)}, AVector(coming->normal)});
        }
    }
}

std::vector<MeshContact> ContactSearch::TakeContacts()
{
    SortContacts(mContacts);
    return std::move(mContacts);
}

std::vector<MeshContact> Reverse(std::vector<MeshContact> contacts)
{
    for (MeshContact& contact : contacts)
    {
        std::swap(contact.triangle, contact.otherTriangle);
        contact.normal = -contact.normal;
    }
    SortContacts(contacts);
    return contacts;
}
} // namespace wm::detail::collision
