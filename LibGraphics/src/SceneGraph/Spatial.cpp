#include <Wildmere/Graphics/SceneGraph/Spatial.h>

#include "Controllers/ControlledUpdate.h"
#include "Controllers/Deform.h"
#include "SceneGraph/SceneStorage.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>
#include <Wildmere/Graphics/Controllers/Controller.h>

#include <algorithm>

namespace wm
{
// With a shared pointer's 16 bytes of counts, a visual is two cache lines.
static_assert(sizeof(Visual) <= 112);

Spatial::Spatial(std::uint8_t flags) noexcept : mFlags(flags | Moved | Changed) {}

Spatial::~Spatial()
{
    for (const ControllerPtr& controller : GetControllers())
        controller->mObject = nullptr;
}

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

void Spatial::Update(std::optional<double> time)
{
    Spatial& root = SceneStorage::FindRoot(*this);
    if (root.Has(Controlled))
        ControlledUpdate::Run(root, time);
    else
    {
        SceneStorage::Update(root);
        SceneStorage::NotifyMoved(root, time.value_or(0.0));
    }
}

void Spatial::AttachController(ControllerPtr controller)
{
    WM_ASSERT(controller, "a null controller was attached to '{}'", GetName());
    if (controller->mObject == this)
        return;
    controller->CheckObject(*this);
    Controller& attached = *GetExtras().controllers.emplace_back(std::move(controller));
    if (attached.mObject != nullptr)
        attached.mObject->DetachController(attached);
    attached.mObject = this;
    MarkControlled();
}

ControllerPtr Spatial::DetachController(const Controller& controller) noexcept
{
    if (controller.mObject != this)
        return nullptr;
    const auto found = std::ranges::find(mExtras->controllers, &controller, &ControllerPtr::get);
    ControllerPtr detached = std::move(*found);
    mExtras->controllers.erase(found);
    detached->mObject = nullptr;
    if (Deformer::Deforms(*detached))
        Set(Posed, false); // until the next Update, if something else deforms it
    MarkChanged();
    return detached;
}

std::span<const ControllerPtr> Spatial::GetControllers() const noexcept
{
    return mExtras ? mExtras->controllers : std::span<const ControllerPtr>();
}

void Spatial::SetVisibilityMask(std::uint32_t mask)
{
    GetExtras().mask = mask;
    Set(Masked, mask != gAllViews);
    MarkChanged();
}

std::uint32_t Spatial::GetVisibilityMask() const noexcept
{
    return Has(Masked) ? mExtras->mask : gAllViews;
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
    SerializeRarities(archive);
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

void Spatial::SerializeRarities(Archive& archive)
{
    bool any = Has(Masked) || !GetControllers().empty();
    archive(any);
    if (!any)
        return;
    archive(GetExtras().mask);
    if (!archive.IsLoading())
    {
        archive.Owned(mExtras->controllers);
        std::erase(mExtras->controllers, nullptr); // which a purge leaves
        return;
    }
    SetVisibilityMask(mExtras->mask);
    std::vector<ControllerPtr> controllers;
    archive.Owned(controllers);
    for (ControllerPtr& controller : controllers)
    {
        if (controller && controller->mObject != nullptr)
            throw Error("its controller '{}' belongs to another already", controller->GetName());
        if (controller)
            AttachController(std::move(controller));
    }
}

void Spatial::Select(Selection&) const {}

void Spatial::Tend() {}

void Spatial::MarkControlled() noexcept
{
    ControlledUpdate::NoteArrival();
    for (Spatial* spatial = this; spatial != nullptr && !spatial->Has(Controlled); spatial = spatial->mParent)
    {
        spatial->Set(Controlled, true);
        if (spatial->mParent != nullptr)
            SceneStorage::GetArrays(*spatial->mParent).flags[spatial->mIndex] |= ChildFlag::msControlled;
    }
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
