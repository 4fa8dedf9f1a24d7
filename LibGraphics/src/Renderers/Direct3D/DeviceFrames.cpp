// The device, its frames, and showing them.
#include "Renderers/Direct3D/DeviceState.h"

namespace wm::gpu
{
namespace
{
ComPtr<ID3D12CommandSignature> CreateDrawSignature(const LogicalDevice& device, D3D12_INDIRECT_ARGUMENT_TYPE type)
{
    const D3D12_INDIRECT_ARGUMENT_DESC draw{.Type = type};
    const D3D12_COMMAND_SIGNATURE_DESC description{sizeof(DrawCommand), 1, &draw};
    ComPtr<ID3D12CommandSignature> signature;
    device.Check(device->CreateCommandSignature(&description, nullptr, IID_PPV_ARGS(&signature)),
                 "create a command signature");
    return signature;
}
} // namespace

Device::State::State(Device& owner, const RendererOptions& options)
    : debugLayer(options),
      device(options),
      compiler(device, *options.cacheFolder),
      plainDraws(CreateDrawSignature(device, D3D12_INDIRECT_ARGUMENT_TYPE_DRAW)),
      indexedDraws(CreateDrawSignature(device, D3D12_INDIRECT_ARGUMENT_TYPE_DRAW_INDEXED)),
      staging(owner, "staging", gIdleStagingFrames)
{
    debugLayer.Watch(*device);
    if (options.surface != nullptr)
        swapChain.emplace(device, frames, options);
}

ID3D12GraphicsCommandList& Device::State::AfterTransitions() noexcept
{
    resources.Record(frames.GetCommands());
    return frames.GetCommands();
}

void Device::State::CopyToWindow(Image image)
{
    const ImageDescription& description = resources.images[image].description;
    ID3D12Resource* const target = swapChain->Acquire(description.width, description.height);
    const ImageObject& source = resources.Prepare(image, D3D12_RESOURCE_STATE_COPY_SOURCE);
    resources.AddTransition(target, D3D12_RESOURCE_STATE_PRESENT, D3D12_RESOURCE_STATE_COPY_DEST);
    AfterTransitions().CopyResource(target, source.placed.Get());
    resources.AddTransition(target, D3D12_RESOURCE_STATE_COPY_DEST, D3D12_RESOURCE_STATE_PRESENT);
}

Device::Device(const RendererOptions& options) : mState(std::make_unique<State>(*this, options)) {}

Device::~Device() = default;

std::string_view Device::GetApiName() noexcept
{
    return "Direct3D";
}

const DeviceInfo& Device::GetInfo() const noexcept
{
    return mState->info;
}

std::size_t Device::GetValidationMessageCount() const noexcept
{
    return mState->debugLayer.GetMessageCount();
}

void Device::SetVsync(bool vsync)
{
    if (mState->swapChain)
        mState->swapChain->SetVsync(vsync);
}

void Device::ReleaseThread() {}

void Device::Lose()
{
    mState->frames.Lose();
}

void Device::BeginFrame()
{
    State& state = *mState;
    state.frames.Begin();
    state.resources.BeginFrame();
    state.staging.BeginFrame(state.frames.GetNumber(), state.frames.GetFinished());
    state.binder.Forget();
}

void Device::EndFrame(Image shown)
{
    // Whatever goes wrong with the window, the frame ends first.
    State& state = *mState;
    const auto end = [&](bool presenting) {
        state.AfterTransitions();
        state.frames.Submit();
        const HRESULT presented = presenting ? state.swapChain->Present() : S_OK;
        state.frames.End();
        state.debugLayer.Report();
        state.device.Check(presented, "show a picture in the window");
    };
    const bool showing = shown != Image() && state.swapChain;
    try
    {
        if (showing)
            state.CopyToWindow(shown);
    }
    catch (const Error&)
    {
        end(false);
        throw;
    }
    end(showing);
}

std::uint64_t Device::WaitForFrame(std::uint64_t frame)
{
    return mState->frames.Wait(frame);
}

double Device::GetSeconds(std::uint64_t frame)
{
    return mState->frames.GetSeconds(frame);
}
} // namespace wm::gpu
