#include <Wildmere/Graphics/Detail/SwitchNode.h>

#include "SceneGraph/SceneStorage.h"
#include "SceneGraph/Selection.h"
#include <Wildmere/Core/ObjectSystems/Archive.h>

namespace wm
{
SwitchNode::SwitchNode() noexcept
{
    SceneStorage::MakeSelecting(*this);
}

void SwitchNode::Serialize(Archive& archive)
{
    Node::Serialize(archive);
    archive(activeChild);
}

void SwitchNode::Select(Selection& selection) const
{
    if (activeChild && *activeChild < SceneStorage::CountPlaces(*this))
        selection.choices.push_back({*activeChild});
}
} // namespace wm
