#pragma once

#include "Renderers/Direct3D/Frames.h"
#include "Renderers/Interning.h"

namespace wm::gpu
{
class DescriptorHeap
{
public:
    DescriptorHeap(const LogicalDevice& device, const D3D12_DESCRIPTOR_HEAP_DESC& description);

    [[nodiscard]] ID3D12DescriptorHeap* Get() const noexcept { return mHeap.Get(); }
    [[nodiscard]] D3D12_CPU_DESCRIPTOR_HANDLE operator[](std::size_t index) const noexcept
    {
        return {mStart.ptr + index * mStride};
    }
    /// Of a heap that shaders can see.
    [[nodiscard]] D3D12_GPU_DESCRIPTOR_HANDLE GetTable(std::size_t first) const noexcept
    {
        return {mShadersStart.ptr + first * mStride};
    }

private:
    ComPtr<ID3D12DescriptorHeap> mHeap;
    D3D12_CPU_DESCRIPTOR_HANDLE mStart{};
    D3D12_GPU_DESCRIPTOR_HANDLE mShadersStart{};
    std::size_t mStride;
};

/// The tables of views, or of samplers, that shaders read. Each is written once, and found again by what it names.
/// None is ever freed: a full heap makes way for an empty one, which soon holds just those that are still in use.
class TableHeap
{
public:
    TableHeap(const LogicalDevice& device, const Frames& frames, D3D12_DESCRIPTOR_HEAP_TYPE type, UINT mostDescriptors);

    /// Makes room for the tables of one draw, which may be in a new heap.
    [[nodiscard]] ID3D12DescriptorHeap* MakeRoom();

    /// `keys` has a number for each descriptor. If the table is new, `write(i, place)` is called for each.
    template <class Write>
    [[nodiscard]] D3D12_GPU_DESCRIPTOR_HANDLE Find(std::span<const std::uint32_t> keys, const Write& write)
    {
        const Interned table = mTables.Intern(keys);
        const std::size_t first = mTables.GetOffset(table.id);
        for (std::size_t i = 0; table.isNew && i < keys.size(); ++i)
            write(i, mHeap[first + i]);
        return mHeap.GetTable(first);
    }

private:
    struct Retired
    {
        std::uint64_t frame;
        DescriptorHeap heap;
    };

    const LogicalDevice& mDevice;
    const Frames& mFrames;
    UINT mMostDescriptors;
    D3D12_DESCRIPTOR_HEAP_DESC mDescription;
    DescriptorHeap mHeap;
    std::uint64_t mFirstFrame = 0; ///< Of mHeap.
    WordTable mTables;             ///< A key's place here is its descriptor's in mHeap.
    std::vector<Retired> mRetired;
};
} // namespace wm::gpu
