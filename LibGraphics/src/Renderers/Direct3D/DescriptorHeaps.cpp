#include "Renderers/Direct3D/DescriptorHeaps.h"

namespace wm::gpu
{
namespace
{
constexpr UINT gFirstHeapDescriptors = 512;
/// A heap that fills in fewer frames than this is too small, rather than full of stale tables.
constexpr std::uint64_t gShortHeapLife = 600;
} // namespace

DescriptorHeap::DescriptorHeap(const LogicalDevice& device, const D3D12_DESCRIPTOR_HEAP_DESC& description)
    : mStride(device->GetDescriptorHandleIncrementSize(description.Type))
{
    device.Check(device->CreateDescriptorHeap(&description, IID_PPV_ARGS(&mHeap)), "create a descriptor heap");
    mStart = Ask<D3D12_CPU_DESCRIPTOR_HANDLE>(*Get(), &ID3D12DescriptorHeap::GetCPUDescriptorHandleForHeapStart);
    if (description.Flags == D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE)
        mShadersStart =
            Ask<D3D12_GPU_DESCRIPTOR_HANDLE>(*Get(), &ID3D12DescriptorHeap::GetGPUDescriptorHandleForHeapStart);
}

TableHeap::TableHeap(const LogicalDevice& device, const Frames& frames, D3D12_DESCRIPTOR_HEAP_TYPE type,
                     UINT mostDescriptors)
    : mDevice(device),
      mFrames(frames),
      mMostDescriptors(mostDescriptors),
      mDescription{type, gFirstHeapDescriptors, D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE},
      mHeap(device, mDescription)
{
}

ID3D12DescriptorHeap* TableHeap::MakeRoom()
{
    while (!mRetired.empty() && mRetired.front().frame <= mFrames.GetFinished())
        mRetired.erase(mRetired.begin());
    if (mTables.GetAll().size() + 2 * fx::gMaxSamplersPerStage <= mDescription.NumDescriptors)
        return mHeap.Get();

    D3D12_DESCRIPTOR_HEAP_DESC next = mDescription;
    if (mFrames.GetNumber() < mFirstFrame + gShortHeapLife)
        next.NumDescriptors = std::min(4 * next.NumDescriptors, mMostDescriptors);
    mRetired.push_back({mFrames.GetNumber(), std::exchange(mHeap, DescriptorHeap(mDevice, next))});
    mDescription = next;
    mFirstFrame = mFrames.GetNumber();
    mTables.Clear();
    return mHeap.Get();
}
} // namespace wm::gpu
