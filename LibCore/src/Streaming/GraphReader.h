#pragma once

#include "Streaming/Shelf.h"
#include <Wildmere/Core/ObjectSystems/ByteArchives.h>

#include <functional>
#include <map>
#include <set>

namespace wm
{
/// One load: it makes objects from shelves, each after all that it refers to, and without recursion. Unless it is
/// committed, it frees them again and leaves the shelves as they were.
class GraphReader final : private ByteReader
{
public:
    /// Finds a resource of another package, or throws Error.
    using Linker = std::function<ShelfPlace(const Shelf& importer, const StoredImport& import)>;

    /// With no report, warnings go to the log.
    GraphReader(std::vector<std::string>* report, Linker link);
    ~GraphReader() override;

    /// Null if it is skipped. Throws Error, naming the file and the object.
    [[nodiscard]] ObjectPtr Load(ShelfPlace place);
    /// Checks the bulk data that no object has read.
    void VerifyUnusedBlocks(const Shelf& shelf) const;
    /// What has been skipped, so far.
    [[nodiscard]] std::vector<std::string> ListWarnings() const;
    /// Calls each new object's PostLoad, which may throw, and then keeps them all.
    void Commit();

private:
    using State = Shelf::Slot::State;

    struct Visit
    {
        ShelfPlace place;
        std::span<const StoredReference> references; ///< Those still to follow.
    };

    void TransferReference(ObjectPtr& object, Link link) override;
    void TransferBulk(BulkData& data) override;
    [[nodiscard]] std::uint32_t FindVersion(const Rtti& type) const noexcept override;
    void Warn(const std::string& text) override;

    /// Nowhere if the reference is null, or for other roles.
    [[nodiscard]] ShelfPlace Follow(Shelf& from, const ReferenceParts& parts);
    [[nodiscard]] ShelfPlace Import(Shelf& from, std::uint32_t index);
    /// Finds or makes the object, the first time.
    void Touch(ShelfPlace place);
    void Descend(ShelfPlace root);
    void LoadRecord(ShelfPlace place);
    void AddWarning(const Shelf& shelf, const std::string& text);
    [[nodiscard]] static std::string Describe(ShelfPlace place);

    std::vector<std::string>* mReport;
    Linker mLink;
    Shelf mBuiltIns;
    std::map<std::pair<const Shelf*, std::uint32_t>, ShelfPlace> mImports;
    std::set<std::pair<const Shelf*, std::uint32_t>> mUsedBlocks;
    std::map<std::string, std::size_t> mWarnings; ///< With their counts.

    std::vector<ShelfPlace> mTouched;
    std::vector<ShelfPlace> mLoaded; ///< The new ones, in order.
    std::vector<ShelfPlace> mWaiting;
    std::vector<Visit> mPath;
    bool mCommitted = false;

    // Of the record in hand.
    ShelfPlace mCurrent;
    const Shelf::Binding* mBinding = nullptr;
    std::span<const StoredReference> mReferences;
    bool mLacksTarget = false;
};
} // namespace wm
