#pragma once

#include <Wildmere/Graphics/Effects/OverrideStates.h>
#include <Wildmere/Graphics/SceneGraph/Camera.h>
#include <Wildmere/Graphics/SceneGraph/Primitives.h>

namespace wm
{
class Renderer;

/// Draws in the space of the viewport, which runs from (0, 0) at the top left to (1, 1).
class ScreenTarget
{
public:
    ScreenTarget();

    /// Shows a texture upright. `depth` runs from 0, in front of everything, to 1, behind it.
    [[nodiscard]] static TriMeshPtr CreateRectangle(const Float2& topLeft, const Float2& bottomRight,
                                                    float depth = 0.0f,
                                                    std::source_location where = std::source_location::current());
    /// The camera that sees that space. In the world it is (x, -y, -depth).
    [[nodiscard]] const CameraPtr& GetCamera() const noexcept { return mCamera; }
    /// Draws with that camera, and puts the renderer's own back.
    void Draw(Renderer& renderer, const Visual& visual) const;

    /// Fills the viewport with an effect whose vertex shader is Screen.glsl's Cover. The renderer keeps its camera, for
    /// LinearDepth. `states` stand in for its override states; nothing is culled, and by default depth is left alone.
    void Cover(Renderer& renderer, const VisualEffectInstancePtr& effect, const OverrideStates& states = {}) const;

private:
    CameraPtr mCamera;
    GeometryPtr mTriangle;
};
} // namespace wm
