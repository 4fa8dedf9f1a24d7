#include <Wildmere/Core/ObjectSystems/Archive.h>

#include "ObjectSystems/MissingReference.h"
#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Core/ObjectSystems/BulkData.h>

#include <algorithm>

namespace wm
{
namespace
{
/// Well within the megabyte of stack that a thread has on Windows.
constexpr std::uint32_t gMaxNesting = 500;

struct SectionSize
{
    std::uint32_t bytes = 0;
    std::uint32_t references = 0;
};

std::span<std::byte> AsSavedBytes(std::string_view text) noexcept
{
    return std::as_writable_bytes(std::span(const_cast<char*>(text.data()), text.size()));
}
} // namespace

std::size_t Archive::Count(std::size_t count)
{
    const std::uint64_t stored = TransferCompactly(count);
    if (IsLoading() && stored > CountBytesLeft() + (mReferences - mReference))
        throw Error("the data is cut short: {} values are expected at byte {}, where {} bytes remain", stored,
                    mPosition, CountBytesLeft());
    return static_cast<std::size_t>(stored);
}

std::string_view Archive::Text(std::string_view text)
{
    const std::uint64_t size = TransferCompactly(text.size());
    if (!IsLoading())
    {
        TransferBytes(AsSavedBytes(text));
        return text;
    }
    if (size > CountBytesLeft())
        Overflow(size);
    return {reinterpret_cast<const char*>(mWindow.data()) + std::exchange(mPosition, mPosition + size), size};
}

void Archive::Check(std::string_view magic)
{
    std::string stored(magic);
    TransferBytes(AsSavedBytes(stored));
    if (stored != magic)
        throw Error("the mark '{}' is missing from byte {}", magic, mPosition - magic.size());
}

std::uint32_t Archive::Version(std::uint32_t current)
{
    const std::uint64_t stored = TransferCompactly(current);
    if (stored > current)
        throw Error("a value has version {}, which is newer than version {} that this program reads", stored, current);
    return static_cast<std::uint32_t>(stored);
}

void Archive::Warn(const std::string& text)
{
    Log(LogLevel::Warning, "{}", text);
}

void Archive::Overflow(std::size_t bytes)
{
    throw Error("the data is cut short: {} bytes are expected at byte {}, where {} remain", bytes, mPosition,
                CountBytesLeft());
}

void Archive::TransferReference(ObjectPtr&, Link)
{
    throw Error("this archive holds plain values only, and was given a reference to an object");
}

void Archive::TransferBulk(BulkData& data)
{
    const std::span<const std::byte> saved = IsSaving() ? data.Get() : std::span<const std::byte>();
    const std::string_view bytes = Text({reinterpret_cast<const char*>(saved.data()), saved.size()});
    if (IsLoading())
        data = BulkData(std::as_bytes(std::span(bytes)));
}

std::uint64_t Archive::TransferCompactly(std::uint64_t number)
{
    constexpr std::uint8_t more = 0x80; // LEB128
    if (!IsLoading())
    {
        std::uint64_t rest = number;
        do
        {
            auto byte = static_cast<std::uint8_t>(rest >= more ? rest | more : rest);
            Transfer(byte);
        } while ((rest >>= 7U) != 0);
        return number;
    }
    std::uint64_t loaded = 0;
    for (unsigned shift = 0; shift < 63; shift += 7)
    {
        std::uint8_t byte = 0;
        Transfer(byte);
        loaded |= std::uint64_t{byte} % more << shift;
        if (byte < more)
            return loaded;
    }
    throw Error("the number before byte {} has no end", mPosition);
}

std::optional<Archive::Section> Archive::OpenSection(Roles roles)
{
    const bool wanted = Overlap(mRoles, mSectionRoles & roles);
    bool present = wanted;
    Transfer(present);
    if (!present)
        return std::nullopt;
    SectionSize size;
    (*this)(size.bytes, size.references);
    if (size.bytes > CountBytesLeft() || size.references > mReferences - std::min(mReference, mReferences))
        throw Error("the data is cut short: a section at byte {} runs past its end", mPosition);
    const Section section{mSectionRoles, mPosition + size.bytes, mReference + size.references};
    if (wanted)
    {
        mSectionRoles = mSectionRoles & roles;
        return section;
    }
    mPosition = section.byte;
    mReference = section.reference;
    return std::nullopt;
}

void Archive::CloseSection(const Section& section)
{
    mSectionRoles = section.outerRoles;
    if (IsLoading() && (mPosition != section.byte || mReference != section.reference))
        throw Error("the section that ends at byte {} is not what Serialize reads", section.byte);
    if (!IsSaving())
        return;
    if (std::max(mPosition - section.byte, mReference - section.reference) > UINT32_MAX)
        throw Error("a section is over 4 GiB; keep large data in a BulkData");
    const SectionSize size{static_cast<std::uint32_t>(mPosition - section.byte),
                           static_cast<std::uint32_t>(mReference - section.reference)};
    std::memcpy(&mWindow[section.byte - sizeof size], &size, sizeof size);
}

void Archive::FailRequirement(std::string_view what)
{
    throw MissingReference("it has no {}", what);
}

void Archive::FailType(const Object& found, const Rtti& expected)
{
    throw Error("found a {} where a {} belongs", found.GetType().name, expected.name);
}

detail::StandardValues::Nested::Nested(Archive& archive) : mArchive(archive)
{
    if (archive.mNesting >= gMaxNesting && (archive.IsLoading() || archive.IsSaving()))
        throw Error("containers are nested more than {} deep", gMaxNesting);
    ++archive.mNesting;
}

void detail::StandardValues::Sort(std::span<const void*> items, bool (*less)(const void*, const void*))
{
    std::ranges::sort(items, less);
}
} // namespace wm
