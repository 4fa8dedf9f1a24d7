#include "SceneGraph/EyeSpace.h"

#include <algorithm>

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

bool EyeSpace::Sees(const Bound& fromEye) const noexcept
{
    const auto [x, y, z, w] = Transpose(clipFromEye).columns;
    return std::ranges::all_of(std::array{w + x, w - x, w + y, w - y, w - z, z}, [&](const Float4& row) {
        return Normalize(HPlane{row.x, row.y, row.z, row.w}).DistanceTo(fromEye.GetCenter()) >= -fromEye.GetRadius();
    });
}
} // namespace wm
