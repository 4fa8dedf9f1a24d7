#include "Renderers/TargetStack.h"

namespace wm
{
TargetStack::TargetStack(Timeline& timeline, ResourceTracker& tracker, TextureStore& textures,
                         const RendererOptions& options)
    : mTimeline(timeline), mTextures(textures), mRecords(tracker), mLevels(1)
{
    mBackBuffer.colors = {options.encoding == ColorEncoding::Srgb ? TextureFormat::RGBA8Srgb : TextureFormat::RGBA8};
    mBackBuffer.depth = options.stencil ? TextureFormat::Depth32FStencil8 : TextureFormat::Depth32F;
    mBackBuffer.samples = std::bit_floor(std::clamp(options.samples, 1U, 16U));
    Resize(options.width, options.height);
}

void TargetStack::Resize(std::uint32_t width, std::uint32_t height)
{
    if (const gpu::DeviceInfo& info = mTimeline.GetDevice().GetInfo(); std::max(width, height) > info.maxSide)
        throw Error("a back buffer of {}x{} is too large: {} allows sides of {}", width, height, info.name,
                    info.maxSide);
    RenderTargetOptions options = mBackBuffer;
    options.width = width;
    options.height = height;
    mLevels.front() = {width > 0 && height > 0 ? Make<RenderTarget>(options) : nullptr, {0, 0, width, height}};
    mBackBuffer = options;
}

void TargetStack::Bind(const RenderTarget& target)
{
    Use(target);
}

void TargetStack::Release(ResourceId id)
{
    mRecords.Remove(id, [&](const Record& record) { Retire(record); });
}

void TargetStack::Push(RenderTargetPtr target)
{
    Use(*target);
    const Viewport whole{0, 0, target->GetWidth(), target->GetHeight()};
    mLevels.push_back({std::move(target), whole});
}

void TargetStack::Pop()
{
    const RenderTarget& target = *GetCurrent();
    for (std::size_t i = 0; i < target.GetColorAttachments().size(); ++i)
    {
        const gpu::ImageView color = ResolveColor(i);
        if (target.GeneratesMipmaps() && target.GetColorTexture(i)->GetLevelCount() > 1)
            mTimeline.BetweenPasses().GenerateMipmaps(color.image);
    }
    if (const gpu::Image depth = Use(target).multisampled.depth.image; depth != gpu::Image())
    {
        const gpu::ImageView resolved = GetView(target.GetDepthAttachment());
        mTimeline.BetweenPasses().Resolve(depth, resolved);
    }
    mLevels.pop_back();
}

bool TargetStack::IsDrawnTo(const Texture& texture) const noexcept
{
    const RenderTarget* target = GetCurrent();
    const auto isIt = [&](const Attachment& attachment) { return attachment.texture.get() == &texture; };
    return texture.IsRenderable() && target != nullptr &&
           (isIt(target->GetDepthAttachment()) || std::ranges::any_of(target->GetColorAttachments(), isIt));
}

bool TargetStack::HasArea() const noexcept
{
    const Viewport scissor = GetClippedScissor();
    return std::min({scissor.width, scissor.height, GetViewport().width, GetViewport().height}) > 0;
}

gpu::Device& TargetStack::BeginDrawing()
{
    const RenderTarget& target = *GetCurrent();
    const Record& record = Use(target);
    gpu::Attachments attachments = record.multisampled;
    if (record.formats.samples == 1)
    {
        std::ranges::transform(target.GetColorAttachments(), attachments.colors.begin(),
                               [&](const Attachment& color) { return GetView(color); });
        attachments.depth = GetView(target.GetDepthAttachment());
    }
    // A clear ignores the viewport, which may then be empty; devices want one that is not.
    const Viewport scissor = GetClippedScissor();
    return mTimeline.InPass(attachments, HasArea() ? GetViewport() : scissor, scissor);
}

gpu::ImageView TargetStack::ResolveColor(std::size_t attachment)
{
    const RenderTarget& target = *GetCurrent();
    const gpu::ImageView resolved = GetView(target.GetColorAttachments()[attachment]);
    if (const Record& record = Use(target); record.formats.samples > 1)
        mTimeline.BetweenPasses().Resolve(record.multisampled.colors[attachment].image, resolved);
    return resolved;
}

void TargetStack::Clear(gpu::ClearValues values)
{
    if (const Viewport scissor = GetClippedScissor(); scissor.width == 0 || scissor.height == 0)
        return;
    const gpu::AttachmentFormats& formats = GetFormats();
    if (formats.colorCount == 0)
        values.color.reset();
    if (!formats.depth)
        values.depth.reset();
    if (!formats.depth || !GetInfo(*formats.depth).stencil)
        values.stencil.reset();
    BeginDrawing().Clear(values);
}

const TargetStack::Record& TargetStack::Use(const RenderTarget& target)
{
    const ResourceId id = ResourceTracker::GetId(target);
    if (const Record* found = mRecords.Find(id))
        return *found;

    Record record;
    gpu::AttachmentFormats& formats = record.formats;
    formats.samples = target.GetSamples();
    gpu::Device& device = mTimeline.BetweenPasses();
    const auto prepare = [&](const Texture& texture) {
        mTextures.Use(texture);
        formats.samples = device.ChooseSamples(texture.GetFormat(), formats.samples);
        return texture.GetFormat();
    };
    for (const Attachment& color : target.GetColorAttachments())
        formats.colors[formats.colorCount++] = prepare(*color.texture);
    if (target.GetDepthTexture())
        formats.depth = prepare(*target.GetDepthTexture());

    const auto createSamples = [&](TextureFormat format) {
        return device.CreateImage({.format = format,
                                   .width = target.GetWidth(),
                                   .height = target.GetHeight(),
                                   .samples = formats.samples,
                                   .renderable = true});
    };
    for (std::size_t i = 0; i < formats.colorCount && formats.samples > 1; ++i)
        record.multisampled.colors[i].image = createSamples(formats.colors[i]);
    if (formats.depth && formats.samples > 1)
        record.multisampled.depth.image = createSamples(*formats.depth);
    return mRecords.Add(id, record, [&](const Record& old) { Retire(old); });
}

void TargetStack::Retire(const Record& record)
{
    const auto retire = [&](const gpu::ImageView& view) {
        if (view.image != gpu::Image())
            mTimeline.Retire(view.image);
    };
    std::ranges::for_each(record.multisampled.colors, retire);
    retire(record.multisampled.depth);
}

gpu::ImageView TargetStack::GetView(const Attachment& attachment)
{
    return attachment.texture ? gpu::ImageView{mTextures.Use(*attachment.texture), attachment.image} : gpu::ImageView();
}

Viewport TargetStack::GetClippedScissor() const noexcept
{
    const RenderTarget* target = GetCurrent();
    if (target == nullptr)
        return {};
    const Viewport wanted = GetScissor().value_or(Viewport{0, 0, target->GetWidth(), target->GetHeight()});
    const auto clip = [](std::int64_t start, std::int64_t size, std::int64_t limit) {
        const std::int64_t first = std::clamp<std::int64_t>(start, 0, limit);
        return std::pair(static_cast<std::int32_t>(first),
                         static_cast<std::uint32_t>(std::clamp(start + size, first, limit) - first));
    };
    const auto [x, width] = clip(wanted.x, wanted.width, target->GetWidth());
    const auto [y, height] = clip(wanted.y, wanted.height, target->GetHeight());
    return {x, y, width, height};
}
} // namespace wm
