#pragma once

#include "SceneGraph/CullPlanes.h"
#include "SceneGraph/EncloseSpheres.h"

#include <mutex>

namespace wm
{
/// What lets a cull and an Update pass over most of the children of a node that has thousands. It changes no result.
///
/// Children that keep still are sorted into clusters of neighbours. A cull tests the clusters, which gives a bit for
/// each quad of children that is worth testing. A quad that has changed since is loose, and always has its bit.
class ChildIndex
{
public:
    /// Fewer are all tested in a few microseconds.
    static constexpr std::uint32_t msLeastChildren = 4096;

    /// For a child that has gone, which leaves its cluster valid.
    void Vacate(std::uint32_t place) noexcept;
    /// For the children from that place on.
    void TouchFrom(std::uint32_t place) noexcept;
    /// For those that an Update is about to place.
    void TouchChanged(const ChildArrays& arrays, std::uint32_t count) noexcept;
    /// As EncloseSpheres, once it has.
    [[nodiscard]] Float4 Enclose(const ChildArrays& arrays, std::uint32_t count) noexcept;

    /// Appends a bit for each quad to `marks`. Returns false, and appends none, if most would be set.
    /// Several culls may call it at once.
    bool Mark(const ChildArrays& arrays, std::uint32_t count, const CullPlanes& planes, CullPlanes::Run further,
              std::vector<std::uint64_t>& marks);

private:
    /// 64 quads that follow each other.
    struct Block
    {
        SphereBox box;
        float reach = 0.0f; ///< From mCenter.
        bool isStale = true;
        std::uint64_t loose = ~std::uint64_t{0};
    };

    void Touch(std::uint32_t place) noexcept;
    [[nodiscard]] std::size_t CountLoose(std::size_t quads) const noexcept;
    /// Whether testing the loose quads that keep still has cost about as much as sorting would.
    bool IsWorthSorting(std::size_t quads) noexcept;
    void Sort(const ChildArrays& arrays, std::uint32_t count);

    std::mutex mMarking;
    std::vector<Block> mBlocks; ///< Only a cull adds any, so that Update allocates nothing.
    Float4 mCenter;

    std::vector<std::uint32_t> mPlaces; ///< Sixteen for each cluster.
    std::vector<SphereQuad> mClusters;
    std::vector<SphereQuad> mGroups; ///< Each sphere holds sixteen clusters.
    std::vector<std::uint64_t> mKeys, mSpareKeys;

    std::size_t mMovingQuads = 0; ///< In the last Update.
    std::size_t mCullsSinceUpdate = 0;
    std::size_t mNeedlessTests = 0;
};
} // namespace wm
