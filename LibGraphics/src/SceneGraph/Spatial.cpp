#include <Wildmere/Graphics/SceneGraph/Spatial.h>

#include "SceneGraph/SceneStorage.h"
#include <Wildmere/Core/ObjectSystems/Archive.h>

namespace wm
{
// With a shared pointer's 16 bytes of counts, a visual is two cache lines.
static_assert(sizeof(Visual) <= 112);

Spatial::Spatial(std::uint8_t flags) noexcept : mFlags(flags | Moved | Changed) {}

Spatial::~Spatial() = default;

void Spatial::SetScale(const Float3& scale) noexcept
{
    DropShear();
    mScale = scale;
    MarkMoved();
}

void Spatial::SetLocalTransform(const Transform& transform)
{
    if (transform.IsGeneral())
    {
        GetExtras().general = transform.GetMatrix();
        mFlags |= General;
    }
    else
        DropShear();
    const HQuaternion rotate = transform.GetRotate();
    mRotate = {rotate.x, rotate.y, rotate.z, rotate.w};
    mScale = transform.GetScale();
    SetTranslate(transform.GetTranslate());
}

Transform Spatial::GetLocalTransform() const noexcept
{
    if (!Has(General))
        return {GetTranslate(), GetRotate(), mScale};
    Transform general(mExtras->general);
    general.SetTranslate(GetTranslate());
    return general;
}

Transform Spatial::GetWorldTransform() const noexcept
{
    return mParent != nullptr ? Transform(SceneStorage::GetWorld(*this).ToMatrix()) : GetLocalTransform();
}

Bound Spatial::GetWorldBound() const noexcept
{
    if (!Has(IsVisual))
        return static_cast<const Node*>(this)->mWorldBound;
    if (mParent == nullptr)
        return static_cast<const Visual*>(this)->GetModelBound().TransformBy(GetLocalTransform().GetMatrix());
    const Float4 sphere = SceneStorage::GetArrays(*mParent).GetSphere(mIndex);
    return {{sphere.x, sphere.y, sphere.z}, sphere.w};
}

void Spatial::Update(double time)
{
    Spatial* root = this;
    while (root->mParent != nullptr)
        root = root->mParent;
    SceneStorage::Update(*root, time);
}

void Spatial::SetCulling(CullingMode mode) noexcept
{
    if (mode != mCulling)
        MarkChanged();
    mCulling = mode;
}

void Spatial::SetUserData(std::any data)
{
    GetExtras().userData = std::move(data);
}

const std::any& Spatial::GetUserData() const noexcept
{
    static const std::any nothing;
    return mExtras ? mExtras->userData : nothing;
}

void Spatial::Serialize(Archive& archive)
{
    Object::Serialize(archive);
    std::optional<HMatrix> general;
    if (Has(General))
        general = mExtras->general;
    archive(mTranslate, mRotate, mScale, general, mCulling);
    if (!archive.IsLoading())
        return;
    if (mCulling > CullingMode::Shown)
        throw Error("a spatial has the unknown culling mode {}", mCulling);
    DropShear();
    if (general)
    {
        GetExtras().general = *general;
        mFlags |= General;
    }
    MarkMoved();
}

void Spatial::MarkChanged() noexcept
{
    for (Spatial* spatial = this; spatial != nullptr && !spatial->Has(Changed); spatial = spatial->mParent)
    {
        spatial->mFlags |= Changed;
        if (spatial->mParent != nullptr && !spatial->mParent->Has(Moved)) // which has all its children visited
            SceneStorage::GetArrays(*spatial->mParent).flags[spatial->mIndex] |= ChildFlag::msChanged;
    }
}

void Spatial::DropShear() noexcept
{
    mFlags &= static_cast<std::uint8_t>(~General);
}

Spatial::Extras& Spatial::GetExtras()
{
    if (!mExtras)
        mExtras = std::make_unique<Extras>();
    return *mExtras;
}
} // namespace wm
