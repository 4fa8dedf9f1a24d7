#include "Renderers/Batching/PassChoice.h"

namespace wm
{
namespace
{
/// The colours add up, and the first attachment's alpha is left with what shows through.
constexpr AlphaState gWeightedBlending{.blend = true,
                                       .color = {BlendFactor::One, BlendFactor::One},
                                       .alpha = {BlendFactor::Zero, BlendFactor::OneMinusSourceAlpha}};

/// Whether the blending is still what the weighted program stands for.
bool IsWeighable(const VisualPass& pass, const PassChoice& choice) noexcept
{
    const AlphaState& alpha = choice.states.alpha;
    return pass.weightedProgram && choice.queue == RenderQueue::Blended && alpha.blend &&
           alpha.color == pass.states.alpha.color && alpha.color.target == BlendFactor::OneMinusSourceAlpha &&
           alpha.write == AlphaState().write;
}
} // namespace

std::optional<PassChoice> ChoosePass(const VisualTechnique& technique, std::size_t place,
                                     const OverrideStates& inherited, const DrawView& view) noexcept
{
    // A pass is never drawn before an earlier one of its technique.
    const std::span soFar = std::span(technique.passes).first(place + 1);
    const VisualPass& pass = soFar.back();
    PassChoice choice{pass.program, std::ranges::max_element(soFar, {}, &VisualPass::queue)->queue,
                      inherited.ApplyTo(pass.states)};
    if (inherited.alpha && inherited.alpha->blend)
        choice.queue = std::max(choice.queue, RenderQueue::Blended);
    if (choice.queue < view.options.firstQueue || choice.queue > view.options.lastQueue)
        return std::nullopt;

    switch (view.options.mode)
    {
    case DrawMode::Color: break;
    case DrawMode::Depth:
    case DrawMode::Shadow:
        if (place > 0 || choice.queue != RenderQueue::Opaque || !choice.states.depth.write)
            return std::nullopt;
        choice.program = technique.depthProgram;
        choice.states = {.cull = choice.states.cull, .offset = choice.states.offset, .wire = choice.states.wire};
        break;
    case DrawMode::Weighted:
        if (!IsWeighable(pass, choice))
            return std::nullopt;
        choice.program = pass.weightedProgram.value_or(0);
        choice.states.alpha = gWeightedBlending;
        choice.states.depth.write = false;
        break;
    case DrawMode::Unweighted:
        if (IsWeighable(pass, choice))
            return std::nullopt;
    }
    choice.states = view.overrides.ApplyTo(choice.states);
    return choice;
}
} // namespace wm
