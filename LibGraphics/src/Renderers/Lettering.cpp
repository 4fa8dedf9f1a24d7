#include "Renderers/Lettering.h"

#include "LocalEffects/StockEffects.h"

#include <bit>
#include <stb_easy_font.h>

namespace wm
{
namespace
{
/// No glyph of the font has more rectangles than this.
constexpr std::size_t gRectanglesPerGlyph = 16;
} // namespace

Lettering::Lettering()
{
    mVisual.SetEffectInstance(CreateStockInstance(StockEffect::Text));
}

const Visual& Lettering::Lay(std::int32_t x, std::int32_t y, std::string_view text, const TextOptions& options)
{
    // The font has printable ASCII only; any other character becomes one question mark.
    mAscii.clear();
    for (const char letter : text)
    {
        const auto code = static_cast<unsigned char>(letter);
        if (letter == '\n' || (code >= ' ' && code <= '~'))
            mAscii += letter;
        else if (letter != '\r' && (code & 0xC0U) != 0x80U)
            mAscii += letter == '\t' ? ' ' : '?';
    }
    mCorners.resize(4 * gRectanglesPerGlyph * mAscii.size());
    const auto rectangles = static_cast<std::size_t>(stb_easy_font_print(
        0.0f, 0.0f, mAscii.data(), nullptr, mCorners.data(), static_cast<int>(std::span(mCorners).size_bytes())));

    constexpr std::array<std::size_t, 6> twoTriangles{0, 1, 2, 0, 2, 3};
    const std::size_t count = rectangles * twoTriangles.size();
    Reserve(count);
    std::byte* next = mVertices->Edit(mVertices->GetRange(0, count)).data();
    for (std::size_t rectangle = 0; rectangle < rectangles; ++rectangle)
    {
        for (const std::size_t corner : twoTriangles)
        {
            const Float3& place = mCorners[4 * rectangle + corner].position;
            const Float2 pixel =
                Float2{static_cast<float>(x), static_cast<float>(y)} + options.scale * Float2{place.x, place.y};
            std::memcpy(next, &pixel, sizeof pixel);
            next += sizeof pixel;
        }
    }
    mVisual.SetDrawRange({0, static_cast<std::uint32_t>(count)});
    mVisual.GetEffectInstance()->SetConstant("ink", options.color);
    return mVisual;
}

void Lettering::Reserve(std::size_t vertices)
{
    if (mVertices && mVertices->GetCount() >= vertices)
        return;
    mVertices = Make<VertexBuffer>(VertexFormat{{VertexSemantic::Position, AttributeType::Float32x2}},
                                   std::bit_ceil(vertices), Usage::Streaming);
    mVisual.SetGeometry(Make<Geometry>(GeometryOptions{.vertices = {mVertices}, .bound = Bound()}));
}
} // namespace wm
