#pragma once

#include <Wildmere/Graphics/Controllers/Controller.h>

namespace wm
{
struct JointBounds;

/// How a mesh lay among its joints when it was bound to them. The visuals that have that mesh share it.
class Skin final : public Object
{
    WM_OBJECT(Skin, Object)
    Skin() = default;
    /// For each joint, from the mesh's space to that joint's.
    explicit Skin(std::vector<HMatrix> inverseBinds);
    /// As their transforms place them now. Throws Error if a joint is flattened.
    Skin(const Spatial& mesh, std::span<const SpatialPtr> joints);

    [[nodiscard]] std::span<const HMatrix> GetInverseBinds() const noexcept { return mInverseBinds; }

    void Serialize(Archive& archive) override;

private:
    friend class Deformer;

    void Prepare();

    std::vector<HMatrix> mInverseBinds;
    std::vector<HMatrix> mRows; ///< Their transposes.
};

using SkinPtr = std::shared_ptr<const Skin>;

/// Moves its visual's vertices with joints, on the GPU. The mesh's JOINTS0, of unsigned integers, names up to four of
/// them for each vertex. WEIGHTS0 count as shares of their sum, and with none a vertex follows the first joint. Update
/// throws Error for a mesh that lacks these, or names a joint that there is not.
class SkinController final : public Controller
{
    WM_OBJECT(SkinController, Controller)
    SkinController() = default;
    /// It does not own the joints, and one that has died stays where it was bound. Throws Error unless there is one for
    /// each of the skin's.
    SkinController(SkinPtr skin, std::span<const SpatialPtr> joints);

    /// Does nothing: each Spatial::Update poses the visual, with a time or without.
    void Update(double time) override;

    [[nodiscard]] const SkinPtr& GetSkin() const noexcept { return mSkin; }
    /// Null if it has died.
    [[nodiscard]] SpatialPtr GetJoint(std::size_t index) const { return mJoints.at(index).lock(); }

    void Serialize(Archive& archive) override;

private:
    friend class Deformer;

    void CheckObject(const Spatial& object) const override;
    void NoteJoints();

    SkinPtr mSkin;
    std::vector<std::weak_ptr<Spatial>> mJoints;
    std::vector<const Spatial*> mAddresses; ///< Of those, to spare locking each in every frame.
    std::shared_ptr<const JointBounds> mBounds;
};
} // namespace wm
