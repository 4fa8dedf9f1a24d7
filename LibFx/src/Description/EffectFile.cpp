#include <Wildmere/Fx/Description/EffectDescription.h>

#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm::fx
{
namespace
{
/// As in PNG, the first byte and the line ending show up a transfer in text mode.
constexpr std::array<std::uint8_t, 8> gMagic{0x89, 'W', 'M', 'F', 'X', '\r', '\n', 0x1A};
constexpr std::uint32_t gFormatVersion = 1;
constexpr std::size_t gHeaderBytes = 28;

struct FileHeader
{
    std::array<std::uint8_t, 8> magic = gMagic;
    std::uint32_t version = gFormatVersion;
    std::uint64_t length = 0;   ///< Of what follows the header.
    std::uint64_t checksum = 0; ///< Likewise.

    void Fields(auto& visit) { visit(magic, version, length, checksum); }
};

/// 64-bit FNV-1a.
std::uint64_t GetChecksum(std::span<const std::byte> bytes)
{
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const std::byte byte : bytes)
        hash = (hash ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001B3;
    return hash;
}

bool StartsLikeEffect(std::span<const std::byte> bytes)
{
    const std::size_t count = std::min(bytes.size(), gMagic.size());
    return std::ranges::equal(bytes.first(count), std::as_bytes(std::span(gMagic)).first(count));
}

bool IsPlainText(std::span<const std::byte> bytes)
{
    return std::ranges::all_of(bytes, [](std::byte byte) {
        const int code = std::to_integer<int>(byte);
        return code >= ' ' || (code >= '\t' && code <= '\r');
    });
}

/// Those have no signature, but start with a count of techniques, a count of passes and a shader's name.
bool IsWildMagicEffect(std::span<const std::byte> bytes)
{
    std::array<std::uint32_t, 3> start{};
    if (bytes.size() < sizeof(start))
        return false;
    ByteReader reader(bytes);
    reader(start);
    const auto [techniques, passes, nameLength] = start;
    return techniques >= 1 && techniques <= 16 && passes >= 1 && passes <= 16 && nameLength >= 1 &&
           nameLength <= std::min<std::size_t>(255, reader.GetRemaining()) &&
           IsPlainText(bytes.subspan(sizeof(start), nameLength));
}

const char* DescribeOtherFile(std::span<const std::byte> bytes)
{
    if (IsWildMagicEffect(bytes))
        return "this is a compiled effect of Wild Magic, whose Cg assembly cannot be used; rewrite the shader from its "
               ".fx source";
    if (IsPlainText(bytes))
        return "this is source text, where a compiled effect is expected; compile it with wmfxcompiler";
    return "this is not a compiled effect";
}

std::span<const std::byte> GetCheckedBody(std::span<const std::byte> bytes)
{
    if (!StartsLikeEffect(bytes))
        throw Error(DescribeOtherFile(bytes));
    if (bytes.size() < gHeaderBytes)
        throw Error("the file is cut short: it has {} bytes, and its header alone takes {}", bytes.size(),
                    gHeaderBytes);

    FileHeader header;
    ByteReader reader(bytes);
    reader(header);
    const std::span<const std::byte> body = bytes.subspan(gHeaderBytes);
    if (header.version > gFormatVersion)
        throw Error("the file has format version {}, which is newer than version {} that this program reads",
                    header.version, gFormatVersion);
    if (body.size() < header.length)
        throw Error("the file is cut short: {} bytes should follow its header, and {} do", header.length, body.size());
    if (header.version == 0 || body.size() != header.length || GetChecksum(body) != header.checksum)
        throw Error("the file is damaged: its header does not match its contents");
    return body;
}
} // namespace

std::vector<std::byte> WriteEffect(const EffectDescription& effect)
{
    EffectDescription copy = effect; // An archive takes mutable values.
    ByteWriter body;
    body(copy);

    FileHeader header{.length = body.GetBytes().size(), .checksum = GetChecksum(body.GetBytes())};
    ByteWriter head;
    head(header);

    std::vector<std::byte> bytes(head.GetBytes().begin(), head.GetBytes().end());
    bytes.insert(bytes.end(), body.GetBytes().begin(), body.GetBytes().end());
    return bytes;
}

EffectDescription ReadEffect(std::span<const std::byte> bytes, std::string_view fileName)
{
    try
    {
        EffectDescription effect;
        ByteReader reader(GetCheckedBody(bytes));
        reader(effect);
        if (reader.GetRemaining() != 0)
            throw Error("the file is damaged: {} bytes follow the effect", reader.GetRemaining());
        Validate(effect);
        return effect;
    }
    catch (const Error& error)
    {
        throw Error("{}: {}", fileName, error.what());
    }
}
} // namespace wm::fx
