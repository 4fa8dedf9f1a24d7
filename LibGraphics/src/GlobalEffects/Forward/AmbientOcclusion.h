#pragma once

#include "GlobalEffects/Forward/Targets.h"

#include <Wildmere/Graphics/GlobalEffects/ForwardSettings.h>
#include <Wildmere/Graphics/GlobalEffects/ScreenTarget.h>
#include <Wildmere/Graphics/SceneGraph/VisibleSet.h>

namespace wm
{
/// Draws a view's depth, and works out from that how much of the environment each pixel sees.
class AmbientOcclusion
{
public:
    AmbientOcclusion();

    /// Occlusion is smooth, so a large view gets it at a fraction of its size.
    [[nodiscard]] static PixelSize GetSize(PixelSize view) noexcept;
    /// `depthUnit` is that of the surroundings. Returns what Surroundings.glsl reads.
    [[nodiscard]] const TexturePtr& Draw(Renderer& renderer, const VisibleSet& visibleSet, PixelSize view,
                                         const OcclusionSettings& settings, float depthUnit);

private:
    ScreenTarget mScreen;
    VisualEffectInstancePtr mGather, mBlur;
    RenderTargetPtr mDepth, mResult, mHalfBlurred;
};
} // namespace wm
