#pragma once

#include <Wildmere/Graphics/SceneGraph/Camera.h>
#include <Wildmere/Graphics/ShaderFloats/StockConstant.h>

namespace wm
{
/// The base of the constants that read a camera other than the one that draws.
class ProjectorConstant : public StockConstant
{
    WM_OBJECT(ProjectorConstant, StockConstant)
    [[nodiscard]] const CameraPtr& GetProjector() const noexcept { return mProjector; }
    void Serialize(Archive& archive) override;

protected:
    ProjectorConstant(Frequency frequency, CameraPtr projector);

private:
    CameraPtr mProjector;
};

/// Takes the visual's model space to the projector's.
class ProjectorMatrixConstant final : public ProjectorConstant
{
    WM_OBJECT(ProjectorMatrixConstant, ProjectorConstant)

    enum class Space : std::uint8_t
    {
        Clip,
        Texture ///< After division by w, x and y run from 0 to 1 from the top left, and z is the stored depth.
    };

    explicit ProjectorMatrixConstant(CameraPtr projector = Make<Camera>(), Space space = Space::Texture)
        : ProjectorConstant(Frequency::PerVisual, std::move(projector)), mSpace(space)
    {
    }
    void Update(const Visual* visual, const Camera* camera) override;
    void Serialize(Archive& archive) override;

private:
    Space mSpace;
};

class ProjectorWorldPositionConstant final : public ProjectorConstant
{
    WM_OBJECT(ProjectorWorldPositionConstant, ProjectorConstant)
    explicit ProjectorWorldPositionConstant(CameraPtr projector = Make<Camera>())
        : ProjectorConstant(Frequency::PerView, std::move(projector))
    {
    }
    void Update(const Visual* visual, const Camera* camera) override;
};
} // namespace wm
