#include "Renderers/Direct3D/DebugLayer.h"

#include <Wildmere/Core/Diagnostics/Log.h>

#include <mutex>

namespace wm::gpu
{
namespace
{
std::mutex gLayerMutex;
int gLiveRenderers = 0;
bool gLayerEnabled = false;

void EnableLayer()
{
    ComPtr<ID3D12Debug> debug;
    if (FAILED(D3D12GetDebugInterface(IID_PPV_ARGS(&debug))))
        Log(LogLevel::Warning, "nothing is validated, as Direct3D's debug layer is not installed (on Windows: the "
                               "optional feature Graphics Tools)");
    else if (gLiveRenderers > 0) // it would remove their devices
        Log(LogLevel::Warning, "nothing is validated, as Direct3D's debug layer must start with the first renderer");
    else
    {
        debug->EnableDebugLayer();
        gLayerEnabled = true;
    }
}
} // namespace

DebugLayer::DebugLayer(const RendererOptions& options) : mWanted(options.validate)
{
    const std::scoped_lock lock(gLayerMutex);
    if (mWanted && !gLayerEnabled)
        EnableLayer();
    ++gLiveRenderers;
}

DebugLayer::~DebugLayer()
{
    Report();
    const std::scoped_lock lock(gLayerMutex);
    --gLiveRenderers;
}

void DebugLayer::Watch(ID3D12Device& device)
{
    if (!mWanted || FAILED(device.QueryInterface(IID_PPV_ARGS(&mQueue))))
        return;
    std::array chatter{D3D12_MESSAGE_SEVERITY_INFO, D3D12_MESSAGE_SEVERITY_MESSAGE};
    // A target's clear colour is not known when it is made, a depth-only pass may use any pixel shader, and warming
    // up draws to no pixel.
    std::array intended{D3D12_MESSAGE_ID_CLEARRENDERTARGETVIEW_MISMATCHINGCLEARVALUE,
                        D3D12_MESSAGE_ID_CLEARDEPTHSTENCILVIEW_MISMATCHINGCLEARVALUE,
                        D3D12_MESSAGE_ID_CREATEGRAPHICSPIPELINESTATE_RENDERTARGETVIEW_NOT_SET,
                        D3D12_MESSAGE_ID_DRAW_EMPTY_SCISSOR_RECTANGLE};
    D3D12_INFO_QUEUE_FILTER filter{.DenyList = {.NumSeverities = CountOf(chatter),
                                                .pSeverityList = chatter.data(),
                                                .NumIDs = CountOf(intended),
                                                .pIDList = intended.data()}};
    mQueue->PushStorageFilter(&filter);
    mQueue->ClearStoredMessages();
}

void DebugLayer::Report()
{
    if (!IsWatching())
        return;
    for (UINT64 i = 0; i < mQueue->GetNumStoredMessages(); ++i, ++mReported)
    {
        SIZE_T bytes = 0;
        mQueue->GetMessage(i, nullptr, &bytes);
        std::vector<D3D12_MESSAGE> room(bytes / sizeof(D3D12_MESSAGE) + 1); // the text follows the struct
        if (SUCCEEDED(mQueue->GetMessage(i, room.data(), &bytes)))
            Log(room[0].Severity == D3D12_MESSAGE_SEVERITY_WARNING ? LogLevel::Warning : LogLevel::Error,
                "Direct3D: {}", room[0].pDescription);
    }
    mQueue->ClearStoredMessages();
}

std::size_t DebugLayer::GetMessageCount() const noexcept
{
    return mReported + (IsWatching() ? static_cast<std::size_t>(mQueue->GetNumStoredMessages()) : 0);
}
} // namespace wm::gpu
