#include "Canvas/FontFile.h"

#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>
#include <set>

namespace wm
{
namespace
{
constexpr auto gReadFontTables =
    std::to_array<std::string_view>({"CFF ", "GPOS", "cmap", "glyf", "head", "hhea", "hmtx", "kern", "loca", "maxp"});

std::span<const std::byte> GetFontBytes(std::span<const std::byte> file, std::size_t offset, std::size_t count)
{
    if (offset > file.size() || count > file.size() - offset)
        throw Error("the font is cut short: it has {} bytes, and needs {} at offset {}", file.size(), count, offset);
    return file.subspan(offset, count);
}

/// Big-endian, and padded with zeros.
std::uint32_t ToFontWord(std::span<const std::byte> bytes) noexcept
{
    std::uint32_t word = 0;
    for (std::size_t i = 0; i < 4; ++i)
        word = word << 8U | (i < bytes.size() ? std::to_integer<std::uint32_t>(bytes[i]) : 0U);
    return word;
}

std::uint32_t SumFontTable(std::string_view tag, std::span<const std::byte> table) noexcept
{
    constexpr std::size_t adjustment = 8; // where head has the whole file's sum
    std::uint32_t sum = 0;
    for (std::size_t offset = 0; offset < table.size(); offset += 4)
        sum += offset == adjustment && tag == "head" ? 0U : ToFontWord(table.subspan(offset));
    return sum;
}
} // namespace

std::uint32_t CheckFontFile(std::span<const std::byte> file)
{
    const auto word = [&](std::size_t offset) { return ToFontWord(GetFontBytes(file, offset, 4)); };
    const auto tag = [&](std::size_t offset) {
        return std::string_view(reinterpret_cast<const char*>(GetFontBytes(file, offset, 4).data()), 4);
    };
    const std::uint32_t start = tag(0) == "ttcf" ? word(12) : 0;
    if (tag(start) == "wOFF" || tag(start) == "wOF2")
        throw Error("it is a web font; convert it to TrueType");
    if (word(start) != 0x10000 && tag(start) != "true" && tag(start) != "OTTO")
        throw Error("it is not a TrueType or OpenType font");

    std::set<std::string_view> found;
    const std::size_t tables = word(std::size_t{start} + 4) >> 16U;
    for (std::size_t i = 0; i < tables; ++i)
    {
        const std::size_t record = std::size_t{start} + 12 + 16 * i;
        const std::span table = GetFontBytes(file, word(record + 8), word(record + 12));
        if (std::ranges::count(gReadFontTables, tag(record)) == 0 || table.empty())
            continue;
        if (SumFontTable(tag(record), table) != word(record + 4))
            throw Error("the font's table '{}', at offset {}, is damaged: its checksum is wrong", tag(record),
                        word(record + 8));
        found.insert(tag(record));
    }
    for (const std::string_view needed : {"cmap", "head", "hhea", "hmtx", "maxp"})
    {
        if (!found.contains(needed))
            throw Error("the font has no table '{}'", needed);
    }
    if (!found.contains("CFF ") && !(found.contains("glyf") && found.contains("loca")))
        throw Error("the font has no outlines");
    return start;
}
} // namespace wm
