#pragma once

#include "Renderers/Direct3D/Frames.h"

namespace wm::gpu
{
/// The window's images, in the flip model. They have the back buffer's size, and the system stretches them if it must.
class SwapChain
{
public:
    SwapChain(const LogicalDevice& device, Frames& frames, const RendererOptions& options);

    void SetVsync(bool vsync) noexcept { mVsync = vsync; }
    /// The next image, in the state for presenting.
    [[nodiscard]] ID3D12Resource* Acquire(UINT width, UINT height);
    /// After the commands that fill it have been submitted. A failure is returned, so that the frame can end first.
    [[nodiscard]] HRESULT Present() noexcept;

private:
    /// One on the screen, and one for each frame in flight.
    static constexpr UINT msImageCount = gFramesInFlight + 1;

    void FetchImages();

    const LogicalDevice& mDevice;
    Frames& mFrames;
    bool mVsync;
    DXGI_SWAP_CHAIN_DESC1 mDescription;
    ComPtr<IDXGISwapChain3> mChain;
    std::array<ComPtr<ID3D12Resource>, msImageCount> mImages;
};
} // namespace wm::gpu
