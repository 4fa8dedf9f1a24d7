#pragma once

#include <Wildmere/Graphics/GlobalEffects/ForwardSettings.h>
#include <Wildmere/Graphics/SceneGraph/Camera.h>
#include <Wildmere/Graphics/SceneGraph/Culler.h>

namespace wm
{
class ForwardView;

/// What a ForwardPipeline has just drawn.
enum class ForwardStage : std::uint8_t
{
    Background, ///< The first three are in radiance, with the scene's depth buffer.
    Opaque,
    Blended,
    Overlay ///< In the caller's target, after tone mapping, with an empty depth buffer.
};

/// Draws one view of a scene with shadows, image lighting and a chain of full-screen effects. Keep one for each view:
/// it holds targets of that view's size.
class ForwardPipeline
{
public:
    explicit ForwardPipeline(ForwardSettings initial = {});
    ForwardPipeline(ForwardPipeline&& other) noexcept;
    ForwardPipeline& operator=(ForwardPipeline&& other) noexcept;
    ~ForwardPipeline();

    /// Culls `scene`, as of its last Update, and fills the renderer's viewport of its current target. The renderer's
    /// lights shine too, and its settings are left as they were. Throws Error for a setting that is out of range.
    void Draw(Renderer& renderer, const Spatial& scene, const CameraPtr& camera);

    /// What the last Draw's camera saw.
    [[nodiscard]] const VisibleSet& GetVisibleSet() const noexcept;

    ForwardSettings settings;
    CullOptions culling;
    /// Called after each stage, to draw more with the same camera, lights and shadows.
    std::function<void(ForwardStage stage, Renderer& renderer)> afterStage;

private:
    std::unique_ptr<ForwardView> mView;
};
} // namespace wm
