#pragma once

#include <Wildmere/Core/ObjectSystems/Object.h>
#include <Wildmere/Graphics/SceneGraph/Bound.h>
#include <Wildmere/Graphics/SceneGraph/Transform.h>

#include <any>

namespace wm
{
class Controller;
class Node;
class Selection;
class Spatial;
using ControllerPtr = std::shared_ptr<Controller>;
using SpatialPtr = std::shared_ptr<Spatial>;

inline constexpr std::uint32_t gAllViews = UINT32_MAX;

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

    /// Brings world transforms, poses and bounds up to date in the whole tree that this belongs to, on all cores if
    /// much has changed. Given a time, in seconds, it first runs the controllers: parents before children, and each
    /// spatial's in the order of their attachment.
    void Update(std::optional<double> time = {});

    /// Takes it from any other spatial. A clone gets a copy.
    void AttachController(ControllerPtr controller);
    /// Returns it, or null if it is not this one's.
    ControllerPtr DetachController(const Controller& controller) noexcept;
    [[nodiscard]] std::span<const ControllerPtr> GetControllers() const noexcept;
    /// The first that is a T, or null.
    template <class T>
    [[nodiscard]] std::shared_ptr<T> FindController() const noexcept
    {
        for (const ControllerPtr& controller : GetControllers())
        {
            if (auto found = std::dynamic_pointer_cast<T>(controller))
                return found;
        }
        return nullptr;
    }
    /// The same, but throws Error if there is none.
    template <class T>
    [[nodiscard]] std::shared_ptr<T> GetController() const
    {
        if (auto found = FindController<T>())
            return found;
        detail::FailLookUp(*this, T::GetClassType());
    }

    /// Takes effect at the next Update.
    void SetCulling(CullingMode mode) noexcept;
    [[nodiscard]] CullingMode GetCulling() const noexcept { return mCulling; }
    /// A view or a pick skips it, and all below it, unless their masks share a bit. Takes effect at the next Update.
    void SetVisibilityMask(std::uint32_t mask);
    [[nodiscard]] std::uint32_t GetVisibilityMask() const noexcept;

    [[nodiscard]] Node* GetParent() const noexcept { return mParent; }

    /// Anything of the caller's. It is neither cloned nor saved.
    void SetUserData(std::any data);
    [[nodiscard]] const std::any& GetUserData() const noexcept;

    void Serialize(Archive& archive) override;

private:
    friend class Node;
    friend class Visual;
    friend class SceneStorage;
    friend class ControlledUpdate;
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

    enum Trait : std::uint8_t
    {
        Masked = 1,
        Selects = 2,     ///< Each view asks it what to show.
        Turns = 4,       ///< Views turn it about its origin, which its bound allows for.
        Posed = 8,       ///< A visual that a skin or morphs deform.
        Tends = 16,      ///< Each Update calls Tend.
        Generated = 32,  ///< Its parent makes it, so it is neither saved nor cloned.
        Updating = 64,   ///< A root whose controllers are running.
        Controlled = 128 ///< It, or something below it, may have controllers or tend.
    };

    explicit Spatial(std::uint8_t flags) noexcept;

    [[nodiscard]] bool Has(Flag flag) const noexcept { return (mFlags & flag) != 0; }
    [[nodiscard]] bool Has(Trait trait) const noexcept { return (mTraits & trait) != 0; }
    void Set(Trait trait, bool has) noexcept
    {
        mTraits = static_cast<std::uint8_t>(has ? mTraits | trait : mTraits & ~trait);
    }
    /// For those that select. It changes nothing, as views may ask at once.
    virtual void Select(Selection& selection) const;
    /// For those that tend: called with the controllers, time or no time.
    virtual void Tend();

    void MarkControlled() noexcept;
    void SerializeRarities(Archive& archive);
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
    std::uint8_t mTraits = 0;
    CullingMode mCulling = CullingMode::Dynamic;
    bool mCastsShadows = true; ///< A visual's; here it takes no room.
    Float3 mScale{1.0f, 1.0f, 1.0f};
    Float3 mTranslate;
    Float4 mRotate{0.0f, 0.0f, 0.0f, 1.0f}; ///< Last, so that the two before it can be loaded as four floats each.
    std::unique_ptr<Extras> mExtras;        ///< What few spatials have.
};
} // namespace wm
