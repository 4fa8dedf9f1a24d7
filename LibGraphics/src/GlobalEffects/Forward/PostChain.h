#pragma once

#include "GlobalEffects/Forward/Targets.h"

#include <Wildmere/Graphics/GlobalEffects/ForwardSettings.h>
#include <Wildmere/Graphics/GlobalEffects/ScreenTarget.h>

namespace wm
{
/// The full-screen steps from a scene's radiance to the picture.
class PostChain
{
public:
    PostChain();

    /// The last step draws to the renderer's viewport.
    void Draw(Renderer& renderer, const TexturePtr& radiance, const ForwardSettings& settings);

private:
    [[nodiscard]] const TexturePtr& DrawBloom(Renderer& renderer, const TexturePtr& radiance);

    ScreenTarget mScreen;
    VisualEffectInstancePtr mDevelop, mFxaa, mBloom;
    std::vector<VisualEffectInstancePtr> mSteps;
    std::array<RenderTargetPtr, 2> mPictures;
    std::vector<RenderTargetPtr> mBloomLevels;
};
} // namespace wm
