#include "ObjectSystems/ClassNames.h"
#include <Wildmere/Core/ObjectSystems/BulkData.h>
#include <Wildmere/Core/ObjectSystems/ByteArchives.h>

#include <unordered_map>
#include <utility>

namespace wm
{
namespace
{
/// Saves a graph of objects, then loads it into blank copies. Nothing recurses, as trees may be deep.
class Cloner final : public ByteWriter
{
public:
    explicit Cloner(CloneDepth depth) : mDepth(depth) {}

    ObjectPtr Run(const Object& root)
    {
        Discover(root);
        while (!mUnsaved.empty())
        {
            const Object* original = mUnsaved.back();
            mUnsaved.pop_back();
            Save(*original);
        }
        for (Object* copy : LoadPartsFirst(mEntries.at(&root)))
            copy->PostLoad();
        return mEntries.at(&root).copy;
    }

private:
    struct Entry
    {
        ObjectPtr copy;
        std::size_t firstByte = 0;
        std::size_t firstBulk = 0;
        std::size_t firstReference = 0;
        std::size_t endReference = 0;
        bool reached = false;
    };

    struct Reference
    {
        ObjectPtr original;
        Link link;
    };

    class Reader final : public ByteReader
    {
    public:
        Reader(Cloner& cloner, const Entry& entry)
            : ByteReader(cloner.GetBytes().subspan(entry.firstByte)),
              mCloner(cloner),
              mFirstReference(entry.firstReference),
              mNextBulk(entry.firstBulk)
        {
            BeginObject(entry.endReference - entry.firstReference);
        }

    private:
        void TransferReference(ObjectPtr& object, Link) override
        {
            const ObjectPtr& original = mCloner.mReferences.at(mFirstReference + GetReferenceIndex()).original;
            const auto found = mCloner.mEntries.find(original.get());
            object = found == mCloner.mEntries.end() ? original : found->second.copy;
        }

        void TransferBulk(BulkData& data) override { data = std::move(mCloner.mBulk.at(mNextBulk++)); }

        Cloner& mCloner;
        std::size_t mFirstReference;
        std::size_t mNextBulk;
    };

    void TransferReference(ObjectPtr& object, Link link) override
    {
        mReferences.push_back({object, link});
        if (object && (link == Link::Owned || (link == Link::Shared && mDepth == CloneDepth::Everything)))
            Discover(*object);
    }

    void TransferBulk(BulkData& data) override { mBulk.push_back(data); }

    void Discover(const Object& original)
    {
        if (mEntries.contains(&original))
            return;
        mEntries.emplace(&original, Entry{.copy = GetRemakeableType(original, "clone").create()});
        mUnsaved.push_back(&original);
    }

    void Save(const Object& original)
    {
        Entry& entry = mEntries.at(&original);
        entry.firstByte = GetBytes().size();
        entry.firstBulk = mBulk.size();
        entry.firstReference = mReferences.size();
        BeginObject();
        const_cast<Object&>(original).Serialize(*this);
        entry.endReference = mReferences.size();
    }

    /// Cycles aside, what an object refers to is whole by the time that it loads. Returns the copies in that order.
    std::vector<Object*> LoadPartsFirst(Entry& root)
    {
        struct Visit
        {
            Entry* entry;
            std::size_t nextReference;
        };
        root.reached = true;
        std::vector<Visit> path{{&root, root.firstReference}};
        std::vector<Object*> loaded;
        while (!path.empty())
        {
            Visit& visit = path.back();
            if (visit.nextReference == visit.entry->endReference)
            {
                Reader reader(*this, *visit.entry);
                loaded.emplace_back(visit.entry->copy.get())->Serialize(reader);
                path.pop_back();
                continue;
            }
            const Reference& reference = mReferences[visit.nextReference++];
            const auto part = mEntries.find(reference.original.get());
            if (reference.link != Link::Weak && part != mEntries.end() && !std::exchange(part->second.reached, true))
                path.push_back({&part->second, part->second.firstReference});
        }
        return loaded;
    }

    CloneDepth mDepth;
    std::unordered_map<const Object*, Entry> mEntries; ///< By original.
    std::vector<const Object*> mUnsaved;
    std::vector<Reference> mReferences;
    std::vector<BulkData> mBulk;
};
} // namespace

ObjectPtr detail::CloneObject(const Object& original, CloneDepth depth, const std::source_location& where)
{
    const CallerScope caller(where);
    return Cloner(depth).Run(original);
}
} // namespace wm
