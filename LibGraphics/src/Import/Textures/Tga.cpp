// Truevision's images, of which stb_image misreads some palettes and kinds of alpha.
#include "Import/Textures/Readers.h"

#include "Import/Textures/TextureBuilder.h"
#include <Wildmere/Core/Memory/Bytes.h>

#include <algorithm>

namespace wm::tga
{
namespace
{
constexpr std::uint8_t gHasRuns = 8; ///< Added to the kind.

enum class Kind : std::uint8_t
{
    Indices = 1,
    Colors,
    Grey
};

struct Header
{
    explicit Header(const ImageFile& file)
        : kind(static_cast<Kind>(file.Read<std::uint8_t>(2) & ~gHasRuns)),
          hasRuns((file.Read<std::uint8_t>(2) & gHasRuns) != 0),
          paletteStart(18U + file.Read<std::uint8_t>(0)),
          firstEntry(file.Read<std::uint16_t>(3)),
          entries(file.Read<std::uint8_t>(1) != 0 ? file.Read<std::uint16_t>(5) : 0U),
          entryBits(file.Read<std::uint8_t>(7)),
          width(file.Read<std::uint16_t>(12)),
          height(file.Read<std::uint16_t>(14)),
          bits(file.Read<std::uint8_t>(16)),
          descriptor(file.Read<std::uint8_t>(17))
    {
    }

    [[nodiscard]] std::size_t GetTexelBytes() const noexcept { return (bits + 7) / 8; }
    [[nodiscard]] std::size_t GetPaletteBytes() const noexcept { return entries * ((entryBits + 7) / 8); }
    [[nodiscard]] std::size_t GetAlphaBits() const noexcept { return descriptor & 0x0FU; }
    [[nodiscard]] bool IsRightToLeft() const noexcept { return (descriptor & 0x10U) != 0; }
    [[nodiscard]] bool IsTopDown() const noexcept { return (descriptor & 0x20U) != 0; }

    Kind kind;
    bool hasRuns;
    std::size_t paletteStart, firstEntry, entries, entryBits;
    std::uint32_t width, height;
    std::size_t bits, descriptor;
};

using Texel = std::array<std::byte, 4>;

/// Of the texels, or of the palette's entries.
StoredFormat FindFormat(const ImageFile& file, const Header& header)
{
    if (header.kind == Kind::Indices && header.bits != 8 && header.bits != 16)
        file.FailUnsupported(Format("indices of {} bits", header.bits));
    const std::size_t bits = header.kind == Kind::Indices ? header.entryBits : header.bits;
    if (bits == 8 || (bits == 16 && header.kind == Kind::Grey))
        return BitFields(bits == 8 ? "l8" : "l8a8");
    if (bits == 15 || bits == 16)
        return BitFields(bits == 16 && header.GetAlphaBits() > 0 ? "b5g5r5a1" : "b5g5r5x1");
    if (bits == 24 || bits == 32)
        return BitFields(bits == 24 ? "b8g8r8" : "b8g8r8a8");
    file.FailUnsupported(Format("{}-bit colours", bits));
}

/// A run may go on from one row to the next.
std::vector<std::byte> ExpandRuns(const ImageFile& file, std::uint64_t offset, std::size_t texelBytes,
                                  std::size_t allBytes)
{
    std::vector<std::byte> bytes(allBytes);
    for (std::size_t filled = 0; filled < allBytes;)
    {
        const auto code = file.Read<std::uint8_t>(offset++);
        const std::size_t runBytes = std::min(((code & 0x7FU) + 1) * texelBytes, allBytes - filled);
        const std::span<const std::byte> given = file.Take(offset, code > 0x7F ? texelBytes : runBytes);
        offset += given.size();
        for (const std::size_t end = filled + runBytes; filled < end; filled += given.size())
            detail::CopyBytes(given, &bytes[filled]);
    }
    return bytes;
}

void LookUpRow(const ImageFile& file, const Header& header, std::span<const Texel> palette,
               std::span<const std::byte> indices, std::span<Texel> row)
{
    for (std::size_t x = 0; x < row.size(); ++x)
    {
        std::uint16_t index = 0;
        std::memcpy(&index, &indices[x * header.GetTexelBytes()], header.GetTexelBytes());
        if (index < header.firstEntry || index - header.firstEntry >= palette.size())
            file.FailMalformed(Format("its palette has no colour {}", index));
        row[x] = palette[index - header.firstEntry];
    }
}

void FillIfClear(std::span<std::byte> texels) noexcept
{
    for (std::size_t alpha = 3; alpha < texels.size(); alpha += sizeof(Texel))
    {
        if (texels[alpha] != std::byte{})
            return;
    }
    for (std::size_t alpha = 3; alpha < texels.size(); alpha += sizeof(Texel))
        texels[alpha] = std::byte{255};
}
} // namespace
} // namespace wm::tga

namespace wm
{
bool IsTga(const ImageFile& file)
{
    if (file.GetBytes().size() < 3)
        return false;
    const auto kind = static_cast<tga::Kind>(file.Read<std::uint8_t>(2) & ~tga::gHasRuns);
    return file.Read<std::uint8_t>(1) <= 1 && kind >= tga::Kind::Indices && kind <= tga::Kind::Grey;
}

TexturePtr ReadTga(const ImageFile& file, const TextureLoadOptions& options)
{
    const tga::Header header(file);
    const StoredFormat stored = tga::FindFormat(file, header);
    const std::size_t texelBytes = header.GetTexelBytes();
    const double texelsPerByte =
        header.hasRuns ? 128.0 / static_cast<double>(texelBytes + 1) : 1.0 / static_cast<double>(texelBytes);
    TextureBuilder builder(file, {.width = header.width, .height = header.height}, {TextureFormat::RGBA8Srgb}, options,
                           texelsPerByte * sizeof(tga::Texel));

    const bool isIndexed = header.kind == tga::Kind::Indices;
    std::vector<tga::Texel> palette(isIndexed ? header.entries : 0);
    UnpackTexels(stored, file.Take(header.paletteStart, header.GetPaletteBytes()),
                 std::as_writable_bytes(std::span(palette)));

    const std::uint64_t start = header.paletteStart + header.GetPaletteBytes();
    const std::size_t rowBytes = header.width * texelBytes;
    const std::vector<std::byte> expanded =
        tga::ExpandRuns(file, start, texelBytes, header.hasRuns ? rowBytes * header.height : 0);
    const std::span<const std::byte> rows = header.hasRuns ? expanded : file.Take(start, rowBytes * header.height);

    const std::span<std::byte> texels = builder.Edit();
    std::vector<tga::Texel> row(header.width);
    const std::span<std::byte> rgba = std::as_writable_bytes(std::span(row));
    for (std::size_t y = 0; y < header.height; ++y)
    {
        if (isIndexed)
            tga::LookUpRow(file, header, palette, rows.subspan(y * rowBytes), row);
        else
            UnpackTexels(stored, rows.subspan(y * rowBytes), rgba);
        if (header.IsRightToLeft())
            std::ranges::reverse(row);
        detail::CopyBytes(rgba, &texels[(header.IsTopDown() ? y : header.height - 1 - y) * rgba.size()]);
    }
    // Writers keep alpha without declaring it, and declare a bit that they never set.
    if (header.GetAlphaBits() <= 1)
        tga::FillIfClear(texels);
    return builder.Finish();
}
} // namespace wm
