#pragma once

#include <Wildmere/Graphics/SceneGraph/Light.h>
#include <Wildmere/Graphics/SceneGraph/Node.h>

namespace wm
{
/// Carries a light, which Update puts at the node's origin, shining down its -Z. Unless the node is hidden, the light
/// is in every visible set of its scene.
class LightNode : public Node
{
    WM_OBJECT(LightNode, Node)
    /// The node starts where the light is.
    explicit LightNode(LightPtr light = Make<Light>());

    [[nodiscard]] const LightPtr& GetLight() const noexcept { return mLight; }

    void Serialize(Archive& archive) override;

protected:
    void OnMoved(double time) override;
    void OnCulled(VisibleSet& visibleSet) const override;

private:
    LightPtr mLight;
};

using LightNodePtr = std::shared_ptr<LightNode>;
} // namespace wm
