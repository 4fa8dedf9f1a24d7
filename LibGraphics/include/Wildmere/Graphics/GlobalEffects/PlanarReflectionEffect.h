#pragma once

#include <Wildmere/Graphics/Effects/GlobalEffect.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace wm
{
class PlanarWork;

/// Flat mirrors, which show all that the visible set was culled from. One mirror seen in another is drawn plain.
class PlanarReflectionEffect : public GlobalEffect
{
    WM_OBJECT(PlanarReflectionEffect, GlobalEffect)

    struct Plane
    {
        VisualPtr visual;         ///< A flat mesh, in the visible set or not. Its first triangle gives the plane.
        float reflectance = 0.5f; ///< The rest is the visual's own look.

        void Fields(auto& visit) { visit(visual, reflectance); }
    };

    explicit PlanarReflectionEffect(std::vector<Plane> list = {});
    ~PlanarReflectionEffect() override;

    /// Throws Error if the target has no stencil buffer. Where the planes are, the stencil is 0 before and after.
    void Draw(Renderer& renderer, const VisibleSet& visibleSet, const DrawOptions& options) override;
    void Serialize(Archive& archive) override;

    std::vector<Plane> planes;

private:
    void DrawMirror(Renderer& renderer, const VisibleSet& visibleSet, const Plane& plane);

    std::unique_ptr<PlanarWork> mWork;
};
} // namespace wm
