#include "Renderers/Direct3D/PixelCounters.h"

namespace wm::gpu
{
namespace
{
constexpr UINT gQueriesPerPool = 256;
} // namespace

Query PixelCounters::Begin(ID3D12GraphicsCommandList& commands)
{
    if (mFree.empty())
        AddPool();
    const Query query = mFree.back();
    mFree.pop_back();
    const auto [pool, index] = Locate(query);
    commands.BeginQuery(pool.heap.Get(), D3D12_QUERY_TYPE_OCCLUSION, index);
    return query;
}

void PixelCounters::End(ID3D12GraphicsCommandList& commands, Query query) const noexcept
{
    const auto [pool, index] = Locate(query);
    commands.EndQuery(pool.heap.Get(), D3D12_QUERY_TYPE_OCCLUSION, index);
    commands.ResolveQueryData(pool.heap.Get(), D3D12_QUERY_TYPE_OCCLUSION, index, 1, pool.results.Get(),
                              index * sizeof(UINT64));
}

std::uint64_t PixelCounters::Finish(Query query)
{
    const auto [pool, index] = Locate(query);
    std::uint64_t samples = 0;
    mMemory.ReadRows(pool.results, index * sizeof samples, sizeof samples, sizeof samples,
                     std::as_writable_bytes(std::span(&samples, 1)));
    mFree.push_back(query);
    return samples;
}

void PixelCounters::AddPool()
{
    const D3D12_QUERY_HEAP_DESC description{D3D12_QUERY_HEAP_TYPE_OCCLUSION, gQueriesPerPool};
    ComPtr<ID3D12QueryHeap> heap;
    mDevice.Check(mDevice->CreateQueryHeap(&description, IID_PPV_ARGS(&heap)), "create queries");
    Memory::Placed results = mMemory.PlaceBuffer(gQueriesPerPool * sizeof(UINT64), MemoryUse::Download, "pixel counts");
    mPools.push_back({heap, std::move(results)});
    for (UINT i = 0; i < gQueriesPerPool; ++i)
        mFree.push_back(static_cast<Query>(CountOf(mPools) * gQueriesPerPool - i));
}

std::pair<const PixelCounters::Pool&, UINT> PixelCounters::Locate(Query query) const noexcept
{
    const UINT number = static_cast<UINT>(query) - 1;
    return {mPools[number / gQueriesPerPool], number % gQueriesPerPool};
}
} // namespace wm::gpu
