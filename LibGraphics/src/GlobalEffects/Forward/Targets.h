#pragma once

#include <Wildmere/Graphics/Resources/RenderTarget.h>

namespace wm
{
struct PixelSize
{
    std::uint32_t width = 0, height = 0;

    /// Rounded up.
    [[nodiscard]] PixelSize operator/(std::uint32_t divisor) const noexcept
    {
        return {(width + divisor - 1) / divisor, (height + divisor - 1) / divisor};
    }
    bool operator==(const PixelSize&) const = default;
};

[[nodiscard]] inline bool HasSize(const RenderTargetPtr& target, PixelSize size) noexcept
{
    return target && PixelSize{target->GetWidth(), target->GetHeight()} == size;
}

/// Makes `target`, with one attachment of colour or of depth, unless it has that size already.
inline const RenderTargetPtr& FitTarget(RenderTargetPtr& target, std::string_view name, PixelSize size,
                                        TextureFormat format = TextureFormat::RGBA16F, std::uint32_t levels = 1)
{
    if (HasSize(target, size))
        return target;
    RenderTargetOptions options{
        .width = size.width, .height = size.height, .colors = {}, .depth = format, .levels = levels};
    if (!GetInfo(format).depth)
    {
        options.colors = {format};
        options.depth.reset();
    }
    target = Make<RenderTarget>(options);
    target->SetName(name);
    (options.depth ? target->GetDepthTexture() : target->GetColorTexture())->SetName(name);
    return target;
}
} // namespace wm
