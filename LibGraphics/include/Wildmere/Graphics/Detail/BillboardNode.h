#pragma once

#include <Wildmere/Graphics/SceneGraph/Node.h>

namespace wm
{
/// Each view turns all that is below it about its origin, so that its +Z faces the eye. Transforms do not change, and
/// its shadow is that of what the view shows.
class BillboardNode : public Node
{
    WM_OBJECT(BillboardNode, Node)

    enum class Turning : std::uint8_t
    {
        AboutY, ///< About its own y axis, as for a tree.
        Freely  ///< With its +Y as near as can be to the camera's.
    };

    explicit BillboardNode(Turning how = Turning::AboutY) noexcept;

    void Serialize(Archive& archive) override;

    Turning turning;

private:
    void Select(Selection& selection) const final;
};

using BillboardNodePtr = std::shared_ptr<BillboardNode>;
} // namespace wm
