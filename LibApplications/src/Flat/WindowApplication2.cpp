#include <Wildmere/Applications/WindowApplication2.h>

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Graphics/Renderers/Renderer.h>

#include <algorithm>

namespace wm
{
WindowApplication2::WindowApplication2(const WindowOptions& options)
    : WindowApplication(options), mSize{static_cast<float>(options.size.width), static_cast<float>(options.size.height)}
{
    WM_ASSERT(!options.size.IsEmpty(), "a canvas cannot be {}x{}", options.size.width, options.size.height);
}

void WindowApplication2::OnDraw()
{
    Renderer& renderer = GetRenderer();
    const Float4 paper = renderer.GetClearColor();
    renderer.SetClearColor({0.0f, 0.0f, 0.0f, 1.0f});
    renderer.ClearBuffers();
    renderer.SetClearColor(paper);
    renderer.SetScissor(PlaceCanvas().area);
    renderer.ClearColorBuffer();
    renderer.SetScissor(std::nullopt);
}

Float2 WindowApplication2::ToCanvas(const Float2& point) const noexcept
{
    if (GetWindowSize().IsEmpty() || GetFramebufferSize().IsEmpty())
        return {};
    const auto [area, scale] = PlaceCanvas();
    return (point * GetPixelsPerUnit() - Float2{static_cast<float>(area.x), static_cast<float>(area.y)}) / scale;
}

WindowApplication::CanvasPlace WindowApplication2::PlaceCanvas() const noexcept
{
    const auto [width, height] = GetFramebufferSize();
    const float scale = std::min(static_cast<float>(width) / mSize.x, static_cast<float>(height) / mSize.y);
    const Extent size{static_cast<std::uint32_t>(std::lround(scale * mSize.x)),
                      static_cast<std::uint32_t>(std::lround(scale * mSize.y))};
    return {{static_cast<std::int32_t>(width - size.width) / 2, static_cast<std::int32_t>(height - size.height) / 2,
             size.width, size.height},
            scale};
}
} // namespace wm
