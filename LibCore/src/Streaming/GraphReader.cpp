#include "Streaming/GraphReader.h"

#include "ObjectSystems/ClassNames.h"
#include "ObjectSystems/Garbage.h"
#include "ObjectSystems/MissingReference.h"
#include "Streaming/BuiltIns.h"
#include <Wildmere/Core/Diagnostics/Log.h>

namespace wm
{
GraphReader::GraphReader(std::vector<std::string>* report, Linker link)
    : ByteReader(std::span<const std::byte>()), mReport(report), mLink(std::move(link))
{
}

GraphReader::~GraphReader()
{
    // Owners go first, so that no destructor recurses far.
    std::vector<ObjectPtr> garbage;
    const auto discard = [&](ShelfPlace place) {
        if (Shelf::Slot& slot = place.Get(); !mCommitted && slot.isNew && slot.object)
            garbage.push_back(std::move(slot.object));
    };
    for (auto loaded = mLoaded.rbegin(); !mCommitted && loaded != mLoaded.rend(); ++loaded)
        discard(*loaded);
    for (const ShelfPlace place : mTouched)
    {
        discard(place);
        place.Get() = {};
    }
    Discard(std::move(garbage));
}

ObjectPtr GraphReader::Load(ShelfPlace place)
{
    Touch(place);
    for (mWaiting.push_back(place); !mWaiting.empty();)
    {
        const ShelfPlace next = mWaiting.back();
        mWaiting.pop_back();
        if (next.Get().state == State::Blank)
            Descend(next);
    }
    return place.Get().object;
}

void GraphReader::VerifyUnusedBlocks(const Shelf& shelf) const
{
    const std::vector<StoredBlock>& blocks = shelf.file.GetIndex().blocks;
    for (std::uint32_t block = 0; block < blocks.size(); ++block)
    {
        if (!mUsedBlocks.contains({&shelf, block}))
            shelf.file.GetSource()->Verify(blocks[block]);
    }
}

std::vector<std::string> GraphReader::ListWarnings() const
{
    std::vector<std::string> lines;
    lines.reserve(mWarnings.size());
    for (const auto& [text, count] : mWarnings)
        lines.push_back(count == 1 ? text : Format("{} (and {} more like it)", text, count - 1));
    return lines;
}

void GraphReader::Commit()
{
    for (const ShelfPlace place : mLoaded)
    {
        try
        {
            place.Get().object->PostLoad();
        }
        catch (...)
        {
            detail::RethrowAt(Describe(place));
        }
    }
    mCommitted = true;
    for (const ShelfPlace place : mLoaded)
    {
        if (!place.shelf->cache)
            continue;
        const ObjectPtr& object = place.Get().object;
        place.shelf->Remember(place.slot, object);
        if (object.use_count() == 1) // only a weak reference leads to it, until its owner is loaded
            place.shelf->held.push_back(object);
    }
    for (std::string& line : ListWarnings())
    {
        if (mReport != nullptr)
            mReport->push_back(std::move(line));
        else
            Log(LogLevel::Warning, "{}", line);
    }
}

void GraphReader::TransferReference(ObjectPtr& object, Link)
{
    if (GetReferenceIndex() >= mReferences.size())
        throw Error("its record has {} references, and Serialize reads more", mReferences.size());
    const StoredReference reference = mReferences[GetReferenceIndex()];
    if (reference == StoredReference())
        return;
    if (const ShelfPlace target = Follow(*mCurrent.shelf, ReferenceParts::Of(reference)); target.shelf != nullptr)
    {
        Shelf::Slot& slot = target.Get();
        slot.lentEarly |= slot.state != State::Loaded;
        object = slot.object;
        mCurrent.shelf->lostData |= !object;
    }
    mLacksTarget |= !object;
}

void GraphReader::TransferBulk(BulkData& data)
{
    const Shelf& shelf = *mCurrent.shelf;
    const std::vector<StoredBlock>& blocks = shelf.file.GetIndex().blocks;
    std::uint32_t number = 0;
    (*this)(number);
    data = {};
    if (number == 0)
        return;
    if (number > blocks.size() || mUsedBlocks.contains({&shelf, number - 1}))
        throw Error("its bulk data is not in the file, or is another object's");
    const StoredBlock& stored = blocks[number - 1];
    std::shared_ptr<BulkBlock>& block = BulkBlock::Of(data);
    if (shelf.cache)
        block = Make<BulkBlock>(BulkBlock::Origin{stored, shelf.file.GetSource(), shelf.cache});
    else
    {
        block = Make<BulkBlock>(stored.size);
        shelf.file.GetSource()->Read(stored, block->Edit());
    }
    mUsedBlocks.emplace(&shelf, number - 1);
}

std::uint32_t GraphReader::FindVersion(const Rtti& type) const noexcept
{
    for (const auto& [known, version] : mBinding->versions)
    {
        if (known == &type)
            return version;
    }
    return 0;
}

void GraphReader::Warn(const std::string& text)
{
    AddWarning(*mCurrent.shelf, text);
}

ShelfPlace GraphReader::Follow(Shelf& from, const ReferenceParts& parts)
{
    if (parts.number == 0 || !Overlap(parts.roles, from.roles))
        return {};
    return parts.isImport ? Import(from, parts.number - 1) : ShelfPlace{&from, parts.number - 1};
}

ShelfPlace GraphReader::Import(Shelf& from, std::uint32_t index)
{
    if (const auto found = mImports.find({&from, index}); found != mImports.end())
        return found->second;
    const StoredImport& import = from.file.GetIndex().imports[index];
    try
    {
        if (!import.package.empty())
            return mImports[{&from, index}] = mLink(from, import);
        const ObjectPtr builtIn = FindBuiltIn(import.name);
        if (!builtIn)
        {
            CheckEngineIsRegistered("wm.VisualEffect");
            throw Error("it needs the engine's '{}', which this release lacks", import.name);
        }
        return mImports[{&from, index}] = {&mBuiltIns, mBuiltIns.Adopt(builtIn)};
    }
    catch (...)
    {
        detail::RethrowAt(from.file.GetName());
    }
}

void GraphReader::Touch(ShelfPlace place)
{
    Shelf& shelf = *place.shelf;
    Shelf::Slot& slot = place.Get();
    if (slot.state != State::Untouched)
        return;
    mTouched.push_back(place);
    if (place.slot < shelf.live.size())
        slot.object = shelf.live[place.slot].lock();
    if (slot.object)
    {
        slot.state = State::Loaded;
        return;
    }
    slot.state = State::Skipped;
    try
    {
        const Shelf::Binding* binding = shelf.Bind(place.slot);
        if (binding == nullptr)
            AddWarning(shelf,
                       Format("an object of the unknown class '{}' is skipped", shelf.file.GetClass(place.slot).name));
        else
            slot = {binding->type->create(), State::Blank, true};
    }
    catch (...)
    {
        detail::RethrowAt(shelf.file.GetName());
    }
}

void GraphReader::Descend(ShelfPlace root)
{
    const auto open = [&](ShelfPlace place) {
        place.Get().state = State::Open;
        mPath.push_back({place, place.shelf->file.GetReferences(place.slot)});
    };
    for (open(root); !mPath.empty();)
    {
        Visit& visit = mPath.back();
        if (visit.references.empty())
        {
            LoadRecord(visit.place);
            mPath.pop_back();
            continue;
        }
        const ReferenceParts parts = ReferenceParts::Of(visit.references.front());
        visit.references = visit.references.subspan(1);
        const ShelfPlace target = Follow(*visit.place.shelf, parts);
        if (target.shelf == nullptr)
            continue;
        Touch(target);
        if (target.Get().state != State::Blank)
            continue;
        if (parts.link == ReferenceParts::msWeak)
            mWaiting.push_back(target);
        else
            open(target);
    }
}

void GraphReader::LoadRecord(ShelfPlace place)
{
    Shelf& shelf = *place.shelf;
    mCurrent = place;
    mBinding = shelf.Bind(place.slot);
    mReferences = shelf.file.GetReferences(place.slot);
    mLacksTarget = false;
    SetRoles(shelf.roles);
    SetBytes(shelf.file.GetValues(place.slot));
    BeginObject(mReferences.size());
    try
    {
        place.Get().object->Serialize(*this);
        if (GetRemaining() != 0 || GetReferenceIndex() != mReferences.size())
            throw Error("Serialize reads less than was saved; has it changed without a new version of the class?");
    }
    catch (const MissingReference& error)
    {
        if (!mLacksTarget || place.Get().lentEarly)
            detail::RethrowAt(Describe(place));
        shelf.lostData = true;
        AddWarning(shelf,
                   Format("a {} is skipped, as it lacks what it refers to: {}", mBinding->type->name, error.what()));
        place.Get() = {.state = State::Skipped};
        return;
    }
    catch (...)
    {
        detail::RethrowAt(Describe(place));
    }
    place.Get().state = State::Loaded;
    mLoaded.push_back(place);
}

void GraphReader::AddWarning(const Shelf& shelf, const std::string& text)
{
    constexpr std::size_t mostKinds = 1000;
    const std::string line = Format("{}: {}", shelf.file.GetName(), text);
    const bool listed = mWarnings.size() < mostKinds || mWarnings.contains(line);
    ++mWarnings[listed ? line : Format("{}: something else is skipped", shelf.file.GetName())];
}

std::string GraphReader::Describe(ShelfPlace place)
{
    const Object& object = *place.Get().object;
    const std::string named = object.GetName().empty() ? "" : Format(" '{}'", object.GetName());
    return Format("{}: record {}, the {}{}", place.shelf->file.GetName(), place.slot, object.GetType().name, named);
}
} // namespace wm
