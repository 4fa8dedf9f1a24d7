#pragma once

#include <Wildmere/Core/ObjectSystems/Object.h>
#include <Wildmere/Graphics/SceneGraph/Bound.h>
#include <Wildmere/Graphics/SceneGraph/Transform.h>

#include <any>

namespace wm
{
class Node;
class Spatial;
using SpatialPtr = std::shared_ptr<Spatial>;

enum class CullingMode : std::uint8_t
{
    Dynamic, ///< Drawn when its bound meets the frustum.
    Hidden,  ///< Not drawn, nor is anything below it.
    Shown    ///< Drawn wherever it is, with all that is below it and not hidden.
};

/// A place in the scene graph: a Node or a Visual. Setters mark what changed, and Update visits only that.
class Spatial : public Object
{
    WM_OBJECT(Spatial, Object)
    ~Spatial() override;

    // The local transform, relative to the parent. Setting the rotation or scale of a general one drops its shear.
    void SetTranslate(const APoint& translate) noexcept
    {
        mTranslate = translate.ToFloat3();
        MarkMoved();
    }
    /// `rotate` is a unit quaternion.
    void SetRotate(const HQuaternion& rotate) noexcept
    {
        if (Has(General))
            DropShear();
        mRotate = {rotate.x, rotate.y, rotate.z, rotate.w};
        MarkMoved();
    }
    void SetScale(const Float3& scale) noexcept;
    void SetUniformScale(float scale) noexcept { SetScale({scale, scale, scale}); }
    void SetLocalTransform(const Transform& transform);

    [[nodiscard]] APoint GetTranslate() const noexcept { return APoint(mTranslate); }
    [[nodiscard]] HQuaternion GetRotate() const noexcept { return {mRotate.x, mRotate.y, mRotate.z, mRotate.w}; }
    [[nodiscard]] Float3 GetScale() const noexcept { return mScale; }
    [[nodiscard]] Transform GetLocalTransform() const noexcept;

    /// As of the last Update. With no parent, the world transform is always the local one.
    [[nodiscard]] Transform GetWorldTransform() const noexcept;
    /// Holds everything below, hidden or not.
    [[nodiscard]] Bound GetWorldBound() const noexcept;

    /// Brings world transforms and bounds up to date in the whole tree that this belongs to, on all cores if much has
    /// changed. `time`, in seconds, is handed to Node::OnMoved.
    void Update(double time = 0.0);

    /// Takes effect at the next Update.
    void SetCulling(CullingMode mode) noexcept;
    [[nodiscard]] CullingMode GetCulling() const noexcept { return mCulling; }

    [[nodiscard]] Node* GetParent() const noexcept { return mParent; }

    /// Anything of the caller's. It is neither cloned nor saved.
    void SetUserData(std::any data);
    [[nodiscard]] const std::any& GetUserData() const noexcept;

    void Serialize(Archive& archive) override;

private:
    friend class Node;
    friend class Visual;
    friend class SceneStorage;
    struct Extras;

    enum Flag : std::uint8_t
    {
        IsVisual = 1,
        Moved = 2,       ///< The world transform is stale.
        Changed = 4,     ///< Update must visit it; every ancestor has this flag too.
        General = 8,     ///< Extras holds the local matrix; the rotation and scale are its decomposition.
        Overrides = 16,  ///< A visual with constants of its own, or a node with states or a global effect.
        WantsMoves = 32, ///< A node that gets OnMoved.
        WantsCulls = 64, ///< A node that gets OnCulled.
        OwedMove = 128   ///< Its OnMoved is due.
    };

    explicit Spatial(std::uint8_t flags) noexcept;

    [[nodiscard]] bool Has(Flag flag) const noexcept { return (mFlags & flag) != 0; }
    void MarkMoved() noexcept
    {
        mFlags |= Moved;
        if (!Has(Changed))
            MarkChanged();
    }
    void MarkChanged() noexcept;
    void DropShear() noexcept;
    Extras& GetExtras();

    // The world transform and bound are in the parent's arrays, where Update and the culler read them in order.
    Node* mParent = nullptr;
    std::uint32_t mIndex = 0; ///< Among the parent's children.
    std::uint8_t mFlags;
    CullingMode mCulling = CullingMode::Dynamic;
    bool mCastsShadows = true; ///< A visual's; here it takes no room.
    Float3 mScale{1.0f, 1.0f, 1.0f};
    Float3 mTranslate;
    Float4 mRotate{0.0f, 0.0f, 0.0f, 1.0f}; ///< Last, so that the two before it can be loaded as four floats each.
    std::unique_ptr<Extras> mExtras;        ///< What few spatials have.
};
} // namespace wm
