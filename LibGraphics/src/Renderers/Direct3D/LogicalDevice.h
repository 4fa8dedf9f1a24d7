#pragma once

#include "Renderers/Direct3D/Api.h"

namespace wm::gpu
{
/// The ID3D12Device, the adapter that it is on, and its one queue.
class LogicalDevice
{
public:
    explicit LogicalDevice(const RendererOptions& options);

    [[nodiscard]] ID3D12Device& operator*() const noexcept { return *mDevice.Get(); }
    [[nodiscard]] ID3D12Device* operator->() const noexcept { return mDevice.Get(); }
    [[nodiscard]] ID3D12CommandQueue& GetQueue() const noexcept { return *mQueue.Get(); }
    [[nodiscard]] IDXGIFactory4& GetFactory() const noexcept { return *mFactory.Get(); }
    [[nodiscard]] const std::string& GetName() const noexcept { return mName; }
    /// Its own, and the system's that it may borrow.
    [[nodiscard]] std::uint64_t GetMemoryBytes() const noexcept { return mMemoryBytes; }
    [[nodiscard]] DeviceInfo Describe() const;

    [[nodiscard]] bool Supports(DXGI_FORMAT format, D3D12_FORMAT_SUPPORT1 wanted) const noexcept;
    [[nodiscard]] bool SupportsSamples(DXGI_FORMAT format, UINT count) const noexcept;

    /// Throws if `result` is an error. `task` starts with a verb.
    void Check(HRESULT result, std::string_view task) const
    {
        if (FAILED(result))
            Fail(result, mName, task);
    }

private:
    void OpenBestAdapter(const RendererOptions& options);

    ComPtr<IDXGIFactory4> mFactory;
    ComPtr<ID3D12Device> mDevice;
    ComPtr<ID3D12CommandQueue> mQueue;
    std::string mName = "Direct3D";
    std::uint64_t mMemoryBytes = 0;
};
} // namespace wm::gpu
