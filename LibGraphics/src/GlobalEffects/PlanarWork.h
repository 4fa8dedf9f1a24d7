#pragma once

#include "Renderers/Batching/DrawView.h"

#include <Wildmere/Graphics/GlobalEffects/ScreenTarget.h>
#include <Wildmere/Graphics/Renderers/Renderer.h>
#include <Wildmere/Graphics/SceneGraph/Culler.h>

namespace wm
{
/// What the two planar effects do alike, and keep from frame to frame.
class PlanarWork
{
public:
    explicit PlanarWork(VisualEffectInstancePtr coverEffect) : cover(std::move(coverEffect)) {}

    /// Copies the set to `scene`. Throws Error if the renderer has no camera or no stencil buffer.
    void Begin(const Renderer& renderer, const VisibleSet& visibleSet, std::string_view effectName);
    /// Draws the chosen queues of `scene`. The planes belong to the opaque one, and come at its end.
    void Draw(Renderer& renderer, const DrawOptions& options, const auto& drawPlanes) const
    {
        DrawOptions rest = options;
        if (options.firstQueue == RenderQueue::Opaque && options.mode != DrawMode::Weighted)
        {
            renderer.Draw(scene, {RenderQueue::Opaque, RenderQueue::Opaque, options.mode});
            drawPlanes();
            rest.firstQueue = RenderQueue::Refractive;
        }
        if (rest.firstQueue <= rest.lastQueue)
            renderer.Draw(scene, rest);
    }
    /// It is not inside another planar effect's mirror.
    [[nodiscard]] static bool IsStencilFree(const Renderer& renderer) noexcept;
    /// A set of just `visual`, with the scene's lights; empty if it is hidden or out of view. It lasts until the next
    /// call.
    [[nodiscard]] const VisibleSet& Isolate(const Renderer& renderer, const VisualPtr& visual);
    /// Sets the stencil to 1, and writes depth, where `plane` is seen.
    static void Mark(Renderer& renderer, const VisibleSet& plane);
    /// What `camera` sees of all that `visibleSet` came from.
    [[nodiscard]] VisibleSet& LookAgain(const VisibleSet& visibleSet);

    /// In the world. Nothing if the visual is flattened to a line.
    [[nodiscard]] static std::optional<HPlane> FindPlane(const Visual& visual);
    /// Passes where the stencil is `reference`.
    [[nodiscard]] static StencilState Where(std::uint8_t reference, StencilOperation onPass) noexcept;

    VisibleSet scene;
    CameraPtr camera = Make<Camera>();
    ScreenTarget screen;
    VisualEffectInstancePtr cover;

private:
    Culler mPlaneCuller;
    Culler mSceneCuller;
    VisibleSet mUnculled;
};
} // namespace wm
