#include <Wildmere/Graphics/Diagnosis/Diagnose.h>

#include "Diagnosis/TrialDraws.h"
#include "GlobalEffects/Borrowing.h"
#include "SceneGraph/Describe.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/GlobalEffects/ForwardPipeline.h>

#include <algorithm>

namespace wm
{
namespace
{
/// Has a pipeline like the view's set up its lights, shadows and environment, and makes the check among them.
Finding CheckColorInPipeline(TrialDraws& trials, Renderer& renderer, const Spatial& scene, const ForwardPipeline& view)
{
    ForwardPipeline pipeline(view.settings);
    pipeline.culling = view.culling;
    pipeline.settings.fog = {};
    pipeline.settings.radianceEffects.clear();
    pipeline.settings.displayEffects.clear();
    Finding finding;
    pipeline.afterStage = [&](ForwardStage stage, Renderer&) {
        if (stage == ForwardStage::Background)
            finding = trials.CheckColor();
    };
    const Viewport size = renderer.GetViewport();
    DrawTo(renderer, Make<RenderTarget>(RenderTargetOptions{.width = size.width, .height = size.height}),
           [&] { pipeline.Draw(renderer, scene, CameraPtr(renderer.GetCamera())); });
    return finding;
}

Finding Examine(const Visual& visual, Renderer& renderer, const Spatial& scene, const CullOptions& culling,
                const ForwardPipeline* pipeline)
{
    if (Finding finding = FindOwnFault(visual, scene))
        return finding;
    Culler culler;
    const Camera& camera = *renderer.GetCamera();
    const Examination examination{visual, scene, camera, culling, culler.ComputeVisibleSet(scene, camera, culling)};
    if (std::ranges::count(examination.view.GetVisuals(), &visual) == 0)
        return ExplainCull(examination);
    if (renderer.GetViewport().width == 0 || renderer.GetViewport().height == 0)
        return Blame(Invisibility::SmallerThanAPixel, "is drawn to a viewport that has no pixel");

    TrialDraws trials(examination, renderer);
    if (Finding finding = trials.CheckCoverage())
        return finding;
    // A pipeline draws overlays on an empty depth buffer.
    const bool isAlone = pipeline != nullptr && trials.GetQueue() == RenderQueue::Overlay;
    if (Finding finding = trials.CheckTests({isAlone ? RenderQueue::Overlay : RenderQueue::Opaque, trials.GetQueue()}))
        return finding;
    return pipeline != nullptr ? CheckColorInPipeline(trials, renderer, scene, *pipeline) : trials.CheckColor();
}

Diagnosis Conclude(const Visual& visual, Renderer& renderer, const Spatial& scene, const CameraPtr& camera,
                   const CullOptions& culling, const ForwardPipeline* pipeline)
{
    WM_ASSERT(camera, "a diagnosis was given no camera");
    const auto borrowed = BorrowCamera(renderer, camera);
    Finding finding;
    try
    {
        finding = Examine(visual, renderer, scene, culling, pipeline);
    }
    catch (const Error& error)
    {
        finding = Blame(Invisibility::CannotBeDrawn, "is in a scene that cannot be drawn: {}", error.what());
    }
    const Diagnosis found = finding.value_or(Diagnosis{Invisibility::Visible, "is visible"});
    return {found.cause, Format("{} {}", Describe(visual), found.text)};
}
} // namespace

Diagnosis Diagnose(const Visual& visual, Renderer& renderer, const Spatial& scene, const CameraPtr& camera,
                   const CullOptions& culling)
{
    return Conclude(visual, renderer, scene, camera, culling, nullptr);
}

Diagnosis Diagnose(const Visual& visual, Renderer& renderer, const Spatial& scene, const CameraPtr& camera,
                   const ForwardPipeline& pipeline)
{
    return Conclude(visual, renderer, scene, camera, pipeline.culling, &pipeline);
}

std::optional<VertexSemantic> FindMissingAttribute(const Visual& visual, const VisualEffect& effect,
                                                   const VisualTechnique& technique)
{
    if (!visual.GetGeometry())
        return std::nullopt;
    for (const VisualPass& pass : technique.passes)
    {
        for (const fx::VertexInput& input : effect.GetDescription().programs[pass.program].inputs)
        {
            if (!input.optional && !visual.GetGeometry()->FindVertexBuffer(input.semantic))
                return input.semantic;
        }
    }
    return std::nullopt;
}
} // namespace wm
