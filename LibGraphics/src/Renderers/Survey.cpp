#include "Renderers/Survey.h"

#include <Wildmere/Graphics/SceneGraph/VisibleSet.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

#include <algorithm>
#include <utility>

namespace wm
{
void Survey::AddReads(const fx::EffectDescription& effect, const VisualPass& pass) noexcept
{
    for (const std::uint32_t sampler : effect.programs[pass.program].samplers)
    {
        readsColor = readsColor || effect.samplers[sampler].semantic == "SceneColor";
        readsDepth = readsDepth || effect.samplers[sampler].semantic == "SceneDepth";
    }
}

Survey TakeSurvey(const VisibleSet& visibleSet)
{
    Survey survey;
    const VisualEffectInstance* last = nullptr;
    for (const Visual* visual : visibleSet.GetVisuals())
    {
        const VisualEffectInstance* instance = visual->GetEffectInstance().get();
        if (std::exchange(last, instance) == instance || instance == nullptr || !instance->GetEffect())
            continue;
        RenderQueue queue = RenderQueue::Opaque;
        for (const VisualPass& pass : instance->GetTechnique().passes)
        {
            queue = std::max(queue, pass.queue);
            survey.Add(queue);
            if (queue == RenderQueue::Refractive || queue == RenderQueue::Blended)
                survey.AddReads(instance->GetEffect()->GetDescription(), pass);
        }
    }
    for (const VisibleSet::Scope& scope : visibleSet.GetScopes())
    {
        if (scope.states.alpha && scope.states.alpha->blend)
            survey.Add(RenderQueue::Blended);
    }
    return survey;
}
} // namespace wm
