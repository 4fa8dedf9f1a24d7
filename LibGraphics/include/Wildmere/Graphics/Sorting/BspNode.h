#pragma once

#include <Wildmere/Graphics/SceneGraph/Node.h>
#include <Wildmere/Mathematics/Algebra/HPlane.h>

namespace wm
{
/// A plane that divides what is below it, which each view draws from the far side to the near one, unsorted. A side
/// that the frustum does not reach is culled, so nothing may cross the plane. To divide a side again, attach a BspNode
/// to it.
class BspNode : public Node
{
    WM_OBJECT(BspNode, Node)

    enum class Side : std::uint8_t
    {
        Negative,
        Coplanar,
        Positive
    };

    explicit BspNode(const HPlane& divider = {});

    /// Its first three children, which it is made with; further ones count as coplanar. Throws Error if that one has
    /// been detached.
    [[nodiscard]] Node& GetSide(Side side) const;
    /// The last undivided side that holds a point of the world, as of the last Update.
    [[nodiscard]] Node& FindLeaf(const APoint& point) const;

    void Serialize(Archive& archive) override;

    HPlane plane; ///< In its own space.

private:
    void Select(Selection& selection) const final;
};

using BspNodePtr = std::shared_ptr<BspNode>;
} // namespace wm
