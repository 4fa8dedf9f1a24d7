// The device, its frames, and showing them.
#include "Renderers/Vulkan/DeviceState.h"

namespace wm::gpu
{
namespace
{
VkOffset3D ToCorner(std::uint32_t width, std::uint32_t height) noexcept
{
    return {static_cast<std::int32_t>(width), static_cast<std::int32_t>(height), 1};
}
} // namespace

Device::State::State(Device& owner, const RendererOptions& options)
    : instance(options),
      device(instance, options),
      compiler(device, *options.cacheFolder),
      staging(owner, "staging", gIdleStagingFrames)
{
    if (options.surface != nullptr)
        swapChain.emplace(device, instance.GetSurface(), options);
}

VkCommandBuffer Device::State::AfterBarriers() noexcept
{
    resources.barriers.Record(frames.GetCommands());
    return frames.GetCommands();
}

void Device::State::Show(Image image)
{
    frames.BeginShowing();
    std::optional<SwapChain::Target> target;
    try
    {
        const ImageDescription& description = resources.images[image].description;
        target = swapChain->Acquire({description.width, description.height}, frames.GetAcquired());
    }
    catch (const Error&)
    {
        frames.EndShowing({});
        throw;
    }
    if (target)
        CopyToWindow(image, *target);
    frames.EndShowing(target ? target->drawn : VkSemaphore());
    if (target)
        swapChain->Present(*target);
}

void Device::State::CopyToWindow(Image image, const SwapChain::Target& target)
{
    // The semaphores wait and signal at the transfer stage, which chains them to these barriers.
    constexpr Access acquired{.stages = gTransferTarget.stages};
    constexpr Access presenting{.stages = gTransferTarget.stages, .layout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
    const ImageObject& source = resources.Prepare(image, gTransferSource);
    resources.barriers.Add(target.image, source.GetRange(), acquired, gTransferTarget);
    const VkImageBlit region{source.GetLayers({}),
                             {{}, ToCorner(source.description.width, source.description.height)},
                             source.GetLayers({}),
                             {{}, ToCorner(target.extent.width, target.extent.height)}};
    vkCmdBlitImage(AfterBarriers(), *source.handle, gTransferSource.layout, target.image, gTransferTarget.layout, 1,
                   &region, VK_FILTER_NEAREST);
    resources.barriers.Add(target.image, source.GetRange(), gTransferTarget, presenting);
    AfterBarriers();
}

Device::Device(const RendererOptions& options) : mState(std::make_unique<State>(*this, options)) {}

Device::~Device() = default;

std::string_view Device::GetApiName() noexcept
{
    return "Vulkan";
}

const DeviceInfo& Device::GetInfo() const noexcept
{
    return mState->info;
}

std::size_t Device::GetValidationMessageCount() const noexcept
{
    return mState->instance.GetValidationMessageCount();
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
    state.staging.BeginFrame(state.frames.GetNumber(), state.frames.GetFinished());
    state.descriptors.Sweep();
    state.bound = {};
}

void Device::EndFrame(Image shown)
{
    mState->AfterBarriers();
    if (shown != Image() && mState->swapChain)
        mState->Show(shown);
    else
        mState->frames.End();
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
