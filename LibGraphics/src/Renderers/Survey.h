#pragma once

#include <Wildmere/Graphics/Effects/VisualEffect.h>

namespace wm
{
class VisibleSet;
class Visual;
struct OverrideStates;

/// Which queues, and which pictures of the scene so far, something has a use for.
struct Survey
{
    /// Notes the samplers of one pass.
    void AddReads(const fx::EffectDescription& effect, const VisualPass& pass) noexcept;

    [[nodiscard]] bool Has(RenderQueue queue) const noexcept { return queues[static_cast<std::size_t>(queue)]; }
    void Add(RenderQueue queue) noexcept { queues[static_cast<std::size_t>(queue)] = true; }
    void Add(std::span<const Visual* const> visuals);
    void Add(const OverrideStates& states) noexcept;

    std::array<bool, 4> queues{true}; ///< The opaque one is always drawn.
    bool readsColor = false;          ///< SceneColor, in a refractive or blended pass.
    bool readsDepth = false;
    bool isWarming = false; ///< Content that is in no scene yet will join the draws.
};

[[nodiscard]] Survey TakeSurvey(const VisibleSet& visibleSet);
} // namespace wm
