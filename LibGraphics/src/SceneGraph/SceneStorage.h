#pragma once

#include "SceneGraph/Describe.h"
#include "SceneGraph/Pose.h"
#include <Wildmere/Core/Memory/Bytes.h>
#include <Wildmere/Graphics/SceneGraph/Node.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

#include <cstring>
#include <limits>

namespace wm
{
class ChildIndex;
class ControlledUpdate;

struct ConstantOverride
{
    std::string name;
    ShaderFloatPtr constant;

    void Fields(auto& visit) { visit(name, constant); }
};

struct Spatial::Extras
{
    std::vector<ControllerPtr> controllers;
    Pose pose;
    std::shared_ptr<ControlledUpdate> controlledUpdate; ///< A root's.
    std::shared_ptr<ChildIndex> childIndex;             ///< Of a node with room for very many.
    std::uint32_t mask = gAllViews;
    HMatrix general; ///< Its translation is not used.
    std::vector<ConstantOverride> overrides;
    OverrideStates states;
    GlobalEffectPtr globalEffect;
    std::any userData;
};

/// Four children's world bounds, a component to a register.
struct alignas(16) SphereQuad
{
    /// An empty sphere's radius. It fails every frustum test and adds nothing to a union.
    static constexpr float msEmpty = -std::numeric_limits<float>::infinity();

    std::array<float, 4> x{}, y{}, z{};
    std::array<float, 4> radius{msEmpty, msEmpty, msEmpty, msEmpty};

    [[nodiscard]] Float4 Get(std::size_t lane) const noexcept { return {x[lane], y[lane], z[lane], radius[lane]}; }
    void Set(std::size_t lane, const Float4& sphere) noexcept
    {
        x[lane] = sphere.x;
        y[lane] = sphere.y;
        z[lane] = sphere.z;
        radius[lane] = sphere.w;
    }
};

/// What a node knows of a child without touching it.
struct ChildFlag
{
    static constexpr std::uint8_t msChanged = 1;
    static constexpr std::uint8_t msPlainVisual = 2; ///< One that every view shows alike.
    static constexpr std::uint8_t msHidden = 4;
    static constexpr std::uint8_t msShown = 8;
    static constexpr std::uint8_t msEmpty = 16;       ///< Its bound is empty or not a number.
    static constexpr std::uint8_t msForced = 32;      ///< It, or something below it, matters outside the frustum too.
    static constexpr std::uint8_t msOwed = 64;        ///< It, or something below it, is owed OnMoved.
    static constexpr std::uint8_t msControlled = 128; ///< Its trait of that name.
};

/// Each byte of the result is the union of eight of 64 flags.
inline std::uint64_t Unite64Flags(const std::uint8_t* flags) noexcept
{
    std::array<std::uint64_t, 8> words{};
    std::memcpy(words.data(), flags, sizeof words);
    return ((words[0] | words[1]) | (words[2] | words[3])) | ((words[4] | words[5]) | (words[6] | words[7]));
}

/// The union of `count` flags, and perhaps of those that pad them to a multiple of four.
inline std::uint8_t UniteFlags(const std::uint8_t* flags, std::uint32_t count) noexcept
{
    if (count == 1) // it has just been stored, and a whole word could not be read from that store at once
        return flags[0];
    std::uint64_t eight = 0;
    std::uint32_t next = 0;
    for (; next + 64 <= count; next += 64)
        eight |= Unite64Flags(flags + next);
    for (std::uint32_t four = 0; next < count; next += sizeof four)
    {
        std::memcpy(&four, flags + next, sizeof four);
        eight |= four;
    }
    for (const unsigned shift : {32U, 16U, 8U})
        eight |= eight >> shift;
    return static_cast<std::uint8_t>(eight);
}

/// The first index from `next` whose flags have `flag`, or `end`.
inline std::uint32_t FindFlag(const std::uint8_t* flags, std::uint32_t next, std::uint32_t end,
                              std::uint8_t flag) noexcept
{
    const std::uint64_t inEachByte = 0x0101010101010101U * flag;
    while (end - next >= 256 && (flags[next] & flag) == 0 && (Unite64Flags(flags + next) & inEachByte) == 0)
        next += 64;
    for (std::uint64_t eight = 0; end - next >= sizeof eight; next += sizeof eight)
    {
        std::memcpy(&eight, flags + next, sizeof eight);
        if ((eight & inEachByte) != 0)
            break;
    }
    while (next < end && (flags[next] & flag) == 0)
        ++next;
    return next;
}

/// A node's arrays, which lie in one block, in this order. Its capacity is a multiple of 4. Places beyond its count,
/// and the gaps that detached children leave, are hidden and have empty spheres, so loops may run over whole quads.
struct ChildArrays
{
    static constexpr std::size_t msBytesEach = sizeof(SpatialPtr) + sizeof(AffineRows) + sizeof(SphereQuad) / 4 + 1;

