#pragma once

#include "Diagnosis/Examination.h"
#include <Wildmere/Graphics/Renderers/Renderer.h>

namespace wm
{
/// Finds why a visual that is in the visible set does not show, by drawing it with one test after another turned off.
/// The renderer has the view's camera.
class TrialDraws
{
public:
    TrialDraws(const Examination& examination, Renderer& renderer);

    /// Whether it can be drawn, and covers any pixel.
    [[nodiscard]] Finding CheckCoverage();
    /// Whether any of those passes the depth and stencil tests, once those queues of the rest have been drawn.
    [[nodiscard]] Finding CheckTests(const DrawOptions& queues);
    /// Whether it changes them, and to anything but black.
    [[nodiscard]] Finding CheckColor();

    [[nodiscard]] RenderQueue GetQueue() const;

private:
    [[nodiscard]] Finding ExplainNoPixels();
    [[nodiscard]] std::string NameOccluder();
    /// Of the visual, with `states` over its own, after `before` has been drawn with its own.
    std::uint64_t CountPixels(const OverrideStates& states, const VisibleSet* before = nullptr,
                              const DrawOptions& queues = {});
    /// The colours that differ from the background, once the visual has been drawn over that.
    std::vector<Float3> DrawOver(float background);

    const Examination& mExamination;
    Renderer& mRenderer;
    RenderTargetPtr mTarget;
    Culler mCuller;
    VisibleSet mAlone;
    std::uint64_t mCovered = 0;
};
} // namespace wm
