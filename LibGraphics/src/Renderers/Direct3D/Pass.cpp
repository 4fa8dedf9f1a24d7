#include "Renderers/Direct3D/Pass.h"

namespace wm::gpu
{
Pass::Pass(const LogicalDevice& device, Resources& resources, ID3D12GraphicsCommandList& commands)
    : mDevice(device),
      mResources(resources),
      mCommands(commands),
      mColors(device, {D3D12_DESCRIPTOR_HEAP_TYPE_RTV, gMaxColorAttachments}),
      mDepth(device, {D3D12_DESCRIPTOR_HEAP_TYPE_DSV, 1})
{
}

void Pass::Begin(const Attachments& attachments)
{
    const auto& colors = attachments.colors;
    for (mColorCount = 0; mColorCount < colors.size() && colors[mColorCount].image != Image(); ++mColorCount)
        WriteColorView(colors[mColorCount], mColors[mColorCount]);
    const bool hasDepth = attachments.depth.image != Image();
    const D3D12_CPU_DESCRIPTOR_HANDLE firstColor = mColors[0];
    const D3D12_CPU_DESCRIPTOR_HANDLE depth = mDepth[0];
    if (hasDepth)
        WriteDepthView(attachments.depth, depth);
    mCommands.OMSetRenderTargets(mColorCount, &firstColor, TRUE, hasDepth ? &depth : nullptr);

    const ImageView& any = hasDepth ? attachments.depth : colors[0];
    const D3D12_SUBRESOURCE_FOOTPRINT size = mResources.images[any.image].GetFootprint(any.part.level);
    mWhole = {0, 0, size.Width, size.Height};
    SetRectangles(mWhole, mWhole);
}

void Pass::SetRectangles(const Viewport& viewport, const Viewport& scissor) noexcept
{
    const D3D12_VIEWPORT placed{static_cast<float>(viewport.x),
                                static_cast<float>(viewport.y),
                                static_cast<float>(viewport.width),
                                static_cast<float>(viewport.height),
                                0.0f,
                                1.0f};
    const D3D12_RECT part{scissor.x, scissor.y, scissor.x + static_cast<LONG>(scissor.width),
                          scissor.y + static_cast<LONG>(scissor.height)};
    mCommands.RSSetViewports(1, &placed);
    mCommands.RSSetScissorRects(1, &part);
    mPart = scissor == mWhole ? std::nullopt : std::optional(part);
}

void Pass::Clear(const ClearValues& values) const noexcept
{
    const UINT parts = mPart ? 1 : 0;
    const D3D12_RECT* const part = mPart ? &*mPart : nullptr;
    for (UINT i = 0; values.color && i < mColorCount; ++i)
        mCommands.ClearRenderTargetView(mColors[i], std::bit_cast<std::array<float, 4>>(*values.color).data(), parts,
                                        part);
    const D3D12_CLEAR_FLAGS planes = (values.depth ? D3D12_CLEAR_FLAG_DEPTH : D3D12_CLEAR_FLAGS()) |
                                     (values.stencil ? D3D12_CLEAR_FLAG_STENCIL : D3D12_CLEAR_FLAGS());
    if (planes != D3D12_CLEAR_FLAGS())
        mCommands.ClearDepthStencilView(mDepth[0], planes, values.depth.value_or(0.0f), values.stencil.value_or(0),
                                        parts, part);
}

void Pass::WriteColorView(const ImageView& view, D3D12_CPU_DESCRIPTOR_HANDLE place) const noexcept
{
    const ImageObject& image = mResources.images[view.image];
    const D3D12_RENDER_TARGET_VIEW_DESC description{.Format = Translate(image.description.format).attachment,
                                                    .ViewDimension = image.description.samples > 1
                                                                         ? D3D12_RTV_DIMENSION_TEXTURE2DMS
                                                                         : D3D12_RTV_DIMENSION_TEXTURE2DARRAY,
                                                    .Texture2DArray = {view.part.level, view.part.layer, 1}};
    mDevice->CreateRenderTargetView(image.placed.Get(), &description, place);
}

void Pass::WriteDepthView(const ImageView& view, D3D12_CPU_DESCRIPTOR_HANDLE place) const noexcept
{
    const ImageObject& image = mResources.images[view.image];
    const D3D12_DEPTH_STENCIL_VIEW_DESC description{.Format = Translate(image.description.format).attachment,
                                                    .ViewDimension = image.description.samples > 1
                                                                         ? D3D12_DSV_DIMENSION_TEXTURE2DMS
                                                                         : D3D12_DSV_DIMENSION_TEXTURE2DARRAY,
                                                    .Texture2DArray = {view.part.level, view.part.layer, 1}};
    mDevice->CreateDepthStencilView(image.placed.Get(), &description, place);
}
} // namespace wm::gpu
