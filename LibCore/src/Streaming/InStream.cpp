#include <Wildmere/Core/Streaming/InStream.h>

#include "Packages/Catalogue.h"
#include "Streaming/GraphReader.h"
#include <Wildmere/Core/InputOutput/SearchPaths.h>

namespace wm
{
InStream::InStream(const LoadOptions& options, ResourceManager* packages) noexcept
    : mOptions(options), mPackages(packages)
{
}

void InStream::Load(const std::filesystem::path& file, std::source_location where)
{
    const detail::CallerScope caller(where);
    Load(ObjectFile(detail::FileKind::Objects, ResolveFile(file), mOptions.limits));
}

void InStream::Load(std::span<const std::byte> bytes, std::string_view name, std::source_location where)
{
    const detail::CallerScope caller(where);
    Load(ObjectFile(bytes, name, mOptions.limits));
}

void InStream::Load(ObjectFile file)
{
    Shelf shelf(std::move(file),
                mOptions.roles & (mPackages != nullptr ? Catalogue::Of(*mPackages).GetRoles() : Roles::All));
    GraphReader reader(mOptions.report, [&](const Shelf& importer, const StoredImport& import) {
        if (mPackages == nullptr)
            throw Error("it needs '{}' of the package '{}', so its InStream needs a ResourceManager", import.name,
                        import.package);
        return Catalogue::Of(*mPackages).Link(importer, import);
    });
    std::vector<ObjectPtr> loaded;
    for (const StoredEntry& entry : shelf.file.GetIndex().entries)
        loaded.push_back(reader.Load({&shelf, entry.record}));
    reader.VerifyUnusedBlocks(shelf);
    reader.Commit();
    mObjects.insert(mObjects.end(), loaded.begin(), loaded.end());
    mNames += Format("{}{}", mNames.empty() ? "" : ", ", shelf.file.GetName());
}

void InStream::FailToGet(std::size_t index, const Rtti& type) const
{
    const std::string_view names = mNames.empty() ? std::string_view("an InStream") : mNames;
    if (index >= mObjects.size())
        throw Error("{}: there is no object {}, as it has {}", names, index, mObjects.size());
    if (!mObjects[index])
        throw Error("{}: object {} was skipped", names, index);
    throw Error("{}: object {} is a {}, and not a {}", names, index, mObjects[index]->GetType().name, type.name);
}
} // namespace wm
