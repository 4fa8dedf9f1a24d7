#include "Streaming/ObjectFile.h"

#include <Wildmere/Core/InputOutput/BufferIO.h>
#include <Wildmere/Core/InputOutput/FileIO.h>
#include <Wildmere/Core/ObjectSystems/ByteArchives.h>

#include <algorithm>

namespace wm
{
namespace
{
using detail::FileHeader;
using detail::FileKind;

void RequireInFile(bool condition, std::string_view what)
{
    if (!condition)
        throw Error("the file is damaged: {} is out of range", what);
}
} // namespace

ObjectFile::ObjectFile(FileKind kind, const std::filesystem::path& path, const StreamLimits& limits) : mPath(path)
{
    Read(kind, std::make_unique<FileIO>(path, FileIO::Mode::Read), {}, limits);
}

ObjectFile::ObjectFile(std::span<const std::byte> bytes, std::string_view name, const StreamLimits& limits)
{
    Read(FileKind::Objects, std::make_unique<BufferIO>(bytes, name), bytes, limits);
}

void ObjectFile::Read(FileKind kind, std::unique_ptr<BinaryIO> input, std::span<const std::byte> whole,
                      const StreamLimits& limits)
{
    mName = input->GetName();
    const std::uint64_t fileBytes = input->GetSize();
    std::vector<std::byte> start(std::min<std::uint64_t>(fileBytes, FileHeader::msBytes));
    input->Read(std::span(start));
    try
    {
        const FileHeader header = FileHeader::Read(kind, start, fileBytes);
        if (const std::uint64_t bytes = kind == FileKind::Package ? header.bodyBytes : fileBytes; bytes > limits.bytes)
            throw Error("its {} bytes are more than the limit of {}", bytes, limits.bytes);
        mFingerprint = {header.checksum, fileBytes};
        if (whole.empty())
        {
            mBody.resize(header.bodyBytes);
            input->Read(std::span(mBody));
        }
        const std::span<const std::byte> body =
            whole.empty() ? mBody : whole.subspan(FileHeader::msBytes, header.bodyBytes);
        header.CheckBody(body);

        ByteReader reader(body);
        reader(mIndex);
        mValues = body.last(reader.GetRemaining());
        if (CountRecords() > limits.objects)
            throw Error("its {} objects are more than the limit of {}", CountRecords(), limits.objects);
        PlaceRecords();
        PlaceBlocks(FileHeader::msBytes + header.bodyBytes);
        CheckTargets();
        mSource = std::make_shared<BlockSource>(std::move(input));
    }
    catch (...)
    {
        detail::RethrowAt(mName);
    }
}

void ObjectFile::PlaceRecords()
{
    RequireInFile(CountRecords() <= ReferenceParts::msMostTargets && mIndex.referenceCounts.size() == CountRecords() &&
                      mIndex.valueBytes.size() == CountRecords(),
                  "the number of records");
    mStarts.reserve(CountRecords());
    Start next;
    for (std::size_t record = 0; record < CountRecords(); ++record)
    {
        RequireInFile(mIndex.recordClasses[record] < mIndex.classes.size(), "a record's class");
        mStarts.push_back(next);
        next.reference += mIndex.referenceCounts[record];
        next.byte += mIndex.valueBytes[record];
    }
    RequireInFile(next.reference == mIndex.references.size() && next.byte == mValues.size(), "a record's length");
}

void ObjectFile::PlaceBlocks(std::uint64_t first)
{
    std::uint64_t next = first;
    for (StoredBlock& block : mIndex.blocks)
    {
        if (block.size > mFingerprint.bytes - next)
            throw Error("the file is cut short: it ends at byte {}, within its bulk data", mFingerprint.bytes);
        RequireInFile(block.size > 0, "the size of a block");
        block.offset = std::exchange(next, next + block.size);
    }
    if (next != mFingerprint.bytes)
        throw Error("the file is damaged: {} bytes follow its end", mFingerprint.bytes - next);
}

void ObjectFile::CheckTargets() const
{
    constexpr std::size_t mostAncestors = 100;
    std::vector<std::size_t> ancestors;
    for (const StoredClass& stored : mIndex.classes)
    {
        RequireInFile(stored.base <= ancestors.size(), "a class's base");
        ancestors.push_back(stored.base == 0 ? 0 : ancestors[stored.base - 1] + 1);
        RequireInFile(ancestors.back() <= mostAncestors, "the depth of a class's bases");
    }
    for (const StoredEntry& entry : mIndex.entries)
        RequireInFile(entry.record < CountRecords() && entry.roles <= Roles::All, "an entry");
    for (const StoredReference reference : mIndex.references)
    {
        const ReferenceParts parts = ReferenceParts::Of(reference);
        const bool isPossible = parts.isImport
                                    ? parts.number <= mIndex.imports.size() && parts.link != ReferenceParts::msOwned
                                    : parts.number <= CountRecords();
        RequireInFile(isPossible && parts.link <= ReferenceParts::msWeak, "a reference");
    }
}
} // namespace wm
