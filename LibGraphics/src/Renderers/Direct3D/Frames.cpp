#include "Renderers/Direct3D/Frames.h"

namespace wm::gpu
{
Frames::Frames(const LogicalDevice& device, Memory& memory)
    : mDevice(device),
      mMemory(memory),
      mTicks(memory.PlaceBuffer(2 * gFramesInFlight * sizeof(UINT64), MemoryUse::Download, "timestamps"))
{
    constexpr D3D12_COMMAND_LIST_TYPE type = D3D12_COMMAND_LIST_TYPE_DIRECT;
    for (ComPtr<ID3D12CommandAllocator>& allocator : mAllocators)
        device.Check(device->CreateCommandAllocator(type, IID_PPV_ARGS(&allocator)), "create a command allocator");
    device.Check(device->CreateCommandList(0, type, mAllocators[0].Get(), nullptr, IID_PPV_ARGS(&mCommands)),
                 "create a command list");
    device.Check(mCommands->Close(), "create a command list");
    device.Check(device->CreateFence(0, D3D12_FENCE_FLAG_NONE, IID_PPV_ARGS(&mFence)), "create a fence");

    const D3D12_QUERY_HEAP_DESC timestamps{D3D12_QUERY_HEAP_TYPE_TIMESTAMP, 2 * gFramesInFlight};
    device.Check(device->CreateQueryHeap(&timestamps, IID_PPV_ARGS(&mTimestamps)), "create timestamps");
    if (FAILED(device.GetQueue().GetTimestampFrequency(&mTicksPerSecond)))
        mTicksPerSecond = 0;
}

void Frames::Begin()
{
    ID3D12CommandAllocator* const allocator = mAllocators[(mBegun + 1) % gFramesInFlight].Get();
    mDevice.Check(allocator->Reset(), "begin a frame");
    mDevice.Check(mCommands->Reset(allocator, nullptr), "begin a frame");
    mCommands->EndQuery(mTimestamps.Get(), D3D12_QUERY_TYPE_TIMESTAMP, GetTimestamp(++mBegun));
}

void Frames::Submit()
{
    const UINT first = GetTimestamp(mBegun);
    mCommands->EndQuery(mTimestamps.Get(), D3D12_QUERY_TYPE_TIMESTAMP, first + 1);
    mCommands->ResolveQueryData(mTimestamps.Get(), D3D12_QUERY_TYPE_TIMESTAMP, first, 2, mTicks.Get(),
                                first * sizeof(UINT64));
    if (mLosing)
        throw DeviceLost("{} has been lost", mDevice.GetName());
    // Later frames rely on this one's uploads and states, so whatever the cause, the device is as good as lost.
    if (const HRESULT result = mCommands->Close(); FAILED(result))
        throw DeviceLost("{} {}", mDevice.GetName(),
                         result == E_OUTOFMEMORY ? "has no memory left to draw a frame" : "refuses a frame's commands");
    ID3D12CommandList* const list = mCommands.Get();
    mDevice.GetQueue().ExecuteCommandLists(1, &list);
}

void Frames::End()
{
    if (FAILED(mDevice.GetQueue().Signal(mFence.Get(), mBegun)))
        throw DeviceLost("{} has been lost", mDevice.GetName());
    mEnded = mBegun;
}

std::uint64_t Frames::Wait(std::uint64_t frame)
{
    if (frame > mFinished)
        mDevice.Check(mFence->SetEventOnCompletion(std::min(frame, mEnded), nullptr), "finish a frame");
    const UINT64 finished = mFence->GetCompletedValue();
    if (finished == UINT64_MAX) // what every fence of a lost device reads
        Fail(DXGI_ERROR_DEVICE_REMOVED, mDevice.GetName(), "finish a frame");
    return mFinished = finished;
}

void Frames::Drain() noexcept
{
    mFence->SetEventOnCompletion(mEnded, nullptr);
}

double Frames::GetSeconds(std::uint64_t frame) const
{
    std::array<UINT64, 2> ticks{};
    mMemory.ReadRows(mTicks, GetTimestamp(frame) * sizeof(UINT64), sizeof ticks, sizeof ticks,
                     std::as_writable_bytes(std::span(ticks)));
    if (mTicksPerSecond == 0 || ticks[1] < ticks[0])
        return 0.0;
    return static_cast<double>(ticks[1] - ticks[0]) / static_cast<double>(mTicksPerSecond);
}
} // namespace wm::gpu
