#pragma once

#include <Wildmere/Graphics/SceneGraph/Node.h>

namespace wm
{
/// Shows one of its children. The others are updated, and are within its bound, but are neither drawn nor picked.
class SwitchNode : public Node
{
    WM_OBJECT(SwitchNode, Node)
    SwitchNode() noexcept;

    void Serialize(Archive& archive) override;

    /// An index into GetChildren. With none, or one beyond them, nothing is shown.
    std::optional<std::uint32_t> activeChild = 0;

private:
    void Select(Selection& selection) const final;
};

using SwitchNodePtr = std::shared_ptr<SwitchNode>;
} // namespace wm
