#pragma once

#include <Wildmere/Graphics/Effects/GlobalEffect.h>
#include <Wildmere/Graphics/Effects/OverrideStates.h>
#include <Wildmere/Graphics/SceneGraph/Spatial.h>

namespace wm
{
class VisibleSet;

/// A group of spatials, which it owns.
class Node : public Spatial
{
    WM_OBJECT(Node, Spatial)
    Node() noexcept;
    ~Node() override;

    /// Adds `child` after the others, taking it from any other parent. Throws Error if it is this node or above it.
    void AttachChild(SpatialPtr child);
    /// Returns the child, or null if it is not one. The others keep their order. On average the cost is constant.
    SpatialPtr DetachChild(const Spatial& child) noexcept;
    void DetachAllChildren() noexcept;

    /// Attaching or detaching ends the span's life. The first call after a DetachChild closes the gap that it left.
    [[nodiscard]] std::span<const SpatialPtr> GetChildren() const noexcept;

    // These two apply to all that is below the node, from the next Update.

    /// They give way to those of a node further down, and to the renderer's. Blending also makes passes sort as
    /// blended.
    void SetOverrideStates(const OverrideStates& states);
    [[nodiscard]] const OverrideStates& GetOverrideStates() const noexcept;
    /// It draws the subtree, after the other opaque visuals, even if none of it is in view. A clone gets a copy.
    void SetGlobalEffect(GlobalEffectPtr effect);
    [[nodiscard]] const GlobalEffectPtr& GetGlobalEffect() const noexcept;

    void Serialize(Archive& archive) override;

protected:
    /// Which of the calls below a derived class wants. Plain nodes pay for neither.
    struct Hooks
    {
        bool moved = false;
        bool culled = false;
    };
    explicit Node(Hooks hooks) noexcept;

    /// Called at the end of an Update that changed the world transform, on the calling thread, parents first.
    /// It must not attach or detach anything, or call Update.
    virtual void OnMoved(double time);
    /// Called by each cull, in the frustum or not, unless the node is hidden. It must not change the scene, or
    /// list the children of a node above it.
    virtual void OnCulled(VisibleSet& visibleSet) const;

private:
    friend class Spatial;
    friend class SceneStorage;

    void NoteOverrides() noexcept;
    void SerializeOverrides(Archive& archive);
    void SaveChildren(Archive& archive);
    void Reserve(std::uint32_t capacity);
    void CloseGaps() noexcept;
    /// Shortens the arrays to `count` places.
    void Truncate(std::uint32_t count) noexcept;

    SpatialPtr* mChildren = nullptr; ///< The first of the arrays that SceneStorage lays out in one block.
    std::uint32_t mCount = 0;        ///< Of places, gaps included. The last is never a gap.
    std::uint32_t mGaps = 0;
    std::uint32_t mCapacity = 0;
    std::uint32_t mLastWork = 0; ///< Of its last update, with all below it: a guess at the next.
    std::uint8_t mBelow = 0;     ///< The union of its children's flags.
    Bound mWorldBound;
};

using NodePtr = std::shared_ptr<Node>;
} // namespace wm
