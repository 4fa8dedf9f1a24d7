#include "SceneGraph/MortonOrder.h"

#include <algorithm>
#include <numeric>

namespace wm
{
namespace
{
constexpr std::uint32_t gMortonBits = 10; ///< Of each axis, and of each pass of the sort.
constexpr std::uint32_t gMortonCells = 1U << gMortonBits;

/// Moves bit i of ten to bit 3i.
std::uint64_t SpreadBits(std::uint32_t bits) noexcept
{
    bits = (bits | bits << 16U) & 0x030000FFU;
    bits = (bits | bits << 8U) & 0x0300F00FU;
    bits = (bits | bits << 4U) & 0x030C30C3U;
    return (bits | bits << 2U) & 0x09249249U;
}

/// The low corner, and in w the side, of a cube that holds nearly all of a sample: a stray must not stretch the cells.
Float4 FindBulk(std::span<const std::uint32_t> places, const ChildArrays& arrays)
{
    Float4 cube{.w = 1e-18f};
    std::array<float, 256> sample{};
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
        for (std::size_t i = 0; i < sample.size(); ++i)
            sample[i] = arrays.GetSphere(places[i * places.size() / sample.size()])[axis];
        std::ranges::sort(sample);
        const float range = sample[sample.size() - 5] - sample[4];
        cube[axis] = sample[4] - 0.1f * range;
        cube.w = std::max(cube.w, 1.2f * range);
    }
    return cube;
}
} // namespace

void SortByMortonOrder(std::span<std::uint32_t> places, const ChildArrays& arrays, std::vector<std::uint64_t>& keys,
                       std::vector<std::uint64_t>& spare)
{
    if (places.empty())
        return;
    const Float4 cube = FindBulk(places, arrays);
    const float scale = gMortonCells / cube.w;
    keys.resize(places.size());
    spare.resize(places.size());
    std::ranges::transform(places, keys.begin(), [&](std::uint32_t place) {
        const auto [x, y, z, unused] = arrays.GetSphere(place) - cube;
        const auto spread = [&](float along) {
            return SpreadBits(static_cast<std::uint32_t>(std::clamp(along * scale, 0.0f, gMortonCells - 1.0f)));
        };
        return (spread(x) | spread(y) << 1U | spread(z) << 2U) << 32U | place;
    });

    for (std::uint32_t shift = 32; shift < 32 + 3 * gMortonBits; shift += gMortonBits)
    {
        std::array<std::uint32_t, gMortonCells> starts{};
        for (const std::uint64_t key : keys)
            ++starts[(key >> shift) % gMortonCells];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const std::uint64_t key : keys)
            spare[starts[(key >> shift) % gMortonCells]++] = key;
        keys.swap(spare);
    }
    std::ranges::transform(keys, places.begin(), [](std::uint64_t key) { return static_cast<std::uint32_t>(key); });
}
} // namespace wm
