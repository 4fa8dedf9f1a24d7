#include <Wildmere/Fx/Description/EffectDescription.h>

#include <Wildmere/Core/InputOutput/FileHeader.h>
#include <Wildmere/Core/Memory/Bytes.h>
#include <Wildmere/Core/ObjectSystems/ByteArchives.h>

#include <algorithm>

namespace wm::fx
{
namespace
{
using wm::detail::FileHeader;
using wm::detail::FileKind;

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

std::span<const std::byte> GetCheckedBody(std::span<const std::byte> bytes)
{
    if (IsWildMagicEffect(bytes))
        throw Error(
            "this is a compiled effect of Wild Magic, whose Cg assembly cannot be used; rewrite its .fx source in "
            "GLSL, as wild-magic.md in the manual shows, and compile that with wmfxcompiler");
    if (!FileHeader::Announces(FileKind::Effect, bytes) && IsPlainText(bytes))
        throw Error("this is source text, where a compiled effect is expected; compile it with wmfxcompiler");
    const FileHeader header = FileHeader::Read(FileKind::Effect, bytes, bytes.size());
    header.CheckBody(bytes.subspan(FileHeader::msBytes));
    return bytes.subspan(FileHeader::msBytes);
}
} // namespace

std::vector<std::byte> WriteEffect(const EffectDescription& effect)
{
    EffectDescription copy = effect; // An archive takes mutable values.
    ByteWriter body;
    body(copy);

    const std::array header = FileHeader::Describe(FileKind::Effect, {body.GetBytes()}).Write();
    std::vector<std::byte> bytes(header.size() + body.GetBytes().size());
    wm::detail::CopyBytes(body.GetBytes(), wm::detail::CopyBytes(header, bytes.data()));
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
    catch (...)
    {
        wm::detail::RethrowAt(fileName);
    }
}
} // namespace wm::fx
