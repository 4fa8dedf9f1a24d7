#include <Wildmere/Graphics/Controllers/SkinController.h>

#include "SceneGraph/SceneStorage.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
Skin::Skin(std::vector<HMatrix> inverseBinds) : mInverseBinds(std::move(inverseBinds))
{
    Prepare();
}

Skin::Skin(const Spatial& mesh, std::span<const SpatialPtr> joints)
{
    for (const SpatialPtr& joint : joints)
    {
        WM_ASSERT(joint, "a skin's joint is null");
        const std::optional<AffineRows> fromWorld = SceneStorage::ComputeRelative(*joint).Invert();
        if (!fromWorld)
            throw Error("the joint '{}' is flattened, so nothing can be bound to it", joint->GetName());
        mInverseBinds.push_back((*fromWorld * SceneStorage::ComputeRelative(mesh)).ToMatrix());
    }
    Prepare();
}

void Skin::Serialize(Archive& archive)
{
    Object::Serialize(archive);
    archive(mInverseBinds);
    if (archive.IsLoading())
        Prepare();
}

void Skin::Prepare()
{
    mRows.resize(mInverseBinds.size());
    std::ranges::transform(mInverseBinds, mRows.begin(), [](const HMatrix& matrix) { return Transpose(matrix); });
}

SkinController::SkinController(SkinPtr skin, std::span<const SpatialPtr> joints)
    : mSkin(std::move(skin)), mJoints(joints.begin(), joints.end())
{
    WM_ASSERT(mSkin, "a SkinController needs a skin");
    if (joints.empty())
        throw Error("the skin '{}' has no joints", mSkin->GetName());
    NoteJoints();
}

void SkinController::Update(double) {}

void SkinController::Serialize(Archive& archive)
{
    Controller::Serialize(archive);
    archive(mSkin, mJoints);
    if (archive.IsLoading() && mSkin)
        NoteJoints();
}

void SkinController::CheckObject(const Spatial& object) const
{
    if (!SceneStorage::IsVisual(object) || object.FindController<SkinController>())
        throw Error("a SkinController needs a visual that has none yet, which '{}' is not", object.GetName());
}

void SkinController::NoteJoints()
{
    if (mJoints.size() != mSkin->GetInverseBinds().size())
        throw Error("the skin '{}' has {} joints, and was given {}", mSkin->GetName(), mSkin->GetInverseBinds().size(),
                    mJoints.size());
    for (const std::weak_ptr<Spatial>& joint : mJoints)
        mAddresses.push_back(joint.lock().get());
}
} // namespace wm
