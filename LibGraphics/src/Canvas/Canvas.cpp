#include <Wildmere/Graphics/Canvas/Canvas.h>

#include "Canvas/FontParts.h"
#include "Canvas/Sheet.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Mathematics/Base/Angle.h>

#include <algorithm>

namespace wm
{
namespace
{
/// Larger text is stretched from this size.
constexpr float gLargestEmPixels = 1024.0f;
/// Small glyphs are drawn at so many places across a pixel, which keeps their spacing even.
constexpr float gGlyphShifts = 4.0f;
constexpr float gLargestShiftedEmPixels = 48.0f;
constexpr std::uint32_t gMostDiskSides = 128;
} // namespace

Canvas::Canvas() : mSheet(std::make_unique<Sheet>()) {}
Canvas::Canvas(Canvas&& other) noexcept = default;
Canvas& Canvas::operator=(Canvas&& other) noexcept = default;
Canvas::~Canvas() = default;

void Canvas::AddRectangle(const CanvasRect& place, const Float4& color)
{
    mSheet->AddQuad(place, {}, color, scale, {});
}

void Canvas::AddLine(const Float2& from, const Float2& to, const Float4& color, float width)
{
    const Float2 across = Normalize(Float2{from.y - to.y, to.x - from.x}) * (0.5f * width);
    const auto corner = [&](const Float2& position) { return CanvasVertex{.position = position, .color = color}; };
    mSheet->Add(std::array{corner(from - across), corner(to - across), corner(from + across), corner(to + across)},
                std::array{0U, 1U, 2U, 2U, 1U, 3U}, scale, {});
}

void Canvas::AddDisk(const Float2& center, float radius, const Float4& color)
{
    if (!(radius * scale > 0.0f))
        return;
    // Its sides then stray from the circle by a tenth of a pixel.
    const auto sides = static_cast<std::uint32_t>(
        std::clamp(gPi * std::sqrt(5.0f * radius * scale), 8.0f, static_cast<float>(gMostDiskSides)));
    std::array<CanvasVertex, gMostDiskSides> rim{};
    std::array<std::uint32_t, std::size_t{3} * gMostDiskSides> fan{};
    for (std::uint32_t i = 0; i < sides; ++i)
    {
        const float angle = 2.0f * gPi * static_cast<float>(i) / static_cast<float>(sides);
        rim[i] = {.position = center + Float2{std::cos(angle), std::sin(angle)} * radius, .color = color};
        fan[3 * i + 1] = i + 1;
        fan[3 * i + 2] = i + 2;
    }
    mSheet->Add(std::span(rim).first(sides), std::span(fan).first(std::size_t{3} * (sides - 2)), scale, {});
}

void Canvas::AddImage(const TexturePtr& texture, const CanvasRect& place, const ImageStyle& style)
{
    WM_ASSERT(texture, "a null image was added to a canvas");
    mSheet->AddQuad(place, style.part, style.tint, scale, {Sheet::Filling::Image, texture, style.filter});
}

void Canvas::AddTriangles(std::span<const CanvasVertex> vertices, std::span<const std::uint32_t> indices,
                          const TexturePtr& texture)
{
    WM_ASSERT(indices.size() % 3 == 0 && (indices.empty() || std::ranges::max(indices) < vertices.size()),
              "{} indices are not whole triangles of {} vertices", indices.size(), vertices.size());
    mSheet->Add(vertices, indices, scale, {texture ? Sheet::Filling::Image : Sheet::Filling::Shape, texture});
}

CanvasRect Canvas::AddText(const Font& font, std::string_view text, const Float2& anchor, const TextStyle& style)
{
    const float shownEm = std::round(8.0f * style.size * scale) / 8.0f;
    WM_ASSERT(shownEm >= 0.0f && std::isfinite(shownEm), "text cannot have an em of {} pixels", shownEm);
    const float emPixels = std::min(shownEm, gLargestEmPixels);
    const float stretch = std::max(shownEm / gLargestEmPixels, 1.0f);
    auto& [face, atlas, layout] = *font.mParts;
    layout.Set(face, text, style);

    const float shifts = emPixels <= gLargestShiftedEmPixels ? gGlyphShifts : 1.0f;
    for (const TextLayout::Letter& letter : layout.GetLetters())
    {
        const Float2 pen = (anchor + letter.pen) * scale;
        const float x = std::round(pen.x * shifts) / shifts;
        if (!std::isfinite(x))
            continue;
        const auto& [page, place, box] = atlas.Find(face, {letter.glyph, emPixels, x - std::floor(x)});
        if (!page)
            continue;
        const auto toRect = [&size = box.size](const Int2& corner, const Float2& origin, float unit) {
            return CanvasRect{origin.x + unit * static_cast<float>(corner.x),
                              origin.y + unit * static_cast<float>(corner.y), unit * static_cast<float>(size.x),
                              unit * static_cast<float>(size.y)};
        };
        mSheet->AddQuad(toRect(box.corner, {std::floor(x), std::round(pen.y)}, stretch),
                        toRect(place, {}, 1.0f / static_cast<float>(page->GetWidth())), style.color, 1.0f,
                        {Sheet::Filling::Glyph, page});
    }
    const Float2 size = layout.GetSize();
    return {anchor.x - GetLeftShare(style.alignment) * size.x, anchor.y, size.x, size.y};
}

void Canvas::PushClip(const CanvasRect& area)
{
    mSheet->PushClip(Float4{area.x, area.y, area.x + area.width, area.y + area.height} * scale);
}

void Canvas::PopClip()
{
    mSheet->PopClip();
}

void Canvas::Draw(Renderer& renderer)
{
    mSheet->Draw(renderer);
}

void Canvas::Clear() noexcept
{
    mSheet->Clear();
}
} // namespace wm
