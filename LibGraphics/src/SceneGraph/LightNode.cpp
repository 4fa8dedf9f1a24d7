#include <Wildmere/Graphics/SceneGraph/LightNode.h>

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>
#include <Wildmere/Graphics/SceneGraph/VisibleSet.h>

namespace wm
{
LightNode::LightNode(LightPtr light) : Node({.moved = true, .culled = true}), mLight(std::move(light))
{
    WM_ASSERT(mLight, "a LightNode needs a light");
    SetTranslate(mLight->position);
    SetRotate(HQuaternion::LookAlong(mLight->direction));
}

void LightNode::Serialize(Archive& archive)
{
    Node::Serialize(archive);
    archive.Owned(mLight);
    archive.Require(mLight, "light");
}

void LightNode::OnMoved(double)
{
    const Transform world = GetWorldTransform();
    mLight->position = world.GetTranslate();
    mLight->direction = Normalize(world * AVector(0, 0, -1));
}

void LightNode::OnCulled(VisibleSet& visibleSet) const
{
    visibleSet.Insert(*mLight);
}
} // namespace wm
