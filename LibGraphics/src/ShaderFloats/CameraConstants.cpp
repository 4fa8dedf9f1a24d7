#include <Wildmere/Graphics/ShaderFloats/CameraConstants.h>

#include "SceneGraph/EyeSpace.h"
#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace wm
{
void CameraWorldPositionConstant::Update(const Visual*, const Camera* camera)
{
    Set(EyeSpace(*camera).eye);
}

void CameraWorldDVectorConstant::Update(const Visual*, const Camera* camera)
{
    Set(EyeSpace(*camera).direction);
}

void CameraModelPositionConstant::Update(const Visual* visual, const Camera* camera)
{
    Set(visual->GetWorldTransform().GetInverseMatrix() * EyeSpace(*camera).eye);
}

void CameraModelDVectorConstant::Update(const Visual* visual, const Camera* camera)
{
    Set(Normalize(visual->GetWorldTransform().GetInverseMatrix() * EyeSpace(*camera).direction));
}
} // namespace wm
