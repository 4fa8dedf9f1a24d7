#include "SceneGraph/EyeSpace.h"

namespace wm
{
EyeSpace::EyeSpace(const Camera& camera) noexcept : eye(camera.GetPosition()), direction(camera.GetDirection())
{
    viewFromEye = HMatrix::Rotation(Conjugate(camera.GetOrientation()));
    if (const HMatrix& preView = camera.GetPreViewMatrix(); preView != HMatrix())
    {
        if (const std::optional<HMatrix> inverse = Inverse(preView))
        {
            eye = *inverse * eye;
            direction = Normalize(*inverse * direction);
            mirrored = Determinant(preView) < 0.0f;
        }
        viewFromEye = viewFromEye * (HMatrix::Translation(APoint() - camera.GetPosition()) * preView *
                                     HMatrix::Translation(eye - APoint()));
    }
    clipFromEye = camera.GetProjectionMatrix() * viewFromEye;

    const HMatrix& post = camera.GetPostProjectionMatrix();
    mirrored = mirrored != (post(0, 0) * post(1, 1) < post(0, 1) * post(1, 0));
}
} // namespace wm
