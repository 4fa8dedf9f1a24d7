#pragma once

#include <Wildmere/Core/ObjectSystems/Object.h>

namespace wm
{
class Renderer;
class VisibleSet;
struct DrawOptions;

/// Takes over the drawing of a visible set. Hand it to Renderer::Draw, or attach it to a Node for its subtree.
class GlobalEffect : public Object
{
    WM_OBJECT(GlobalEffect, Object)

    /// Draws what `options` choose of `visibleSet`, in as many calls as it likes, and leaves the renderer's camera,
    /// target and states as it found them. Those calls do not run this effect again.
    virtual void Draw(Renderer& renderer, const VisibleSet& visibleSet, const DrawOptions& options) = 0;

protected:
    GlobalEffect() noexcept = default;
};

using GlobalEffectPtr = std::shared_ptr<GlobalEffect>;
} // namespace wm
