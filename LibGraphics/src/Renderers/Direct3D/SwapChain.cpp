#include "Renderers/Direct3D/SwapChain.h"

#include <Wildmere/Graphics/Renderers/Direct3D/WindowSurface.h>

namespace wm::gpu
{
namespace
{
/// Without tearing, a window waits for the display even with vsync off.
UINT GetTearingFlag(IDXGIFactory4& factory) noexcept
{
    BOOL allowed = FALSE;
    if (ComPtr<IDXGIFactory5> newer; SUCCEEDED(factory.QueryInterface(IID_PPV_ARGS(&newer))))
        newer->CheckFeatureSupport(DXGI_FEATURE_PRESENT_ALLOW_TEARING, &allowed, sizeof allowed);
    return allowed != FALSE ? UINT{DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING} : 0;
}
} // namespace

SwapChain::SwapChain(const LogicalDevice& device, Frames& frames, const RendererOptions& options)
    : mDevice(device),
      mFrames(frames),
      mVsync(options.vsync),
      mDescription{.Width = std::clamp<UINT>(options.width, 1, D3D12_REQ_TEXTURE2D_U_OR_V_DIMENSION),
                   .Height = std::clamp<UINT>(options.height, 1, D3D12_REQ_TEXTURE2D_U_OR_V_DIMENSION),
                   .Format = DXGI_FORMAT_R8G8B8A8_UNORM, // the bytes are copied as they are encoded
                   .SampleDesc = {1, 0},
                   .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                   .BufferCount = msImageCount,
                   .Scaling = DXGI_SCALING_STRETCH,
                   .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD,
                   .AlphaMode = DXGI_ALPHA_MODE_IGNORE,
                   .Flags = GetTearingFlag(device.GetFactory())}
{
    HWND window = options.surface->GetWindow();
    ComPtr<IDXGISwapChain1> chain;
    IDXGIFactory4& factory = device.GetFactory();
    device.Check(factory.CreateSwapChainForHwnd(&device.GetQueue(), window, &mDescription, nullptr, nullptr, &chain),
                 "draw to the window");
    device.Check(chain->QueryInterface(IID_PPV_ARGS(&mChain)), "draw to the window");
    factory.MakeWindowAssociation(window, DXGI_MWA_NO_WINDOW_CHANGES | DXGI_MWA_NO_ALT_ENTER); // it is the caller's
    FetchImages();
}

ID3D12Resource* SwapChain::Acquire(UINT width, UINT height)
{
    if (width != mDescription.Width || height != mDescription.Height || !mImages.back())
    {
        mFrames.Drain();
        mImages = {};
        mDevice.Check(mChain->ResizeBuffers(msImageCount, width, height, mDescription.Format, mDescription.Flags),
                      "resize the window's images");
        mDescription.Width = width;
        mDescription.Height = height;
        FetchImages();
    }
    return mImages[mChain->GetCurrentBackBufferIndex()].Get();
}

HRESULT SwapChain::Present() noexcept
{
    const bool tears = !mVsync && mDescription.Flags != 0;
    return mChain->Present(mVsync ? 1 : 0, tears ? DXGI_PRESENT_ALLOW_TEARING : 0);
}

void SwapChain::FetchImages()
{
    for (UINT i = 0; i < msImageCount; ++i)
        mDevice.Check(mChain->GetBuffer(i, IID_PPV_ARGS(&mImages[i])), "take an image from the window");
}
} // namespace wm::gpu
