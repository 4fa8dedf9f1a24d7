#include "SceneGraph/ChildIndex.h"

#include "SceneGraph/MortonOrder.h"

#include <bit>

namespace wm
{
namespace
{
constexpr std::size_t gBlockQuads = 64;
constexpr std::size_t gClusterSize = 16;
/// Sorting a quad costs about as much as testing it this often.
constexpr std::size_t gTestsPerSort = 32;

std::uint64_t GetQuadBit(std::uint32_t place) noexcept
{
    return std::uint64_t{1} << place / 4 % gBlockQuads;
}

/// Replaces `enclosing` by a sphere about each sixteen of `count` spheres, with room for rounding.
template <class GetSphere>
void EncloseEachCluster(std::size_t count, const GetSphere& getSphere, std::vector<SphereQuad>& enclosing)
{
    const std::size_t clusters = (count + gClusterSize - 1) / gClusterSize;
    enclosing.assign((clusters + gClusterSize - 1) / gClusterSize * gClusterSize / 4, {});
    for (std::size_t cluster = 0; cluster < clusters; ++cluster)
    {
        std::array<SphereQuad, gClusterSize / 4> members;
        for (std::size_t i = 0; i < std::min(gClusterSize, count - cluster * gClusterSize); ++i)
            members[i / 4].Set(i % 4, getSphere(cluster * gClusterSize + i));
        Float4 sphere = EncloseSpheres(members);
        sphere.w += 1e-5f * Length(sphere);
        enclosing[cluster / 4].Set(cluster % 4, sphere);
    }
}

/// Calls `visit` with the number of each sphere that the planes do not rule out.
template <class Visit>
void ForEachTouching(std::span<const SphereQuad> quads, const CullPlanes& planes, CullPlanes::Run further,
                     const Visit& visit)
{
    for (std::size_t quad = 0; quad < quads.size(); ++quad)
    {
        for (unsigned lanes = planes.Test(quads[quad], further).touching; lanes != 0; lanes &= lanes - 1)
            visit(4 * quad + static_cast<std::size_t>(std::countr_zero(lanes)));
    }
}
} // namespace

void ChildIndex::Touch(std::uint32_t place) noexcept
{
    if (const std::size_t block = place / 4 / gBlockQuads; block < mBlocks.size())
    {
        mBlocks[block].isStale = true;
        mBlocks[block].loose |= GetQuadBit(place);
    }
}

void ChildIndex::Vacate(std::uint32_t place) noexcept
{
    if (const std::size_t block = place / 4 / gBlockQuads; block < mBlocks.size())
        mBlocks[block].isStale = true;
}

void ChildIndex::TouchFrom(std::uint32_t place) noexcept
{
    std::ranges::fill(std::span(mBlocks).subspan(std::min(place / 4 / gBlockQuads, mBlocks.size())), Block());
    mMovingQuads = SIZE_MAX;
    mCullsSinceUpdate = 0;
}

void ChildIndex::TouchChanged(const ChildArrays& arrays, std::uint32_t count) noexcept
{
    // An animated branch may have been updated already, which leaves no sign.
    constexpr std::uint8_t changed = ChildFlag::msChanged | ChildFlag::msControlled;
    mMovingQuads = 0;
    mCullsSinceUpdate = 0;
    for (std::uint32_t place = FindFlag(arrays.flags, 0, count, changed); place < count; ++mMovingQuads)
    {
        Touch(place);
        place = std::min(place / 4 * 4 + 4, count);
        if (place < count && (arrays.flags[place] & changed) == 0)
            place = FindFlag(arrays.flags, place, count, changed);
    }
}

Float4 ChildIndex::Enclose(const ChildArrays& arrays, std::uint32_t count) noexcept
{
    const std::span<const SphereQuad> quads(arrays.spheres, (count + 3) / 4);
    const std::span<Block> blocks = std::span(mBlocks).first(std::min(mBlocks.size(), quads.size() / gBlockQuads));
    const std::span<const SphereQuad> rest = quads.subspan(blocks.size() * gBlockQuads);
    const auto getQuads = [&](std::size_t block) { return quads.subspan(block * gBlockQuads, gBlockQuads); };

    SphereBox box = SphereBox::Around(rest);
    for (std::size_t i = 0; i < blocks.size(); ++i)
    {
        if (blocks[i].isStale)
            blocks[i].box = SphereBox::Around(getQuads(i));
        box.Add(blocks[i].box);
    }
    const detail::Lanes center = box.GetCenter();
    const bool hasMoved = std::exchange(mCenter, detail::As<Float4>(center)) != detail::As<Float4>(center);

    float reach = detail::As<Float4>(FindReach(rest, center)).x;
    for (std::size_t i = 0; i < blocks.size(); ++i)
    {
        if (std::exchange(blocks[i].isStale, false) || hasMoved)
        {
            blocks[i].reach = detail::As<Float4>(FindReach(getQuads(i), center)).x;
            // Children that come and go leave long gaps behind.
            constexpr std::uint32_t places = 4 * gBlockQuads;
            if (blocks[i].reach < 0.0f && FindFlag(arrays.flags + i * places, 0, places, ChildFlag::msForced) == places)
                blocks[i].loose = 0;
        }
        reach = std::max(reach, blocks[i].reach);
    }
    return {mCenter.x, mCenter.y, mCenter.z, reach};
}

bool ChildIndex::Mark(const ChildArrays& arrays, std::uint32_t count, const CullPlanes& planes, CullPlanes::Run further,
                      std::vector<std::uint64_t>& marks)
{
    const std::scoped_lock lock(mMarking);
    const std::size_t quads = (count + 3) / 4;
    mBlocks.resize(std::max(mBlocks.size(), (quads + gBlockQuads - 1) / gBlockQuads));
    if (IsWorthSorting(quads))
        Sort(arrays, count);

    const std::size_t first = marks.size();
    marks.resize(first + mBlocks.size());
    const std::span<std::uint64_t> own = std::span(marks).subspan(first);
    std::ranges::transform(mBlocks, own.begin(), &Block::loose);
    std::size_t marked = CountLoose(quads);
    ForEachTouching(mGroups, planes, further, [&](std::size_t group) {
        if (marked > quads)
            return;
        const auto clusters = std::span(mClusters).subspan(group * gClusterSize / 4, gClusterSize / 4);
        ForEachTouching(clusters, planes, further, [&](std::size_t cluster) {
            for (const std::uint32_t place :
                 std::span(mPlaces).subspan((group * gClusterSize + cluster) * gClusterSize, gClusterSize))
                own[place / 4 / gBlockQuads] |= GetQuadBit(place);
            marked += gClusterSize;
        });
    });
    if (marked < quads)
        return true;
    marks.resize(first);
    return false;
}

std::size_t ChildIndex::CountLoose(std::size_t quads) const noexcept
{
    std::size_t loose = 0;
    for (const Block& block : std::span(mBlocks).first((quads + gBlockQuads - 1) / gBlockQuads))
        loose += block.loose != 0 ? static_cast<std::size_t>(std::popcount(block.loose)) : 0;
    return std::min(loose, quads);
}

bool ChildIndex::IsWorthSorting(std::size_t quads) noexcept
{
    // A scene that has come to rest has no further Update to say so.
    const std::size_t moving = mCullsSinceUpdate++ < gTestsPerSort ? mMovingQuads : 0;
    const std::size_t loose = CountLoose(quads);
    mNeedlessTests += loose - std::min(moving, loose);
    return mNeedlessTests > gTestsPerSort * quads;
}

void ChildIndex::Sort(const ChildArrays& arrays, std::uint32_t count)
{
    mNeedlessTests = 0;
    for (Block& block : mBlocks)
        block.loose = ~std::uint64_t{0}; // in case memory runs out
    mGroups.clear();

    mPlaces.clear();
    const auto isClustered = [&](std::uint32_t place) {
        return (arrays.flags[place] & ChildFlag::msForced) == 0 && Length(arrays.GetSphere(place)) < 1e18f;
    };
    for (std::uint32_t place = 0; place < count; ++place)
    {
        if (isClustered(place))
            mPlaces.push_back(place);
    }
    SortByMortonOrder(mPlaces, arrays, mKeys, mSpareKeys);
    EncloseEachCluster(mPlaces.size(), [&](std::size_t i) { return arrays.GetSphere(mPlaces[i]); }, mClusters);
    const std::size_t clusters = (mPlaces.size() + gClusterSize - 1) / gClusterSize;
    mPlaces.resize(clusters * gClusterSize);
    EncloseEachCluster(clusters, [&](std::size_t i) { return mClusters[i / 4].Get(i % 4); }, mGroups);

    for (Block& block : mBlocks)
        block.loose = 0;
    for (std::uint32_t place = 0; place < count; ++place)
    {
        const bool matters = (arrays.flags[place] & ChildFlag::msForced) != 0 || arrays.GetSphere(place).w >= 0.0f;
        if (matters && !isClustered(place))
            mBlocks[place / 4 / gBlockQuads].loose |= GetQuadBit(place);
    }
}
} // namespace wm
