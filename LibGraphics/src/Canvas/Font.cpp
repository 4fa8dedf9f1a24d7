#include <Wildmere/Graphics/Canvas/Font.h>

#include "Canvas/FontParts.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Core/InputOutput/SearchPaths.h>

namespace wm
{
Font::Font(const std::filesystem::path& file) : Font(ReadFile(ResolveFile(file)), Format("{}", file)) {}

Font::Font(std::span<const std::byte> bytes, std::string_view name)
{
    try
    {
        mParts = std::make_unique<Parts>(bytes);
    }
    catch (...)
    {
        detail::RethrowAt(name);
    }
}

Font::Font(Font&& other) noexcept = default;
Font& Font::operator=(Font&& other) noexcept = default;
Font::~Font() = default;

Float2 Font::Measure(std::string_view text, const TextStyle& style) const
{
    mParts->layout.Set(mParts->face, text, style);
    return mParts->layout.GetSize();
}
} // namespace wm
