#pragma once

#include "Resources/Compression/Codecs.h"

/// What BC6H and BC7 share. A partition divides a block's texels among subsets. Each subset has two end colours, and
/// each texel an index that picks a weight between them.
namespace wm::bc
{
struct Partition
{
    std::size_t subsetCount = 1;
    Tile<std::uint8_t> subsets{};
    /// Each subset's texel whose index has a highest bit of 0, which is not stored.
    std::array<std::uint8_t, 3> anchors{};
};

/// There are 64 of two subsets, 64 of three, and one of one.
[[nodiscard]] const Partition& GetPartition(std::size_t subsetCount, std::size_t number) noexcept;

/// The second end's share, in 64ths, for each index of 2, 3 or 4 bits.
[[nodiscard]] std::span<const std::uint8_t> GetWeights(std::uint32_t indexBits) noexcept;

[[nodiscard]] constexpr int Interpolate(int first, int second, int weight) noexcept
{
    return (first * (64 - weight) + second * weight + 32) >> 6;
}

/// Reads or writes a block's fields, from its lowest bit upwards.
class BlockBits
{
public:
    explicit BlockBits(LongBlock block = {}) noexcept : mBlock(block) {}

    [[nodiscard]] LongBlock GetBlock() const noexcept { return mBlock; }

    [[nodiscard]] std::uint32_t Read(std::uint32_t count) noexcept
    {
        if (count == 0)
            return 0;
        const std::uint32_t shift = mPosition % 64;
        const ShortBlock spill = shift + count > 64 ? mBlock[1] << (64 - shift) : 0;
        const ShortBlock bits = mBlock[mPosition / 64] >> shift | spill;
        mPosition += count;
        return static_cast<std::uint32_t>(bits) & ((1U << count) - 1);
    }

    void Write(std::uint32_t value, std::uint32_t count) noexcept
    {
        for (std::uint32_t bit = 0; bit < count; ++bit, ++mPosition)
            mBlock[mPosition / 64] |= ShortBlock{value >> bit & 1U} << (mPosition % 64);
    }

    [[nodiscard]] Tile<std::uint8_t> ReadIndices(const Partition& partition, std::uint32_t bits) noexcept;
    void WriteIndices(const Tile<std::uint8_t>& indices, const Partition& partition, std::uint32_t bits) noexcept;

private:
    LongBlock mBlock;
    std::uint32_t mPosition = 0;
};
} // namespace wm::bc
