#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <filesystem>
#include <limits>
#include <memory>
#include <span>
#include <string_view>

namespace wm
{
enum class TextAlignment : std::uint8_t
{
    Left,
    Center,
    Right
};

struct TextStyle
{
    float size = 16.0f; ///< Of an em, in the canvas's units.
    Float4 color{1.0f, 1.0f, 1.0f, 1.0f};
    TextAlignment alignment = TextAlignment::Left;
    /// A longer line is broken at a space, or else within its word.
    float wrapWidth = std::numeric_limits<float>::infinity();
    float lineSpacing = 1.0f; ///< Times the font's own.
};

/// A TrueType or OpenType font, for a Canvas. It keeps the glyphs that it has drawn, and belongs to one thread at a
/// time.
///
/// Text is UTF-8, set from left to right with kerning and no shaping. What the font lacks, and a byte that is not
/// UTF-8, shows as its missing glyph or replacement character.
class Font
{
public:
    /// ResolveFile looks for it; of a collection it takes the first. Throws Error, naming the file and the cause.
    explicit Font(const std::filesystem::path& file);
    /// The same from memory. `name` is for messages.
    Font(std::span<const std::byte> bytes, std::string_view name);
    Font(Font&& other) noexcept;
    Font& operator=(Font&& other) noexcept;
    ~Font();

    /// The width of the longest line, and the height of all of them. Empty text is one line high.
    [[nodiscard]] Float2 Measure(std::string_view text, const TextStyle& style = {}) const;

private:
    friend class Canvas;
    struct Parts;

    std::unique_ptr<Parts> mParts;
};
} // namespace wm
