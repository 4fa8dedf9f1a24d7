#pragma once

#include "GlobalEffects/Forward/Targets.h"
#include "Renderers/Survey.h"

#include <Wildmere/Graphics/GlobalEffects/ForwardPipeline.h>
#include <Wildmere/Graphics/GlobalEffects/ScreenTarget.h>

namespace wm
{
/// Draws a visible set as radiance: the background, and then queue by queue.
class ScenePasses
{
public:
    struct Request
    {
        const VisibleSet& visibleSet;
        const ForwardSettings& settings;
        const std::function<void(ForwardStage)>& afterStage;
        Survey survey;
        PixelSize size;
        bool keepsDepth = false;   ///< Whether the full-screen effects read it.
        TexturePtr occlusion = {}; ///< May be null.
    };

    ScenePasses();

    /// The result holds the radiance, and if asked for, the depth.
    const RenderTarget& Draw(Renderer& renderer, const Request& request);

private:
    void FitTargets(const Request& request);
    void DrawOpaque(Renderer& renderer, const Request& request);
    /// Takes the copies of the picture that later passes read.
    void CopyScene(Renderer& renderer, const Request& request);
    void DrawWeighted(Renderer& renderer, const Request& request);

    ScreenTarget mScreen;
    VisualEffectInstancePtr mSky, mCopy, mAverage;
    ShaderFloatPtr mYes = Make<ShaderFloat>(true);
    RenderTargetPtr mScene;
    RenderTargetPtr mWeighted; ///< It shares the scene's depth buffer.
    RenderTargetPtr mColorCopy, mDepthCopy;
};
} // namespace wm
