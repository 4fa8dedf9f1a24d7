#pragma once

#include "Streaming/ObjectIndex.h"
#include <Wildmere/Core/InputOutput/FileHeader.h>
#include <Wildmere/Core/Streaming/Fingerprint.h>
#include <Wildmere/Core/Streaming/LoadOptions.h>

#include <filesystem>

namespace wm
{
/// A .wmof or a .wmpk with all but its bulk data read, and every index in it checked. No object has been made.
class ObjectFile
{
public:
    /// With nothing in it.
    ObjectFile() = default;
    /// These throw Error, naming the file. It stays open; bytes are borrowed.
    ObjectFile(detail::FileKind kind, const std::filesystem::path& path, const StreamLimits& limits);
    ObjectFile(std::span<const std::byte> bytes, std::string_view name, const StreamLimits& limits);

    [[nodiscard]] const std::string& GetName() const noexcept { return mName; }
    /// Empty for bytes.
    [[nodiscard]] const std::filesystem::path& GetPath() const noexcept { return mPath; }
    [[nodiscard]] Fingerprint GetFingerprint() const noexcept { return mFingerprint; }
    [[nodiscard]] const ObjectIndex& GetIndex() const noexcept { return mIndex; }
    [[nodiscard]] const std::shared_ptr<BlockSource>& GetSource() const noexcept { return mSource; }

    [[nodiscard]] std::size_t CountRecords() const noexcept { return mIndex.recordClasses.size(); }
    [[nodiscard]] const StoredClass& GetClass(std::uint32_t record) const noexcept
    {
        return mIndex.classes[mIndex.recordClasses[record]];
    }
    [[nodiscard]] std::span<const StoredReference> GetReferences(std::uint32_t record) const noexcept
    {
        return std::span(mIndex.references).subspan(mStarts[record].reference, mIndex.referenceCounts[record]);
    }
    [[nodiscard]] std::span<const std::byte> GetValues(std::uint32_t record) const noexcept
    {
        return mValues.subspan(mStarts[record].byte, mIndex.valueBytes[record]);
    }

private:
    struct Start
    {
        std::size_t reference = 0;
        std::size_t byte = 0;
    };

    /// `whole` is empty, or all that `input` reads.
    void Read(detail::FileKind kind, std::unique_ptr<BinaryIO> input, std::span<const std::byte> whole,
              const StreamLimits& limits);
    void PlaceRecords();
    void PlaceBlocks(std::uint64_t first);
    void CheckTargets() const;

    std::string mName;
    std::filesystem::path mPath;
    Fingerprint mFingerprint;
    std::shared_ptr<BlockSource> mSource;
    std::vector<std::byte> mBody; ///< Empty if it is borrowed.
    ObjectIndex mIndex;
    std::vector<Start> mStarts;
    std::span<const std::byte> mValues;
};
} // namespace wm
