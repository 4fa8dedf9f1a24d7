#pragma once

#include "Resources/ResourceTracker.h"

#include <Wildmere/Core/Diagnostics/Error.h>

namespace wm
{
/// What one renderer keeps for each resource of one kind, found by the resource's slot.
template <class Record>
class RecordTable
{
    /// The release of a record that holds nothing of the device's.
    struct Forget
    {
        void operator()(const Record&) const noexcept {}
    };

public:
    explicit RecordTable(ResourceTracker& tracker) noexcept : mTracker(tracker) {}

    [[nodiscard]] Record* Find(ResourceId id) noexcept
    {
        return id.slot < mEntries.size() && mEntries[id.slot].serial == id.serial ? mEntries[id.slot].record.get()
                                                                                  : nullptr;
    }

    /// The record keeps its address. `release` is given that of a resource which had the slot, and has died since the
    /// tracker was last asked.
    template <class Release = Forget>
    Record& Add(ResourceId id, Record record, const Release& release = {})
    {
        mTracker.Watch(id);
        if (mEntries.size() <= id.slot)
            mEntries.resize(id.slot + std::size_t{1});
        Entry& entry = mEntries[id.slot];
        if (entry.record)
            release(*entry.record);
        entry = {id.serial, std::make_unique<Record>(std::move(record))};
        return *entry.record;
    }

    /// Does nothing if there is no such record.
    template <class Release = Forget>
    void Remove(ResourceId id, const Release& release = {})
    {
        if (Record* record = Find(id))
        {
            release(*record);
            mEntries[id.slot] = {};
        }
    }

    void Clear() noexcept { mEntries.clear(); }

private:
    struct Entry
    {
        std::uint64_t serial = 0;
        std::unique_ptr<Record> record;
    };

    ResourceTracker& mTracker;
    std::vector<Entry> mEntries;
};

/// "the Texture2D 'Bark'", or "an unnamed Texture2D".
inline std::string Describe(const Resource& resource)
{
    return resource.GetName().empty() ? Format("an unnamed {}", resource.GetType().name)
                                      : Format("the {} '{}'", resource.GetType().name, resource.GetName());
}

/// Throws Error unless the resource has a copy in system memory to upload.
inline void RequireData(const Resource& resource)
{
    if (!resource.HasData())
        throw Error("{} cannot be uploaded: its data was discarded, and the device has no copy. Call Bind before "
                    "DiscardData, and after a lost device, Lock and fill all of it",
                    Describe(resource));
}
} // namespace wm
