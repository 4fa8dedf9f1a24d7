#include <Wildmere/Graphics/SceneGraph/Transform.h>

#include "SceneGraph/AffineRows.h"
#include <Wildmere/Core/ObjectSystems/Archive.h>

namespace wm
{
namespace
{
std::array<AVector, 3> GetAxes(const HMatrix& matrix) noexcept
{
    return {matrix * AVector(1, 0, 0), matrix * AVector(0, 1, 0), matrix * AVector(0, 0, 1)};
}
} // namespace

Transform::Transform(const APoint& translate, const HQuaternion& rotate, const Float3& scale) noexcept
    : mMatrix(AffineRows::Compose(translate.ToFloat3(), {rotate.x, rotate.y, rotate.z, rotate.w}, scale).ToMatrix()),
      mRotate(rotate),
      mScale(scale)
{
}

void Transform::SetTranslate(const APoint& translate) noexcept
{
    mMatrix.columns[3] = {translate.x, translate.y, translate.z, 1.0f};
    mInverse.reset();
}

void Transform::SetRotate(const HQuaternion& rotate) noexcept
{
    *this = Transform(GetTranslate(), rotate, GetScale());
}

void Transform::SetScale(const Float3& scale) noexcept
{
    *this = Transform(GetTranslate(), GetRotate(), scale);
}

HQuaternion Transform::GetRotate() const noexcept
{
    if (!mGeneral)
        return mRotate;
    // The z axis is kept, and y as nearly as it can be. The others stand in for an axis that is scaled to nothing.
    const auto [x, y, z] = GetAxes(mMatrix);
    const AVector back = z == AVector() ? Cross(x, y) : z;
    return HQuaternion::LookAlong(-back, y == AVector() ? Cross(back, x) : y);
}

Float3 Transform::GetScale() const noexcept
{
    if (!mGeneral)
        return mScale;
    const auto [x, y, z] = GetAxes(mMatrix);
    return {Dot(x, Cross(y, z)) < 0.0f ? -Length(x) : Length(x), Length(y), Length(z)};
}

const HMatrix& Transform::GetInverseMatrix() const noexcept
{
    if (!mInverse)
        mInverse = Inverse(mMatrix).value_or(HMatrix::Scale({}));
    return *mInverse;
}

void Transform::Serialize(Archive& archive)
{
    APoint translate = GetTranslate();
    archive(mGeneral);
    if (mGeneral)
        archive(mMatrix);
    else
        archive(translate, mRotate, mScale);
    if (archive.IsLoading())
        *this = mGeneral ? Transform(mMatrix) : Transform(translate, mRotate, mScale);
}

Transform operator*(const Transform& a, const Transform& b) noexcept
{
    if (!a.IsGeneral() && !b.IsGeneral())
    {
        if (const Float3 scale = a.GetScale(); scale.x == scale.y && scale.x == scale.z)
            return {a * b.GetTranslate(), a.GetRotate() * b.GetRotate(), b.GetScale() * scale.x};
    }
    return Transform(a.GetMatrix() * b.GetMatrix());
}
} // namespace wm