    ChildArrays(SpatialPtr* block, std::uint32_t capacity) noexcept
        : children(block),
          worlds(reinterpret_cast<AffineRows*>(children + capacity)),
          spheres(reinterpret_cast<SphereQuad*>(worlds + capacity)),
          flags(reinterpret_cast<std::uint8_t*>(spheres + capacity / 4))
    {
    }

    [[nodiscard]] Float4 GetSphere(std::uint32_t index) const noexcept { return spheres[index / 4].Get(index % 4); }
    void SetSphere(std::uint32_t index, const Float4& sphere) const noexcept
    {
        spheres[index / 4].Set(index % 4, sphere);
    }

    SpatialPtr* children;
    AffineRows* worlds;
    SphereQuad* spheres;
    std::uint8_t* flags;
};

/// The scene graph's private data, for the loops that read it in bulk: Update, the culler and the renderer.
class SceneStorage
{
public:
    static constexpr Float4 msEmptySphere{0.0f, 0.0f, 0.0f, SphereQuad::msEmpty};

    static ChildArrays GetArrays(const Node& node) noexcept { return {node.mChildren, node.mCapacity}; }
    /// Its children and the gaps between them.
    static std::uint32_t CountPlaces(const Node& node) noexcept { return node.mCount; }
    /// The union of the node's children's flags, as of its last update.
    static std::uint8_t GetFlagsBelow(const Node& node) noexcept { return node.mBelow; }
    /// Null if it has none.
    static ChildIndex* FindChildIndex(const Node& node) noexcept
    {
        return node.mExtras ? node.mExtras->childIndex.get() : nullptr;
    }
    /// Its place among its parent's children.
    static std::uint32_t GetIndex(const Spatial& spatial) noexcept { return spatial.mIndex; }
    static bool IsVisual(const Spatial& spatial) noexcept { return spatial.Has(Spatial::IsVisual); }

    static AffineRows GetLocal(const Spatial& spatial) noexcept
    {
        if (spatial.Has(Spatial::General)) [[unlikely]]
            return AffineRows::FromMatrix(spatial.GetLocalTransform().GetMatrix());
        return AffineRows::Compose(spatial.mTranslate, spatial.mRotate, spatial.mScale);
    }

    static AffineRows GetWorld(const Spatial& spatial) noexcept
    {
        return spatial.mParent != nullptr ? GetArrays(*spatial.mParent).worlds[spatial.mIndex] : GetLocal(spatial);
    }

    /// From the local transforms as they are now, in the space of `top`: an ancestor, itself, or null for the world.
    static AffineRows ComputeRelative(const Spatial& spatial, const Spatial* top = nullptr) noexcept
    {
        AffineRows product = AffineRows::GetIdentity();
        for (const Spatial* each = &spatial; each != top && each != nullptr; each = each->mParent)
            product = GetLocal(*each) * product;
        return product;
    }

    static bool IsAtOrBelow(const Spatial* spatial, const Spatial& top) noexcept
    {
        while (spatial != nullptr && spatial != &top)
            spatial = spatial->mParent;
        return spatial != nullptr;
    }

    /// All of a node, with the counts of owners that lie before it. It may have died.
    static void Prefetch(const Spatial* spatial) noexcept
    {
        constexpr std::uintptr_t counts = 16;
        const std::uintptr_t first = (reinterpret_cast<std::uintptr_t>(spatial) - counts) / 64 * 64;
        detail::Prefetch(reinterpret_cast<const void*>(first), // NOLINT(performance-no-int-to-ptr)
                         reinterpret_cast<std::uintptr_t>(spatial) + sizeof(Node) - first);
    }

