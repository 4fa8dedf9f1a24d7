#pragma once

#include "Renderers/Direct3D/DescriptorHeaps.h"
#include "Renderers/Direct3D/Resources.h"

namespace wm::gpu
{
/// What is being drawn to. A command list copies the views of its attachments, so one set of them serves every pass.
class Pass
{
public:
    Pass(const LogicalDevice& device, Resources& resources, ID3D12GraphicsCommandList& commands);

    /// The attachments are in their drawing state. Until SetRectangles, all of them is drawn to.
    void Begin(const Attachments& attachments);
    void SetRectangles(const Viewport& viewport, const Viewport& scissor) noexcept;
    void Clear(const ClearValues& values) const noexcept;

private:
    void WriteColorView(const ImageView& view, D3D12_CPU_DESCRIPTOR_HANDLE place) const noexcept;
    void WriteDepthView(const ImageView& view, D3D12_CPU_DESCRIPTOR_HANDLE place) const noexcept;

    const LogicalDevice& mDevice;
    Resources& mResources;
    ID3D12GraphicsCommandList& mCommands;
    DescriptorHeap mColors;
    DescriptorHeap mDepth;
    UINT mColorCount = 0;
    Viewport mWhole;
    std::optional<D3D12_RECT> mPart; ///< The scissor, unless it is the whole: only then is a clear fast.
};
} // namespace wm::gpu
