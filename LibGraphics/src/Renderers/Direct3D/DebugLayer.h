#pragma once

#include "Renderers/Direct3D/Api.h"

namespace wm::gpu
{
/// One renderer's use of the debug layer, which is the whole process's. It must be made before the device.
class DebugLayer
{
public:
    /// If the layer is wanted and cannot be had, it says why.
    explicit DebugLayer(const RendererOptions& options);
    DebugLayer(const DebugLayer&) = delete;
    DebugLayer& operator=(const DebugLayer&) = delete;
    ~DebugLayer();

    void Watch(ID3D12Device& device);
    [[nodiscard]] bool IsWatching() const noexcept { return mQueue != nullptr; }
    /// Logs the messages that have come since the last call.
    void Report();
    [[nodiscard]] std::size_t GetMessageCount() const noexcept;

private:
    bool mWanted;
    ComPtr<ID3D12InfoQueue> mQueue;
    std::size_t mReported = 0;
};
} // namespace wm::gpu