    /// What Update will write for its first child.
    static void PrefetchBelow(const Spatial& spatial) noexcept
    {
        if (IsVisual(spatial) || CountPlaces(static_cast<const Node&>(spatial)) == 0)
            return;
        const ChildArrays arrays = GetArrays(static_cast<const Node&>(spatial));
        detail::Prefetch(arrays.children);
        detail::Prefetch(&arrays.worlds->x);
        detail::Prefetch(&arrays.worlds->z);
        detail::Prefetch(arrays.flags);
    }

    static Spatial& FindRoot(Spatial& spatial) noexcept
    {
        Spatial* root = &spatial;
        while (root->mParent != nullptr)
            root = root->mParent;
        return *root;
    }

    /// Null unless it is deformed. Only picking changes it, besides Update.
    static Pose* FindPose(const Visual& visual) noexcept
    {
        return visual.Has(Spatial::Posed) ? &visual.mExtras->pose : nullptr;
    }

    /// Null if it has no geometry.
    static const Bound* FindModelBound(const Visual& visual) noexcept
    {
        if (visual.Has(Spatial::Posed)) [[unlikely]]
            return &visual.mExtras->pose.bound;
        return visual.GetGeometry() ? &visual.GetGeometry()->GetBound() : nullptr;
    }

    /// Sets those of the local translation, rotation and scale whose bits are in `parts`, and tells no one: MarkMoved
    /// must follow, for it or for its parent.
    static void WriteLocal(Spatial& spatial, const Float4* values, unsigned parts) noexcept
    {
        if ((parts & 1U) != 0)
            spatial.mTranslate = {values[0].x, values[0].y, values[0].z};
        if ((parts & 2U) != 0)
            spatial.mRotate = values[1];
        if ((parts & 4U) != 0)
            spatial.mScale = {values[2].x, values[2].y, values[2].z};
        if ((parts & 6U) != 0 && spatial.Has(Spatial::General))
            spatial.DropShear();
    }
    static void MarkMoved(Spatial& spatial) noexcept { spatial.MarkMoved(); }

    // For the engine's own kinds of spatial, as they are made.
    static void MakeSelecting(Spatial& spatial) noexcept { spatial.Set(Spatial::Selects, true); }
    static void MakeTurning(Spatial& spatial) noexcept { spatial.Set(Spatial::Turns, true); }
    static void MakeGenerated(Spatial& spatial) noexcept { spatial.Set(Spatial::Generated, true); }
    static void MakeTending(Spatial& spatial) noexcept
    {
        spatial.Set(Spatial::Tends, true);
        spatial.MarkControlled();
    }

    /// Whether views may differ on it.
    static bool DependsOnView(const Spatial& spatial) noexcept
    {
        return (spatial.mTraits & (Spatial::Masked | Spatial::Selects)) != 0;
    }
    static std::uint32_t GetMask(const Spatial& spatial) noexcept
    {
        return spatial.Has(Spatial::Masked) ? spatial.mExtras->mask : gAllViews;
    }
    static bool Selects(const Spatial& spatial) noexcept { return spatial.Has(Spatial::Selects); }
    static void Select(const Spatial& spatial, Selection& selection) { spatial.Select(selection); }

    static std::span<const ConstantOverride> GetOverrides(const Visual& visual) noexcept
    {
        if (!visual.Has(Spatial::Overrides))
            return {};
        return visual.mExtras->overrides;
    }

    /// Whether it has states or a global effect.
    static bool IsScope(const Node& node) noexcept { return node.Has(Spatial::Overrides); }

    static void NotifyCulled(const Node& node, VisibleSet& visibleSet)
    {
        if (node.Has(Spatial::WantsCulls))
            node.OnCulled(visibleSet);
    }

    /// Updates transforms and bounds, from a spatial with no parent.
    static void Update(Spatial& root);
    /// The same for a node whose ancestors are all flagged as changed, and have not moved. It leaves their bounds to
    /// Update, so branches that are apart may be updated at once.
    static void UpdateBranch(Node& top);
    /// Calls OnMoved where that has left it owed.
    static void NotifyMoved(Spatial& root, double time);

private:
    class Updater;
};
} // namespace wm
