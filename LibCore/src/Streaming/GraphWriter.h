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

    /// A shared reference to `object` will name it instead. The first offer of an object counts.
    void OfferImport(const Object& object, StoredImport import, Roles roles);
    void AddEntry(std::string_view name, const std::shared_ptr<const Object>& object, Roles roles = Roles::All);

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
        StoredImport import;
        const MadeBuiltIn* builtIn = nullptr;
        std::uint32_t number = 0; ///< Among the file's imports, once it is used.
    };

    struct WeakReference
    {
        std::size_t index;
        ObjectPtr target;
    };

    void TransferReference(ObjectPtr& object, Link link) override;
    void TransferBulk(BulkData& data) override;

    /// Points `parts` at the offered import, unless there is none or it is a built-in object that has changed.
    bool TryImport(Known& known, ReferenceParts& parts);
    std::uint32_t AddRecord(ObjectPtr object);
    std::uint32_t AddClass(const Rtti& type);
    void SaveRecord(Object& object);
    void ResolveWeakReferences();

    detail::FileKind mKind;
    std::vector<MadeBuiltIn> mBuiltIns = ListMadeBuiltIns();
    std::vector<Offer> mOffers;
    AddressTable<Known> mKnown;
    std::map<const Rtti*, std::uint32_t> mClasses;
    std::pair<const Rtti*, std::uint32_t> mLastClass;
    std::vector<ObjectPtr> mObjects;
    std::vector<WeakReference> mWeakReferences;
    std::vector<std::shared_ptr<BulkBlock>> mBlocks;

    ObjectIndex mIndex;
    ByteWriter mIndexBytes;
    detail::FileHeader mHeader;
    Fingerprint mFingerprint;
};
} // namespace wm
