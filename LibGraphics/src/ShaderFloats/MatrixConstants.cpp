#include <Wildmere/Graphics/ShaderFloats/MatrixConstants.h>

#include "SceneGraph/EyeSpace.h"
#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace wm
{
namespace
{
/// As shaders compute it, by way of eye space.
HMatrix GetEyeFromModel(const EyeSpace& space, const Visual& visual) noexcept
{
    return HMatrix::Translation(APoint() - space.eye) * visual.GetWorldTransform().GetMatrix();
}
} // namespace

void PMatrixConstant::Update(const Visual*, const Camera* camera)
{
    Set(camera->GetProjectionMatrix());
}

void VMatrixConstant::Update(const Visual*, const Camera* camera)
{
    Set(camera->GetViewMatrix());
}

void PVMatrixConstant::Update(const Visual*, const Camera* camera)
{
    Set(camera->GetProjectionViewMatrix());
}

void WMatrixConstant::Update(const Visual* visual, const Camera*)
{
    Set(visual->GetWorldTransform().GetMatrix());
}

void VWMatrixConstant::Update(const Visual* visual, const Camera* camera)
{
    const EyeSpace space(*camera);
    Set(space.viewFromEye * GetEyeFromModel(space, *visual));
}

void PVWMatrixConstant::Update(const Visual* visual, const Camera* camera)
{
    const EyeSpace space(*camera);
    Set(space.clipFromEye * GetEyeFromModel(space, *visual));
}

void NormalMatrixConstant::Update(const Visual* visual, const Camera*)
{
    HMatrix inverse = visual->GetWorldTransform().GetInverseMatrix();
    inverse.columns[3] = {0.0f, 0.0f, 0.0f, 1.0f};
    Set(Transpose(inverse));
}
} // namespace wm
