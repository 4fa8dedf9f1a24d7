#pragma once

#include "Renderers/Device.h"
#include "Renderers/RangeAllocator.h"

#include <algorithm>
#include <list>

namespace wm::gpu
{
/// Shares out large blocks of one kind of device memory: allocating from a driver is slow, and may be allowed only
/// 4,096 times. `Memory` owns one block, and frees it when destroyed.
template <class Memory>
class MemoryPool
{
public:
    struct Block
    {
        Memory memory;
        RangeAllocator pages;
        bool shared;
    };

    struct Piece
    {
        Block* block = nullptr;
        std::uint64_t offset = 0; ///< Bytes, as is the size.
        std::uint64_t size = 0;
    };

    /// `alignment` is a power of two. `create(bytes)` returns a new Memory, or throws Error if there is no room.
    template <class Create>
    Piece Allocate(std::uint64_t bytes, std::uint64_t alignment, const Create& create)
    {
        const std::uint32_t count = CountPages(bytes);
        std::uint64_t sharedBytes = 0;
        for (Block& block : mBlocks)
        {
            if (const std::optional<std::uint32_t> first = block.pages.Allocate(count, CountPages(alignment)))
                return {&block, *first * msPageBytes, bytes};
            sharedBytes += block.shared ? block.pages.GetCapacity() * msPageBytes : 0;
        }
        // Each shared block is as large as those before it together, within limits.
        if (const std::uint64_t size = std::clamp(sharedBytes, msSmallestBlock, msLargestBlock); bytes <= size / 2)
        {
            try
            {
                return TakeFront({create(size), RangeAllocator(CountPages(size)), true}, bytes);
            }
            catch (const DeviceLost&)
            {
                throw;
            }
            catch (const Error&) // NOLINT(bugprone-empty-catch): there may still be room for the piece alone
            {
            }
        }
        return TakeFront({create(bytes), RangeAllocator(count), false}, bytes);
    }

    /// One empty block is kept, so that a resource which comes and goes does not take a block with it.
    void Free(const Piece& piece)
    {
        Block& block = *piece.block;
        block.pages.Free(static_cast<std::uint32_t>(piece.offset / msPageBytes), CountPages(piece.size));
        const auto isSpare = [](const Block& each) { return each.pages.IsUnused(); };
        if (isSpare(block) && (!block.shared || std::ranges::count_if(mBlocks, isSpare) > 1))
            mBlocks.remove_if([&](const Block& each) { return &each == &block; });
    }

    /// Of all its blocks.
    [[nodiscard]] std::uint64_t CountBytes() const noexcept
    {
        std::uint64_t bytes = 0;
        for (const Block& block : mBlocks)
            bytes += block.pages.GetCapacity() * msPageBytes;
        return bytes;
    }

private:
    static constexpr std::uint64_t msPageBytes = 256;
    static constexpr std::uint64_t msSmallestBlock = std::uint64_t{32} << 20U;
    static constexpr std::uint64_t msLargestBlock = std::uint64_t{256} << 20U;

    static std::uint32_t CountPages(std::uint64_t bytes) noexcept
    {
        return static_cast<std::uint32_t>(std::max<std::uint64_t>((bytes + msPageBytes - 1) / msPageBytes, 1));
    }

    Piece TakeFront(Block block, std::uint64_t bytes)
    {
        std::ignore = block.pages.Allocate(CountPages(bytes));
        return {&mBlocks.emplace_back(std::move(block)), 0, bytes};
    }

    std::list<Block> mBlocks;
};
} // namespace wm::gpu
