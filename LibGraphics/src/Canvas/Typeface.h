#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

struct stbtt_fontinfo; // NOLINT(readability-identifier-naming)

namespace wm
{
/// A font file's metrics, in ems, and its outlines.
class Typeface
{
public:
    struct Glyph
    {
        int index = 0;
        float advance = 0.0f;
    };

    /// In pixels, right of and below the pen.
    struct Box
    {
        Int2 corner;
        Int2 size;
    };

    /// How an outline is put on the pixels.
    struct Setting
    {
        int glyph = 0;
        float size = 0.0f;  ///< Of an em.
        float shift = 0.0f; ///< Right, by less than a pixel.
    };

    /// Throws Error if it is no usable font.
    explicit Typeface(std::span<const std::byte> file);
    Typeface(const Typeface&) = delete;
    Typeface& operator=(const Typeface&) = delete;
    ~Typeface();

    [[nodiscard]] float GetAscent() const noexcept { return mAscent; }
    [[nodiscard]] float GetLineHeight() const noexcept { return mLineHeight; }
    [[nodiscard]] Glyph Find(char32_t character);
    [[nodiscard]] float GetKerning(int left, int right);

    [[nodiscard]] Box GetBox(const Setting& setting) const noexcept;
    /// Writes the box's coverage, a byte for each pixel, to rows that are `stride` apart.
    void Rasterize(const Setting& setting, std::span<std::byte> rows, int stride) const noexcept;

private:
    std::vector<unsigned char> mFile;
    std::unique_ptr<stbtt_fontinfo> mInfo;
    float mEmsPerUnit = 0.0f;
    float mAscent = 0.0f;
    float mLineHeight = 0.0f;

    // The file's own tables are slow to search.
    std::unordered_map<char32_t, Glyph> mGlyphs;
    std::unordered_map<std::uint32_t, float> mKernings;
};
} // namespace wm
