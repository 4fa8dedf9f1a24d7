#include <Wildmere/Core/Packages/ResourceManager.h>

#include "ObjectSystems/ReferenceFinder.h"
#include "Packages/Catalogue.h"
#include "Packages/Preloader.h"
#include "Streaming/GraphReader.h"
#include "Streaming/GraphWriter.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Core/InputOutput/SearchPaths.h>

namespace wm
{
struct ResourceManager::State
{
    std::vector<ObjectPtr> Load(std::span<const Catalogue::Listing> listings)
    {
        GraphReader reader(options.report, std::bind_front(&Catalogue::Link, &catalogue));
        std::vector<ObjectPtr> objects;
        for (const Catalogue::Listing& listing : listings)
        {
            if (!objects.emplace_back(reader.Load(listing.place)))
                throw Error("the {} '{}' cannot be loaded: {}", listing.className, listing.name,
                            reader.ListWarnings().front());
        }
        reader.Commit();
        return objects;
    }

    LoadOptions options;
    Catalogue catalogue{options.roles, options.limits};
    std::map<const Object*, ObjectPtr> roots{};
    Preloader preloader{};
};

Catalogue& Catalogue::Of(const ResourceManager& manager) noexcept
{
    return manager.mState->catalogue;
}

ResourceManager::ResourceManager(const LoadOptions& options) : mState(new State{options}) {}

ResourceManager::~ResourceManager()
{
    try
    {
        while (!mState->roots.empty())
            RemoveRoot(*mState->roots.begin()->first);
        Purge();
    }
    catch (const std::exception& error)
    {
        Log(LogLevel::Warning, "resources may leak: {}", error.what());
    }
}

Roles ResourceManager::GetRoles() const noexcept
{
    return mState->options.roles;
}

PackageInfo ResourceManager::Mount(const std::filesystem::path& file)
{
    return Catalogue::Describe(mState->catalogue.Mount(ResolveFile(file)).file);
}

void ResourceManager::Unmount(Name package)
{
    mState->catalogue.Unmount(package);
}

std::vector<PackageInfo> ResourceManager::ListPackages() const
{
    return mState->catalogue.DescribePackages();
}

void ResourceManager::Add(Name package, Name name, const ObjectPtr& object, Roles roles)
{
    WM_ASSERT(object, "the resource '{}' is null", name);
    mState->catalogue.Add(package, name, object, roles);
}

void ResourceManager::AddWithDependencies(Name package, Name name, const ObjectPtr& object, Roles roles)
{
    WM_ASSERT(object, "the resource '{}' is null", name);
    mState->catalogue.AddWithDependencies(package, name, object, roles);
}

void ResourceManager::SavePackage(const std::filesystem::path& file, Roles roles)
{
    Catalogue& catalogue = mState->catalogue;
    const Name package = Catalogue::GetPackageName(file);
    GraphWriter writer(detail::FileKind::Package, roles);
    try
    {
        const Shelf* shelf = catalogue.FindPackage(package);
        if (shelf == nullptr)
            throw Error("there is no package '{}' to save: Add to it, or Mount it", package);
        if (shelf->file.CountRecords() > 0 && (mState->options.roles & roles) != roles)
            throw Error("the package '{}' was loaded for only some roles, so saving it would lose data", package);
        if (std::error_code absent; roles != Roles::All && equivalent(file, shelf->file.GetPath(), absent))
            throw Error("a copy for only some roles would lose data here; save it in another folder");
        const std::vector<Catalogue::Listing> listings = catalogue.List(package);
        const std::vector<ObjectPtr> objects = mState->Load(listings);
        if (shelf->lostData)
            throw Error("something in the package '{}' was skipped, so saving it would lose data", package);
        for (std::size_t i = 0; i < listings.size(); ++i)
            writer.AddEntry(listings[i].name.GetText(), objects[i], listings[i].roles);
        catalogue.OfferImports(writer, package);
        writer.Run();
    }
    catch (...)
    {
        detail::RethrowAt(Format("{}", file));
    }
    writer.WriteTo(file);
    if (roles == Roles::All)
        catalogue.Remount(file, writer.GetObjects());
}

std::future<void> ResourceManager::Preload(const Object& object)
{
    std::vector<std::weak_ptr<BulkBlock>> blocks;
    ReferenceFinder([&](BulkData& data) {
        if (data.IsInPackage())
            blocks.push_back(BulkBlock::Of(data));
    }).Walk(object);
    return mState->preloader.Request(std::move(blocks));
}

std::size_t ResourceManager::Evict(const Object& object) // NOLINT(*-convert-member-functions-to-static)
{
    std::size_t freed = 0;
    ReferenceFinder([&](BulkData& data) { freed += data.Evict(); }).Walk(object);
    return freed;
}

std::size_t ResourceManager::Trim(std::size_t keptBytes)
{
    return mState->catalogue.GetCache().Trim(keptBytes);
}

std::size_t ResourceManager::GetResidentBytes() const noexcept
{
    return mState->catalogue.GetCache().GetBytes();
}

void ResourceManager::AddRoot(ObjectPtr object)
{
    WM_ASSERT(object, "a root is null");
    const Object* const address = object.get();
    mState->roots.emplace(address, std::move(object));
}

void ResourceManager::RemoveRoot(const Object& object)
{
    if (const auto root = mState->roots.extract(&object))
        mState->catalogue.Release(root.mapped());
}

std::size_t ResourceManager::Purge()
{
    return mState->catalogue.Purge();
}

ObjectPtr ResourceManager::LoadResource(Name name, const Rtti& type, const std::source_location& where)
{
    const detail::CallerScope caller(where);
    const Catalogue::Listing* listing = mState->catalogue.Find(name, type);
    if (listing == nullptr)
        mState->catalogue.FailToFind(name, type);
    if (ObjectPtr loaded = listing->Lock())
        return loaded;
    if (!Overlap(listing->roles, mState->options.roles))
        throw Error("the {} '{}' of the package '{}' is only for other roles", listing->className, name,
                    listing->package);
    return mState->Load({listing, 1}).front();
}

ObjectPtr ResourceManager::FindResourceOfType(Name name, const Rtti& type) const
{
    const Catalogue::Listing* listing = mState->catalogue.Find(name, type);
    return listing != nullptr ? listing->Lock() : nullptr;
}
} // namespace wm
