#include "Canvas/Typeface.h"

#include "Canvas/FontFile.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/Memory/Bytes.h>

#define STBTT_assert(condition) static_cast<void>(0) // NOLINT(readability-identifier-naming)
#if !defined(__clang_analyzer__)                     // the library's code is not ours to lint
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#endif
#include <stb_truetype.h>

namespace wm
{
Typeface::Typeface(std::span<const std::byte> file) : mFile(file.size()), mInfo(std::make_unique<stbtt_fontinfo>())
{
    const std::uint32_t start = CheckFontFile(file);
    detail::CopyBytes(file, std::as_writable_bytes(std::span(mFile)).data());
    if (stbtt_InitFont(mInfo.get(), mFile.data(), static_cast<int>(start)) == 0)
        throw Error("the font has no map from Unicode, or outlines of a kind that cannot be read");
    mEmsPerUnit = stbtt_ScaleForMappingEmToPixels(mInfo.get(), 1.0f);
    if (!std::isfinite(mEmsPerUnit))
        throw Error("the font's em has no size");

    int ascent = 0;
    int descent = 0;
    int gap = 0;
    stbtt_GetFontVMetrics(mInfo.get(), &ascent, &descent, &gap);
    mAscent = mEmsPerUnit * (static_cast<float>(ascent) + 0.5f * static_cast<float>(gap));
    mLineHeight = mEmsPerUnit * static_cast<float>(ascent - descent + gap);
}

Typeface::~Typeface() = default;

Typeface::Glyph Typeface::Find(char32_t character)
{
    const auto [entry, isNew] = mGlyphs.try_emplace(character);
    if (isNew)
    {
        const int index = stbtt_FindGlyphIndex(mInfo.get(), static_cast<int>(character));
        int advance = 0;
        stbtt_GetGlyphHMetrics(mInfo.get(), index, &advance, nullptr);
        entry->second = {index, mEmsPerUnit * static_cast<float>(advance)};
    }
    return entry->second;
}

float Typeface::GetKerning(int left, int right)
{
    const auto [entry, isNew] =
        mKernings.try_emplace(static_cast<std::uint32_t>(left) << 16U | static_cast<std::uint32_t>(right));
    if (isNew)
        entry->second = mEmsPerUnit * static_cast<float>(stbtt_GetGlyphKernAdvance(mInfo.get(), left, right));
    return entry->second;
}

Typeface::Box Typeface::GetBox(const Setting& setting) const noexcept
{
    const float scale = mEmsPerUnit * setting.size;
    Int2 low;
    Int2 high;
    stbtt_GetGlyphBitmapBoxSubpixel(mInfo.get(), setting.glyph, scale, scale, setting.shift, 0.0f, &low.x, &low.y,
                                    &high.x, &high.y);
    return {low, high - low};
}

void Typeface::Rasterize(const Setting& setting, std::span<std::byte> rows, int stride) const noexcept
{
    const float scale = mEmsPerUnit * setting.size;
    const Int2 size = GetBox(setting).size;
    stbtt_MakeGlyphBitmapSubpixel(mInfo.get(), reinterpret_cast<unsigned char*>(rows.data()), size.x, size.y, stride,
                                  scale, scale, setting.shift, 0.0f, setting.glyph);
}
} // namespace wm
