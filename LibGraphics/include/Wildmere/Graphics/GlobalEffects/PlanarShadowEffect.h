#pragma once

#include <Wildmere/Graphics/Effects/GlobalEffect.h>
#include <Wildmere/Graphics/SceneGraph/Light.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace wm
{
class PlanarWork;

/// Hard shadows on flat surfaces, with no shadow map: all that the visible set was culled from is flattened onto them.
class PlanarShadowEffect : public GlobalEffect
{
    WM_OBJECT(PlanarShadowEffect, GlobalEffect)

    struct Plane
    {
        VisualPtr visual; ///< A flat mesh, in the visible set or not. Its first triangle gives the plane.
        LightPtr light;   ///< Directional, or else shining all round from its position.
        Float4 color{0.0f, 0.0f, 0.0f, 0.5f}; ///< Blended over the shadow once, however many casters overlap.

        void Fields(auto& visit) { visit(visual, light, color); }
    };

    explicit PlanarShadowEffect(std::vector<Plane> list = {});
    ~PlanarShadowEffect() override;

    /// Throws Error if the target has no stencil buffer. Where the planes are, the stencil is 0 before and after.
    void Draw(Renderer& renderer, const VisibleSet& visibleSet, const DrawOptions& options) override;
    void Serialize(Archive& archive) override;

    std::vector<Plane> planes;

private:
    void DrawShadow(Renderer& renderer, const VisibleSet& visibleSet, const Plane& plane);

    std::unique_ptr<PlanarWork> mWork;
};
} // namespace wm
