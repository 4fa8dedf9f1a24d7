#include "Streaming/GraphWriter.h"

#include "ObjectSystems/ClassNames.h"
#include <Wildmere/Core/InputOutput/FileIO.h>

namespace wm
{
GraphWriter::GraphWriter(detail::FileKind kind, Roles roles) : ByteWriter(roles), mKind(kind)
{
    for (const MadeBuiltIn& builtIn : mBuiltIns)
    {
        OfferImport(*builtIn.object, {.name = builtIn.name}, Roles::All);
        mOffers.back().unchecked = &builtIn;
    }
}

void GraphWriter::OfferImport(const Object& object, const ImportName& import, Roles roles)
{
    Known& known = mKnown[&object];
    if (known.offer != 0)
        return;
    mOffers.push_back({import});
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

void GraphWriter::Substitute(const Object& old, const Object& entry)
{
    const Known known = mKnown[&entry];
    if (mKnown.Find(&old) == nullptr)
        mKnown[&old] = known;
}

void GraphWriter::Run()
{
    while (mIndex.recordClasses.size() < mObjects.size())
        SaveRecord(*mObjects[mIndex.recordClasses.size()]);
    ResolveOpenReferences();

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
        mOpenReferences.push_back({mIndex.references.size(), std::move(object)});
    else if (Known& known = mKnown[object.get()]; Overlap(parts.roles & known.roles, GetRoles()))
    {
        parts.roles = parts.roles & known.roles;
        // A part is stored with its owner, whoever else has it.
        if (known.record == 0 && link == Link::Shared && CanImport(known))
            mOpenReferences.push_back({mIndex.references.size(), std::move(object)});
        else if (known.record == 0)
            known.record = AddRecord(std::move(object));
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

bool GraphWriter::CanImport(Known& known)
{
    if (known.offer != 0)
    {
        const MadeBuiltIn* builtIn = std::exchange(mOffers[known.offer - 1].unchecked, nullptr);
        if (builtIn != nullptr && !builtIn->IsUnchanged())
            known.offer = 0;
    }
    return known.offer != 0;
}

std::uint32_t GraphWriter::AddImport(Offer& offer)
{
    if (offer.number == 0)
    {
        const auto [package, name, className] = offer.import;
        mIndex.imports.push_back({std::string(package), std::string(name), std::string(GetCurrentName(className))});
        offer.number = static_cast<std::uint32_t>(mIndex.imports.size());
    }
    return offer.number;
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

void GraphWriter::ResolveOpenReferences()
{
    for (const auto& [index, target] : mOpenReferences)
    {
        ReferenceParts parts = ReferenceParts::Of(mIndex.references[index]);
        if (Known* known = mKnown.Find(target.get()); known != nullptr && Overlap(known->roles, GetRoles()))
        {
            parts.roles = parts.roles & known->roles;
            parts.isImport = known->record == 0 && CanImport(*known);
            parts.number = parts.isImport ? AddImport(mOffers[known->offer - 1]) : known->record;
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
