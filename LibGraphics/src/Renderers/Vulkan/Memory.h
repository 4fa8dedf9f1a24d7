#pragma once

#include "Renderers/MemoryPool.h"
#include "Renderers/Vulkan/LogicalDevice.h"

namespace wm::gpu
{
enum class MemoryUse : std::uint8_t
{
    Device,
    Upload,  ///< Mapped and coherent.
    Download ///< The same, and cached if it can be.
};

/// Gives buffers and images their memory, as pieces of large blocks. `what` is for messages.
class Memory
{
    struct Block
    {
        OwnedMemory handle;
        std::byte* mapping = nullptr;
    };
    using Pool = MemoryPool<Block>;

public:
    /// Gives itself back when destroyed.
    class Allocation
    {
    public:
        Allocation() = default;
        Allocation(Pool& pool, const Pool::Piece& piece) noexcept : mPool(&pool), mPiece(piece) {}
        Allocation(Allocation&& other) noexcept : mPool(std::exchange(other.mPool, nullptr)), mPiece(other.mPiece) {}
        Allocation& operator=(Allocation other) noexcept;
        ~Allocation();

        [[nodiscard]] VkDeviceMemory GetBlock() const noexcept { return *mPiece.block->memory.handle; }
        [[nodiscard]] VkDeviceSize GetOffset() const noexcept { return mPiece.offset; }
        /// Of Upload and Download memory.
        [[nodiscard]] std::byte* GetMapping() const noexcept { return mPiece.block->memory.mapping + mPiece.offset; }

    private:
        Pool* mPool = nullptr;
        Pool::Piece mPiece;
    };

    explicit Memory(const LogicalDevice& device);

    [[nodiscard]] Allocation Bind(VkBuffer buffer, MemoryUse use, std::string_view what);
    [[nodiscard]] Allocation Bind(VkImage image, std::string_view what);

private:
    /// By memory type.
    using Pools = std::array<Pool, VK_MAX_MEMORY_TYPES>;

    [[nodiscard]] std::uint32_t ChooseType(std::uint32_t allowed, MemoryUse use, std::string_view what) const;
    [[nodiscard]] Allocation Allocate(Pools& pools, const VkMemoryRequirements& needs, MemoryUse use,
                                      std::string_view what);
    [[nodiscard]] Block CreateBlock(std::uint32_t type, VkDeviceSize bytes, std::string_view what) const;

    const LogicalDevice& mDevice;
    VkPhysicalDeviceMemoryProperties mProperties{};
    VkDeviceSize mLargestBlock = 0;
    // Buffers and images never share a block, so bufferImageGranularity does not matter.
    Pools mBuffers;
    Pools mImages;
};
} // namespace wm::gpu
