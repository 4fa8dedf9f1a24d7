#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <typeinfo>
#include <unordered_map>
#include <utility>

namespace wm
{
namespace
{
ObjectPtr CreateBlank(const Object& original)
{
    const Rtti& type = original.GetType();
    if (type.create == nullptr)
        throw Error("cannot clone the {} '{}': its class needs WM_OBJECT and a default constructor", type.name,
                    original.GetName());
    ObjectPtr blank = type.create();
    const Object& made = *blank;
    if (typeid(made) != typeid(original))
        throw Error("cannot clone '{}': its class, derived from {}, lacks WM_OBJECT", original.GetName(), type.name);
    return blank;
}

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
        LoadPartsFirst(mEntries.at(&root));
        return mEntries.at(&root).copy;
    }

private:
    struct Entry
    {
        ObjectPtr copy;
        std::size_t firstByte = 0;
        std::size_t firstReference = 0;
        std::size_t endReference = 0;
        bool reached = false;
    };

    class Reader final : public ByteReader
    {
    public:
        Reader(const Cloner& cloner, const Entry& entry)
            : ByteReader(cloner.GetBytes().subspan(entry.firstByte)), mCloner(cloner), mNext(entry.firstReference)
        {
        }

    private:
        void TransferReference(ObjectPtr& object, Ownership) override
        {
            const ObjectPtr& original = mCloner.mReferences.at(mNext++);
            const auto found = mCloner.mEntries.find(original.get());
            object = found == mCloner.mEntries.end() ? original : found->second.copy;
        }

        const Cloner& mCloner;
        std::size_t mNext;
    };

    void TransferReference(ObjectPtr& object, Ownership ownership) override
    {
        mReferences.push_back(object);
        if (object && (ownership == Ownership::Owned || mDepth == CloneDepth::Everything))
            Discover(*object);
    }

    void Discover(const Object& original)
    {
        if (mEntries.contains(&original))
            return;
        mEntries.emplace(&original, Entry{.copy = CreateBlank(original)});
        mUnsaved.push_back(&original);
    }

    void Save(const Object& original)
    {
        Entry& entry = mEntries.at(&original);
        entry.firstByte = GetBytes().size();
        entry.firstReference = mReferences.size();
        const_cast<Object&>(original).Serialize(*this);
        entry.endReference = mReferences.size();
    }

    /// Cycles aside, what an object refers to is whole by the time that it loads.
    void LoadPartsFirst(Entry& root)
    {
        struct Visit
        {
            Entry* entry;
            std::size_t nextReference;
        };
        root.reached = true;
        std::vector<Visit> path{{&root, root.firstReference}};
        while (!path.empty())
        {
            Visit& visit = path.back();
            if (visit.nextReference == visit.entry->endReference)
            {
                Reader reader(*this, *visit.entry);
                visit.entry->copy->Serialize(reader);
                path.pop_back();
                continue;
            }
            const auto part = mEntries.find(mReferences[visit.nextReference++].get());
            if (part != mEntries.end() && !std::exchange(part->second.reached, true))
                path.push_back({&part->second, part->second.firstReference});
        }
    }

    CloneDepth mDepth;
    std::unordered_map<const Object*, Entry> mEntries; ///< By original.
    std::vector<const Object*> mUnsaved;
    std::vector<ObjectPtr> mReferences;
};
} // namespace

ObjectPtr detail::CloneObject(const Object& original, CloneDepth depth)
{
    return Cloner(depth).Run(original);
}
} // namespace wm
