#include <Wildmere/Graphics/ShaderFloats/ProjectorConstants.h>

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace wm
{
ProjectorConstant::ProjectorConstant(Frequency frequency, CameraPtr projector)
    : StockConstant(frequency, std::span<const float>()), mProjector(std::move(projector))
{
    WM_ASSERT(mProjector, "a projector constant needs a camera");
}

void ProjectorConstant::Serialize(Archive& archive)
{
    StockConstant::Serialize(archive);
    archive(mProjector);
    archive.Require(mProjector, "camera");
}

void ProjectorMatrixConstant::Update(const Visual* visual, const Camera*)
{
    const HMatrix clipFromModel = GetProjector()->GetProjectionViewMatrix() * visual->GetWorldTransform().GetMatrix();
    const HMatrix textureFromClip = HMatrix::Translation({0.5f, 0.5f, 0.0f}) * HMatrix::Scale({0.5f, -0.5f, 1.0f});
    Set(mSpace == Space::Texture ? textureFromClip * clipFromModel : clipFromModel);
}

void ProjectorMatrixConstant::Serialize(Archive& archive)
{
    ProjectorConstant::Serialize(archive);
    archive(mSpace);
    if (archive.IsLoading() && mSpace > Space::Texture)
        throw Error("a projector constant has the unknown space {}", mSpace);
}

void ProjectorWorldPositionConstant::Update(const Visual*, const Camera*)
{
    Set(GetProjector()->GetPosition());
}
} // namespace wm
