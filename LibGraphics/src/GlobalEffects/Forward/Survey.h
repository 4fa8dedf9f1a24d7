#pragma once

#include <Wildmere/Graphics/Effects/VisualEffect.h>

namespace wm
{
class VisibleSet;

/// Which of the pipeline's stages and pictures something has a use for.
struct Survey
{
    /// Notes the samplers of one pass.
    void AddReads(const fx::EffectDescription& effect, const VisualPass& pass) noexcept;

    bool refractive = false;
    bool blended = false;
    bool overlay = false;
    bool readsColor = false; ///< SceneColor, in a refractive or blended pass.
    bool readsDepth = false;
};

[[nodiscard]] Survey TakeSurvey(const VisibleSet& visibleSet);
} // namespace wm
