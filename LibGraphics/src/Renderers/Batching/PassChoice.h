#pragma once

#include "Renderers/Batching/DrawView.h"

#include <Wildmere/Graphics/Effects/VisualEffect.h>

namespace wm
{
/// How one draw makes one pass.
struct PassChoice
{
    std::uint32_t program = 0;
    RenderQueue queue = RenderQueue::Opaque;
    RenderStates states;
};

/// Nothing if the draw's queues or mode leave the pass out. `inherited` are the states of the nodes above the visual.
[[nodiscard]] std::optional<PassChoice> ChoosePass(const VisualTechnique& technique, std::size_t place,
                                                   const OverrideStates& inherited, const DrawView& view) noexcept;
} // namespace wm
