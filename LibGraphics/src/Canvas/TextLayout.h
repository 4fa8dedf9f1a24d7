#pragma once

#include "Canvas/Typeface.h"
#include <Wildmere/Graphics/Canvas/Font.h>

namespace wm
{
/// Sets text in lines. It keeps its memory from one text to the next.
class TextLayout
{
public:
    struct Letter
    {
        int glyph = 0;
        Float2 pen; ///< On the baseline, from the anchor.
    };

    void Set(Typeface& face, std::string_view text, const TextStyle& style);

    [[nodiscard]] std::span<const Letter> GetLetters() const noexcept { return mLetters; }
    [[nodiscard]] Float2 GetSize() const noexcept { return mSize; }

private:
    /// Sets as much of a paragraph as fits on the next line, and returns the rest.
    std::string_view SetLine(Typeface& face, std::string_view paragraph, const TextStyle& style);

    std::vector<Letter> mLetters;
    Float2 mSize;
};

/// How much of a line's width lies left of its anchor.
[[nodiscard]] constexpr float GetLeftShare(TextAlignment alignment) noexcept
{
    return alignment == TextAlignment::Left ? 0.0f : alignment == TextAlignment::Center ? 0.5f : 1.0f;
}
} // namespace wm
