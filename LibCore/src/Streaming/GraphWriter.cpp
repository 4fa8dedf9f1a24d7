#include "Streaming/GraphWriter.h"

#include "ObjectSystems/ClassNames.h"
#include <Wildmere/Core/InputOutput/FileIO.h>

namespace wm
{
GraphWriter::GraphWriter(detail::FileKind kind, Roles roles) : ByteWriter(roles), mKind(kind)
{
    for (const MadeBuiltIn& builtIn : mBuiltIns)
    {
        OfferImport(*builtIn.object, {.name = std::string(builtIn.name)}, Roles::All);
        mOffers.back().builtIn = &builtIn;
    }
}

void GraphWriter::OfferImport(const Object& object, StoredImport import, Roles roles)
{
    Known& known = mKnown[&object];
    if (known.offer != 0)
        return;
    mOffers.push_back({std::move(import)});
    known.offer = static_cast<std::uint32_t>(mOffers.size());
    known.roles = roles;
}

void GraphWriter::AddEntry(std::string_view name, const std::shared_ptr<const Object>& object, Roles roles)
{
    Known& known = mKnown[object.get()];
    known.roles = known.record != 0 ? known.roles | roles : roles;
    if (!Overlap(roles, GetRoles()))
        return;
    if (known.record == 0)
        known.record = AddRecord(std::const_pointer_cast<Object>(object));
    mIndex.entries.push_back({std::string(name), known.record - 1, roles});
}

void GraphWriter::Run()
{
    while (mIndex.recordClasses.size() < mObjects.size())
        SaveRecord(*mObjects[mIndex.recordClasses.size()]);
    ResolveWeakReferences();

    mIndexBytes(mIndex);
    mHeader = detail::FileHeader::Describe(mKind, {mIndexBytes.GetBytes(), GetBytes()});
    mFingerprint = {mHeader.checksum, detail::FileHeader::msBytes + mHeader.bodyBytes};
    for (const StoredBlock& block : mIndex.blocks)
        mFingerprint.bytes += block.size;
}

void GraphWriter::WriteTo(BinaryIO& output) const
{
    const std::array header = mHeader.Write();
    output.Write(std::span(header));
    output.Write(mIndexBytes.GetBytes());
    output.Write(GetBytes());
    for (const std::shared_ptr<BulkBlock>& block : mBlocks)
        block->WriteTo(output);
}

void GraphWriter::WriteTo(const std::filesystem::path& path) const
{
    FileIO file(path, FileIO::Mode::Write);
    WriteTo(file);
    file.Commit();
}

void GraphWriter::TransferReference(ObjectPtr& object, Link link)
{
    static_assert(static_cast<std::uint32_t>(Link::Owned) == ReferenceParts::msOwned &&
                  static_cast<std::uint32_t>(Link::Weak) == ReferenceParts::msWeak);
    if (!object)
    {
        mIndex.references.emplace_back();
        return;
    }
    ReferenceParts parts{GetSectionRoles(), static_cast<std::uint32_t>(link)};
    if (link == Link::Weak)
        mWeakReferences.push_back({mIndex.references.size(), std::move(object)});
    else if (Known& known = mKnown[object.get()]; Overlap(parts.roles & known.roles, GetRoles()))
    {
        parts.roles = parts.roles & known.roles;
        // A part is stored with its owner, whoever else has it.
        if (known.record == 0 && (link == Link::Owned || !TryImport(known, parts)))
            known.record = AddRecord(std::move(object));
        if (!parts.isImport)
            parts.number = known.record;
    }
    mIndex.references.push_back(parts.Pack());
}

void GraphWriter::TransferBulk(BulkData& data)
{
    std::uint32_t number = 0;
    if (const std::shared_ptr<BulkBlock>& block = BulkBlock::Of(data))
    {
        mIndex.blocks.push_back({block->GetSize(), block->GetChecksum()});
        mBlocks.push_back(block);
        number = static_cast<std::uint32_t>(mBlocks.size());
    }
    (*this)(number);
}

bool GraphWriter::TryImport(Known& known, ReferenceParts& parts)
{
    if (known.offer == 0)
        return false;
    Offer& offer = mOffers[known.offer - 1];
    if (offer.number == 0)
    {
        if (offer.builtIn != nullptr && !offer.builtIn->IsUnchanged())
        {
            known.offer = 0;
            return false;
        }
        mIndex.imports.push_back(offer.import);
        offer.number = static_cast<std::uint32_t>(mIndex.imports.size());
    }
    parts.isImport = true;
    parts.number = offer.number;
    return true;
}

std::uint32_t GraphWriter::AddRecord(ObjectPtr object)
{
    if (mObjects.size() == ReferenceParts::msMostTargets)
        throw Error("a file holds at most {} objects", ReferenceParts::msMostTargets);
    mObjects.push_back(std::move(object));
    return static_cast<std::uint32_t>(mObjects.size());
}

std::uint32_t GraphWriter::AddClass(const Rtti& type)
{
    if (const auto found = mClasses.find(&type); found != mClasses.end())
        return found->second;
    const std::uint32_t base = type.base != nullptr ? AddClass(type.base()) + 1 : 0;
    const std::string_view registered = FindStoredName(type);
    mIndex.classes.push_back({std::string(registered.empty() ? type.name : registered), type.version, base});
    return mClasses[&type] = static_cast<std::uint32_t>(mIndex.classes.size() - 1);
}

void GraphWriter::SaveRecord(Object& object)
{
    const Rtti& type = GetRemakeableType(object, "save");
    if (&type != mLastClass.first)
    {
        std::ignore = GetStoredName(type);
        mLastClass = {&type, AddClass(type)};
    }
    const std::size_t firstByte = GetPosition();
    try
    {
        BeginObject();
        object.Serialize(*this);
        if (std::max(GetPosition() - firstByte, GetReferenceIndex()) > UINT32_MAX)
            throw Error("its values take over 4 GiB; keep large data in a BulkData");
    }
    catch (...)
    {
        detail::RethrowAt(Format("cannot save the {} '{}'", type.name, object.GetName()));
    }
    mIndex.recordClasses.push_back(mLastClass.second);
    mIndex.referenceCounts.push_back(static_cast<std::uint32_t>(GetReferenceIndex()));
    mIndex.valueBytes.push_back(static_cast<std::uint32_t>(GetPosition() - firstByte));
}

void GraphWriter::ResolveWeakReferences()
{
    for (const auto& [index, target] : mWeakReferences)
    {
        ReferenceParts parts = ReferenceParts::Of(mIndex.references[index]);
        if (Known* known = mKnown.Find(target.get()); known != nullptr && Overlap(known->roles, GetRoles()))
        {
            parts.roles = parts.roles & known->roles;
            if (parts.number = known->record; parts.number == 0)
                TryImport(*known, parts);
        }
        mIndex.references[index] = parts.number != 0 ? parts.Pack() : StoredReference();
    }
}

Fingerprint GetFingerprint(const Object& object)
{
    GraphWriter writer(detail::FileKind::Objects, Roles::All);
    writer.AddEntry({}, {ObjectPtr(), &object});
    writer.Run();
    return writer.GetFingerprint();
}
} // namespace wm
