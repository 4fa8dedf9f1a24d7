#pragma once

#include "Renderers/Direct3D/Memory.h"

namespace wm::gpu
{
/// Occlusion queries, and the buffers that their results are copied to.
class PixelCounters
{
public:
    PixelCounters(const LogicalDevice& device, Memory& memory) noexcept : mDevice(device), mMemory(memory) {}

    [[nodiscard]] Query Begin(ID3D12GraphicsCommandList& commands);
    void End(ID3D12GraphicsCommandList& commands, Query query) const noexcept;
    [[nodiscard]] std::uint64_t Finish(Query query);

private:
    struct Pool
    {
        ComPtr<ID3D12QueryHeap> heap;
        Memory::Placed results;
    };

    void AddPool();
    /// A handle, less one, counts through the pools.
    [[nodiscard]] std::pair<const Pool&, UINT> Locate(Query query) const noexcept;

    const LogicalDevice& mDevice;
    Memory& mMemory;
    std::vector<Pool> mPools;
    std::vector<Query> mFree;
};
} // namespace wm::gpu
