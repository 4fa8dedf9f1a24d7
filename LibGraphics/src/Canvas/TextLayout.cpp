#include "Canvas/TextLayout.h"

#include <Wildmere/Core/Diagnostics/Assert.h>

#include <algorithm>
#include <bit>
#include <optional>

namespace wm
{
namespace
{
constexpr float gSpacesPerTab = 4.0f;

/// Takes one character from the front of `text`; or one byte, which gives U+FFFD, if that is not UTF-8.
char32_t TakeCharacter(std::string_view& text) noexcept
{
    const auto lead = static_cast<unsigned char>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    char32_t character = lead & (0x7FU >> length);
    bool isValid = length == 0 || (length >= 2 && length <= 4 && length <= text.size());
    for (std::size_t i = 1; isValid && i < length; ++i)
    {
        const auto next = static_cast<unsigned char>(text[i]);
        isValid = std::countl_one(next) == 1;
        character = character << 6U | (next & 0x3FU);
    }
    constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
    isValid = isValid && character >= least[length] && character <= 0x10FFFF && character >> 11U != 0xD800U >> 11U;
    text.remove_prefix(isValid ? std::max<std::size_t>(length, 1) : 1);
    return isValid ? character : U'\uFFFD';
}
} // namespace

void TextLayout::Set(Typeface& face, std::string_view text, const TextStyle& style)
{
    WM_ASSERT(style.size >= 0.0f && std::isfinite(style.size), "text cannot have a size of {}", style.size);
    mLetters.clear();
    mSize = {};
    for (std::size_t start = 0; start <= text.size();)
    {
        std::string_view paragraph = text.substr(start, text.find('\n', start) - start);
        start += paragraph.size() + 1;
        if (paragraph.ends_with('\r'))
            paragraph.remove_suffix(1);
        do
            paragraph = SetLine(face, paragraph, style);
        while (!paragraph.empty());
    }
}

std::string_view TextLayout::SetLine(Typeface& face, std::string_view paragraph, const TextStyle& style)
{
    struct End
    {
        std::string_view rest;
        std::size_t letters;
        float width;
    };
    const std::size_t first = mLetters.size();
    End end{paragraph, first, 0.0f};
    std::optional<End> wordEnd; // its rest starts at the next word
    std::optional<int> previous;
    while (!end.rest.empty())
    {
        std::string_view rest = end.rest;
        const char32_t character = TakeCharacter(rest);
        const bool isSpace = character == U' ' || character == U'\t';
        const Typeface::Glyph glyph = face.Find(isSpace ? U' ' : character);
        const float pen = end.width + (previous ? style.size * face.GetKerning(*previous, glyph.index) : 0.0f);
        const float width = pen + style.size * glyph.advance * (character == U'\t' ? gSpacesPerTab : 1.0f);
        if (!isSpace && width > style.wrapWidth && end.letters > first)
        {
            end = wordEnd.value_or(end);
            break;
        }
        if (!isSpace)
            mLetters.push_back({glyph.index, {pen, mSize.y + style.size * face.GetAscent()}});
        else if (wordEnd && wordEnd->letters == end.letters)
            wordEnd->rest = rest;
        else if (end.letters > first)
            wordEnd = {rest, end.letters, end.width};
        end = {rest, mLetters.size(), width};
        previous = glyph.index;
    }

    mLetters.resize(end.letters);
    for (Letter& letter : std::span(mLetters).subspan(first))
        letter.pen.x -= GetLeftShare(style.alignment) * end.width;
    mSize = {std::max(mSize.x, end.width), mSize.y + style.size * style.lineSpacing * face.GetLineHeight()};
    return end.rest;
}
} // namespace wm
