#pragma once

#include "Streaming/AddressTable.h"
#include "Streaming/BuiltIns.h"
#include "Streaming/BulkBlock.h"
#include "Streaming/ObjectIndex.h"
#include <Wildmere/Core/InputOutput/FileHeader.h>
#include <Wildmere/Core/ObjectSystems/ByteArchives.h>
#include <Wildmere/Core/Streaming/Fingerprint.h>

#include <filesystem>
#include <map>

namespace wm
{
/// Makes one .wmof or .wmpk. Objects are numbered as they are met, breadth first, so no address reaches the file and
/// nothing recurses.
class GraphWriter final : private ByteWriter
{
public:
    GraphWriter(detail::FileKind kind, Roles roles);

    /// A StoredImport, borrowed.
    struct ImportName
    {
        std::string_view package{};
        std::string_view name{};
        std::string_view className{};
    };

    /// Shared references to `object` will name it, unless it is stored as a part. The first offer of an object counts.
    void OfferImport(const Object& object, const ImportName& import, Roles roles);
    void AddEntry(std::string_view name, const std::shared_ptr<const Object>& object, Roles roles = Roles::All);
    /// References to `old` will be to `entry`, unless it has been added or offered itself.
    void Substitute(const Object& old, const Object& entry);

    /// Serializes the entries and all that they lead to. Throws Error, naming an object that cannot be saved.
    void Run();

    // These are for afterwards.
    [[nodiscard]] Fingerprint GetFingerprint() const noexcept { return mFingerprint; }
    /// By record.
    [[nodiscard]] std::span<const ObjectPtr> GetObjects() const noexcept { return mObjects; }
    void WriteTo(BinaryIO& output) const;
    void WriteTo(const std::filesystem::path& path) const;

private:
    /// The numbers are indices plus 1, or 0.
    struct Known
    {
        std::uint32_t record = 0;
        std::uint32_t offer = 0;
        Roles roles = Roles::All;
    };

    struct Offer
    {
        ImportName import;
        const MadeBuiltIn* unchecked = nullptr; ///< A built-in object, until it is known not to have changed.
        std::uint32_t number = 0;               ///< Among the file's imports, once it is used.
    };

    /// One that is weak or may be an import: either depends on whether its target is stored in the end.
    struct OpenReference
    {
        std::size_t index;
        ObjectPtr target;
    };

    void TransferReference(ObjectPtr& object, Link link) override;
    void TransferBulk(BulkData& data) override;

    /// Whether it has been offered, and is not a built-in object that has changed.
    bool CanImport(Known& known);
    std::uint32_t AddImport(Offer& offer);
    std::uint32_t AddRecord(ObjectPtr object);
    std::uint32_t AddClass(const Rtti& type);
    void SaveRecord(Object& object);
    void ResolveOpenReferences();

    detail::FileKind mKind;
    std::vector<MadeBuiltIn> mBuiltIns = ListMadeBuiltIns();
    std::vector<Offer> mOffers;
    AddressTable<Known> mKnown;
    std::map<const Rtti*, std::uint32_t> mClasses;
    std::pair<const Rtti*, std::uint32_t> mLastClass;
    std::vector<ObjectPtr> mObjects;
    std::vector<OpenReference> mOpenReferences;
    std::vector<std::shared_ptr<BulkBlock>> mBlocks;

    ObjectIndex mIndex;
    ByteWriter mIndexBytes;
    detail::FileHeader mHeader;
    Fingerprint mFingerprint;
};
} // namespace wm
