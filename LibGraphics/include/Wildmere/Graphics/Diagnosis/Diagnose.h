#pragma once

#include <Wildmere/Graphics/Effects/VisualEffect.h>
#include <Wildmere/Graphics/SceneGraph/Camera.h>
#include <Wildmere/Graphics/SceneGraph/Culler.h>

namespace wm
{
class ForwardPipeline;
class Renderer;

/// Why a visual is missing from a view, or black in it.
enum class Invisibility : std::uint8_t
{
    Visible,
    NotInScene,
    NotUpdated, ///< Or its bound does not hold its vertices.
    Hidden,
    Masked,
    OutsideFrustum, ///< Or behind one of the view's own clip planes.
    SwitchedOff,    ///< By a SwitchNode or a DlodNode.
    BehindPortal,
    Empty,
    NotANumber,
    ZeroScale,
    MissingAttribute,
    CannotBeDrawn, ///< Any other Error of its draw.
    FacingAway,
    SmallerThanAPixel,
    FailsDepthTest,
    FailsStencilTest,
    Transparent,
    Unlit,
    Black ///< Whatever the light.
};

struct Diagnosis
{
    Invisibility cause = Invisibility::Visible;
    std::string text; ///< Names the visual, the cause and the likely cure.
};

/// Says why `visual` does not show when `scene` is drawn to the renderer's viewport: the first cause that it finds. It
/// draws to targets of its own and waits for them, which ends the frame and may compile shaders; so call it to find a
/// fault, and not in every frame. Global effects above the visual and full-screen effects are not allowed for.
[[nodiscard]] Diagnosis Diagnose(const Visual& visual, Renderer& renderer, const Spatial& scene,
                                 const CameraPtr& camera, const CullOptions& culling = {});
/// For a scene that is drawn through a pipeline, with its environment and shadows.
[[nodiscard]] Diagnosis Diagnose(const Visual& visual, Renderer& renderer, const Spatial& scene,
                                 const CameraPtr& camera, const ForwardPipeline& pipeline);

/// An attribute that one of the effect's techniques needs and the visual's geometry lacks, so that a draw would fail.
[[nodiscard]] std::optional<VertexSemantic> FindMissingAttribute(const Visual& visual, const VisualEffect& effect,
                                                                 const VisualTechnique& technique);
} // namespace wm
