#include <Wildmere/Core/InputOutput/FileHeader.h>

#include <Wildmere/Core/Diagnostics/Error.h>

#define XXH_INLINE_ALL        // so that it cannot clash with a game's copy
#define XXH_NO_INLINE_HINTS 1 // version 0.8.1 does not compile at -Og with them
#include <xxhash.h>

#include <algorithm>
#include <cstring>

namespace wm::detail
{
namespace
{
struct FileFormat
{
    /// As in PNG, the first byte and the line ending show up a transfer in text mode.
    std::string_view magic;
    std::uint32_t version;
    std::string_view description;
};

constexpr auto gFileFormats = std::to_array<FileFormat>({
    {"\x89WMOF\r\n\x1A", 1, "a file of objects (.wmof)"},
    {"\x89WMPK\r\n\x1A", 1, "a resource package (.wmpk)"},
    {"\x89WMFX\r\n\x1A", 1, "a compiled effect (.wmfx)"},
    {"\x89WMTF\r\n\x1A", 1, "a texture (.wmtf)"},
});

constexpr std::size_t gVersionOffset = 8;
constexpr std::size_t gLengthOffset = 12;
constexpr std::size_t gChecksumOffset = 20;

const FileFormat& GetFormat(FileKind kind) noexcept
{
    return gFileFormats[static_cast<std::size_t>(kind)];
}

[[noreturn]] void FailOtherKind(FileKind wanted, std::span<const std::byte> start)
{
    const std::string_view text(reinterpret_cast<const char*>(start.data()), start.size());
    for (const FileFormat& format : gFileFormats)
    {
        if (text.starts_with(format.magic))
            throw Error("this is {}, where {} is expected", format.description, GetFormat(wanted).description);
    }
    if (text.find("WM_VERSION_5_") <= sizeof(std::uint32_t))
        throw Error("this is a scene of Wild Magic, where {} of Wildmere is expected; LoadScene reads it, and "
                    "wmofconvert converts it",
                    GetFormat(wanted).description);
    throw Error("this is not {}", GetFormat(wanted).description);
}
} // namespace

std::uint64_t ComputeChecksum(ByteSpans parts, std::uint64_t seed) noexcept
{
    if (parts.size() == 1)
        return XXH3_64bits_withSeed(parts.begin()->data(), parts.begin()->size(), seed);
    XXH3_state_t state{};
    XXH3_64bits_reset_withSeed(&state, seed);
    for (const std::span<const std::byte> part : parts)
        XXH3_64bits_update(&state, part.data(), part.size());
    return XXH3_64bits_digest(&state);
}

FileHeader FileHeader::Describe(FileKind kind, ByteSpans body) noexcept
{
    FileHeader header{.kind = kind, .version = GetFormat(kind).version};
    for (const std::span<const std::byte> part : body)
        header.bodyBytes += part.size();
    header.checksum = ComputeChecksum(body, header.version);
    return header;
}

bool FileHeader::Announces(FileKind kind, std::span<const std::byte> start) noexcept
{
    const auto magic = std::as_bytes(std::span(GetFormat(kind).magic));
    const std::size_t count = std::min(start.size(), magic.size());
    return std::ranges::equal(start.first(count), magic.first(count));
}

FileHeader FileHeader::Read(FileKind kind, std::span<const std::byte> start, std::uint64_t fileBytes)
{
    if (!Announces(kind, start))
        FailOtherKind(kind, start);
    if (start.size() < msBytes)
        throw Error("the file is cut short: it has {} bytes, and its header alone takes {}", fileBytes, msBytes);
    FileHeader header{.kind = kind};
    std::memcpy(&header.version, &start[gVersionOffset], sizeof header.version);
    std::memcpy(&header.bodyBytes, &start[gLengthOffset], sizeof header.bodyBytes);
    std::memcpy(&header.checksum, &start[gChecksumOffset], sizeof header.checksum);
    if (header.version > GetFormat(kind).version)
        throw Error("the file has format version {}, which is newer than version {} that this program reads",
                    header.version, GetFormat(kind).version);
    if (header.version == 0)
        throw Error("the file is damaged: it has format version 0");
    if (header.bodyBytes > fileBytes - msBytes)
        throw Error("the file is cut short: at least {} bytes should follow its header, and {} do", header.bodyBytes,
                    fileBytes - msBytes);
    return header;
}

std::array<std::byte, FileHeader::msBytes> FileHeader::Write() const noexcept
{
    std::array<std::byte, msBytes> bytes{};
    std::ranges::copy(std::as_bytes(std::span(GetFormat(kind).magic)), bytes.begin());
    std::memcpy(&bytes[gVersionOffset], &version, sizeof version);
    std::memcpy(&bytes[gLengthOffset], &bodyBytes, sizeof bodyBytes);
    std::memcpy(&bytes[gChecksumOffset], &checksum, sizeof checksum);
    return bytes;
}

void FileHeader::CheckBody(std::span<const std::byte> body) const
{
    if (body.size() != bodyBytes || ComputeChecksum({body}, version) != checksum)
        throw Error("the file is damaged: its header does not match its contents");
}
} // namespace wm::detail
