#include <Wildmere/Graphics/Resources/RenderTarget.h>

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
namespace
{
Attachment MakeAttachment(const RenderTargetOptions& options, TextureFormat format, std::uint32_t levels)
{
    return {
        Make<Texture2D>(format, options.width, options.height, TextureOptions{.levels = levels, .renderable = true})};
}

std::array<std::uint32_t, 2> GetAttachmentSize(const Attachment& attachment) noexcept
{
    if (!attachment.texture)
        return {};
    return {attachment.texture->GetWidth(attachment.image.level),
            attachment.texture->GetHeight(attachment.image.level)};
}

void CheckAttachment(const Attachment& attachment, std::string_view place, const Attachment& first)
{
    const auto& [texture, image, resolved] = attachment;
    if (!texture)
        throw Error("a render target's {} attachment has no texture", place);
    if (!texture->IsRenderable())
        throw Error("a render target's {} texture '{}' was not made renderable", place, texture->GetName());
    if (image.level >= texture->GetLevelCount() || image.layer >= texture->GetLayerCount())
        throw Error("a render target's {} texture '{}' has no level {} of layer {}", place, texture->GetName(),
                    image.level, image.layer);
    const auto size = GetAttachmentSize(attachment);
    if (const auto expected = GetAttachmentSize(first); size != expected)
        throw Error("a render target's attachments differ in size: {}x{} and {}x{}", expected[0], expected[1], size[0],
                    size[1]);
}

void CheckAttachments(std::span<const Attachment> colors, const Attachment& depth, std::uint32_t samples)
{
    if (!std::has_single_bit(samples) || samples > 16)
        throw Error("a render target has 1, 2, 4, 8 or 16 samples, not {}", samples);
    if (colors.empty() && !depth.texture)
        throw Error("a render target needs a colour or a depth attachment");
    if (colors.size() > gMaxColorAttachments)
        throw Error("a render target has at most {} colour attachments, not {}", gMaxColorAttachments, colors.size());

    const Attachment& first = colors.empty() ? depth : colors.front();
    for (const Attachment& color : colors)
    {
        CheckAttachment(color, "colour", first);
        if (const TextureFormatInfo& info = GetInfo(color.texture->GetFormat()); info.depth)
            throw Error("a render target's colour attachment cannot have the format {}", info.name);
        const auto same = [&](const Attachment& other) {
            return other.texture == color.texture && other.image == color.image;
        };
        if (std::ranges::count_if(colors, same) > 1)
            throw Error("a render target has one image of the texture '{}' twice", color.texture->GetName());
    }
    if (!depth.texture)
        return;
    CheckAttachment(depth, "depth", first);
    if (const TextureFormatInfo& info = GetInfo(depth.texture->GetFormat()); !info.depth)
        throw Error("a render target's depth attachment cannot have the format {}", info.name);
}
} // namespace

RenderTarget::RenderTarget() : RenderTarget(RenderTargetOptions()) {}

RenderTarget::RenderTarget(const RenderTargetOptions& options) : Resource(0, Usage::Static), mSamples(options.samples)
{
    for (const TextureFormat format : options.colors)
        mColors.push_back(MakeAttachment(options, format, options.levels));
    if (options.depth)
        mDepth = MakeAttachment(options, *options.depth, 1);
    CheckAttachments(mColors, mDepth, mSamples);
    mGeneratesMipmaps = !mColors.empty() && mColors.front().texture->GetLevelCount() > 1;
}

RenderTarget::RenderTarget(std::vector<Attachment> colors, Attachment depth, std::uint32_t samples)
    : Resource(0, Usage::Static), mColors(std::move(colors)), mDepth(std::move(depth)), mSamples(samples)
{
    CheckAttachments(mColors, mDepth, mSamples);
}

std::uint32_t RenderTarget::GetWidth() const noexcept
{
    return GetAttachmentSize(mColors.empty() ? mDepth : mColors.front())[0];
}

std::uint32_t RenderTarget::GetHeight() const noexcept
{
    return GetAttachmentSize(mColors.empty() ? mDepth : mColors.front())[1];
}

const TexturePtr& RenderTarget::GetColorTexture(std::size_t index) const
{
    WM_ASSERT(index < mColors.size(), "the render target '{}' has {} colour attachments, and no number {}", GetName(),
              mColors.size(), index);
    return mColors[index].texture;
}

void RenderTarget::Serialize(Archive& archive)
{
    Resource::Serialize(archive);
    archive(mColors, mDepth, mSamples, mGeneratesMipmaps);
    for (const Attachment& color : mColors)
        archive.Require(color.texture, "colour texture");
    if (mColors.empty())
        archive.Require(mDepth.texture, "texture");
    if (archive.IsLoading())
        CheckAttachments(mColors, mDepth, mSamples);
}
} // namespace wm
