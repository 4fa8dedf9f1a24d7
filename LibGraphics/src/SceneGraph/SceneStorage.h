#pragma once

#include "SceneGraph/AffineRows.h"
#include <Wildmere/Graphics/SceneGraph/Node.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

#include <limits>

namespace wm
{
struct ConstantOverride
{
    std::string name;
    ShaderFloatPtr constant;

    void Fields(auto& visit) { visit(name, constant); }
};

struct Spatial::Extras
{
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
};

/// What a node knows of a child without touching it.
struct ChildFlag
{
    static constexpr std::uint8_t msChanged = 1;
    static constexpr std::uint8_t msVisual = 2;
    static constexpr std::uint8_t msHidden = 4;
    static constexpr std::uint8_t msShown = 8;
    static constexpr std::uint8_t msEmpty = 16;  ///< Its bound is empty or not a number.
    static constexpr std::uint8_t msForced = 32; ///< It, or something below it, matters outside the frustum too.
    static constexpr std::uint8_t msOwed = 64;   ///< It, or something below it, is owed OnMoved.
};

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

    [[nodiscard]] Float4 GetSphere(std::uint32_t index) const noexcept
    {
        const SphereQuad& quad = spheres[index / 4];
        return {quad.x[index % 4], quad.y[index % 4], quad.z[index % 4], quad.radius[index % 4]};
    }

    void SetSphere(std::uint32_t index, const Float4& sphere) const noexcept
    {
        SphereQuad& quad = spheres[index / 4];
        quad.x[index % 4] = sphere.x;
        quad.y[index % 4] = sphere.y;
        quad.z[index % 4] = sphere.z;
        quad.radius[index % 4] = sphere.w;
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

    /// Spatial::Update, for a spatial with no parent.
    static void Update(Spatial& root, double time);

private:
    class Updater;
};
} // namespace wm
