#include "Packages/Catalogue.h"

#include "ObjectSystems/ClassNames.h"
#include "ObjectSystems/Garbage.h"
#include "Packages/Dependencies.h"
#include "Streaming/GraphWriter.h"
#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Core/InputOutput/SearchPaths.h>
#include <Wildmere/Core/ObjectSystems/ByteArchives.h>

#include <algorithm>

namespace wm
{
namespace
{
/// It becomes part of a path, and may come from a file.
void CheckPackageName(Name package)
{
    using namespace std::string_view_literals;
    if (package.IsEmpty() || package.GetText().find_first_of("/\\:\0"sv) != std::string_view::npos)
        throw Error("'{}' cannot be the name of a package, which is that of its file, with no folder", package);
}

std::filesystem::path FindPackageFile(Name package, const std::filesystem::path& importer)
{
    const std::string fileName = Format("{}.wmpk", package);
    if (!importer.empty())
    {
        const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
        const std::filesystem::path folder = importer.has_parent_path() ? importer.parent_path() : ".";
        std::error_code error;
        if (std::filesystem::path spelt = folder / PathFromUtf8(fileName); exists(spelt, error))
            return spelt;
        for (std::filesystem::directory_iterator entry(folder, error); entry != end(entry); entry.increment(error))
        {
            if (std::ranges::equal(Format("{}", entry->path().filename()), fileName, {}, lower, lower))
                return entry->path();
        }
    }
    return ResolveFile(PathFromUtf8(fileName));
}
} // namespace

Name Catalogue::GetPackageName(const std::filesystem::path& file)
{
    return Format("{}", file.stem());
}

PackageInfo Catalogue::Describe(const ObjectFile& file)
{
    const ObjectIndex& index = file.GetIndex();
    PackageInfo info{.name = GetPackageName(file.GetPath()), .fingerprint = file.GetFingerprint()};
    for (const StoredBlock& block : index.blocks)
        info.bulkBytes += block.size;
    for (const StoredEntry& entry : index.entries)
        info.resources.push_back({entry.name, file.GetClass(entry.record).name, entry.roles});
    for (const StoredImport& import : index.imports)
    {
        if (!import.package.empty())
            info.imports.emplace_back(import.package);
    }
    std::ranges::sort(info.imports);
    info.imports.erase(std::ranges::unique(info.imports).begin(), info.imports.end());
    return info;
}

Shelf* Catalogue::FindPackage(Name package)
{
    const auto found = mPackages.find(package);
    return found == mPackages.end() ? nullptr : &found->second;
}

std::vector<PackageInfo> Catalogue::DescribePackages() const
{
    std::vector<PackageInfo> packages;
    for (const auto& [name, shelf] : mPackages)
    {
        PackageInfo& info = packages.emplace_back(Describe(shelf.file));
        info.name = name;
        info.resources.clear();
        ByteWriter contents;
        for (Listing& listing : List(name))
        {
            info.resources.push_back({listing.name, listing.className, listing.roles});
            if (const ObjectPtr object = shelf.file.GetPath().empty() ? listing.Lock() : nullptr)
            {
                Fingerprint fingerprint = GetFingerprint(*object);
                contents(listing.name, fingerprint);
                info.fingerprint.bytes += fingerprint.bytes;
            }
        }
        if (shelf.file.GetPath().empty())
            info.fingerprint.checksum = detail::ComputeChecksum({contents.GetBytes()});
    }
    return packages;
}

Shelf& Catalogue::Mount(const std::filesystem::path& file)
{
    ObjectFile read(detail::FileKind::Package, file, mLimits);
    const Name package = GetPackageName(file);
    if (Shelf* mounted = FindPackage(package))
    {
        if (mounted->file.GetFingerprint() == read.GetFingerprint())
            return *mounted;
        throw Error("{}: a different package named '{}' is in use; unmount it first", file, package);
    }
    for (const StoredEntry& entry : read.GetIndex().entries)
    {
        if (const Listing* twin = FindExactly(entry.name, read.GetClass(entry.record).name))
            throw Error("{}: its {} '{}' is in the package '{}' too", file, twin->className, entry.name, twin->package);
    }
    return Shelve(std::move(read));
}

void Catalogue::Remount(const std::filesystem::path& file, std::span<const ObjectPtr> objects)
{
    constexpr StreamLimits unlimited{UINT64_MAX, SIZE_MAX};
    ObjectFile read(detail::FileKind::Package, file, unlimited);
    Unmount(GetPackageName(file));
    Shelf& shelf = Shelve(std::move(read));
    for (std::uint32_t record = 0; record < std::min(objects.size(), shelf.slots.size()); ++record)
        shelf.Remember(record, objects[record]);
}

void Catalogue::Unmount(Name package)
{
    const Shelf* shelf = FindPackage(package);
    if (shelf == nullptr)
        throw Error("the package '{}' is not mounted", package);
    std::ranges::copy_if(shelf->live, std::inserter(mSuspects, mSuspects.end()),
                         [](auto& weak) { return !weak.expired(); });
    for (const Listing& listing : List(package))
        Retire(listing);
    std::erase_if(mListings, [&](const auto& entry) { return entry.second.package == package; });
    mPackages.erase(package);
}

void Catalogue::Add(Name package, Name name, const ObjectPtr& object, Roles roles)
{
    auto* const twin = const_cast<Listing*>(FindTwin(package, name, *object));
    Shelf& shelf = mPackages.try_emplace(package, ObjectFile(), mRoles, mCache).first->second;
    if (twin == nullptr)
    {
        const std::string className(GetStoredName(object->GetType()));
        mListings.emplace(name, Listing{name, className, roles, package, {&shelf, shelf.Adopt(object)}});
        return;
    }
    twin->roles = roles;
    if (twin->Lock() == object)
        return;
    Retire(*twin);
    Release(twin->Lock());
    const std::uint32_t slot = twin->place.slot;
    if (std::ranges::count(shelf.file.GetIndex().entries, slot, &StoredEntry::record) > 1)
        twin->place.slot = shelf.Adopt(object); // its other names keep the record
    else
        shelf.Remember(slot, object);
}

void Catalogue::AddWithDependencies(Name package, Name name, const ObjectPtr& object, Roles roles)
{
    const std::string prefix = Format("{}/", name);
    const auto isBelow = [&, folder = Name(prefix)](const Listing& listing) {
        const std::string_view text = listing.name.GetText();
        return listing.package == package && text.find('/') != std::string_view::npos &&
               Name(text.substr(0, prefix.size())) == folder;
    };
    std::unordered_set<const Object*> named;
    for (const auto& [key, listing] : mListings)
    {
        if (!isBelow(listing))
            named.insert(listing.Lock().get());
    }
    std::vector<Dependency> added = ListDependencies(object, prefix, roles, named);
    added.push_back({name, object, roles});

    for (const Dependency& each : added)
        std::ignore = FindTwin(package, each.name, *each.object);
    std::unordered_set<const Listing*> current;
    for (const Dependency& each : added)
    {
        Add(package, each.name, each.object, each.roles);
        current.insert(FindTwin(package, each.name, *each.object));
    }
    std::erase_if(mListings,
                  [&](const auto& entry) { return isBelow(entry.second) && !current.contains(&entry.second); });
}

const Catalogue::Listing* Catalogue::Find(Name name, const Rtti& type) const
{
    std::vector<const Listing*> derived;
    for (auto [entry, last] = mListings.equal_range(name); entry != last; ++entry)
    {
        const Rtti* const found = FindClass(entry->second.className);
        if (found == &type)
            return &entry->second;
        if (found != nullptr && found->IsDerived(type))
            derived.push_back(&entry->second);
    }
    if (derived.size() > 1)
        throw Error("'{}' is both a {} and a {}; ask for one of them rather than a {}", name, derived[0]->className,
                    derived[1]->className, type.name);
    return derived.empty() ? nullptr : derived.front();
}

void Catalogue::FailToFind(Name name, const Rtti& type) const
{
    if (const auto other = mListings.find(name); other != mListings.end())
    {
        const Listing& listing = other->second;
        const bool registered = FindClass(listing.className) != nullptr;
        if (!registered)
            CheckEngineIsRegistered(listing.className);
        throw Error("'{}' of the package '{}' is a {}, which is not {}", name, listing.package, listing.className,
                    registered ? Format("a {}", type.name) : "a registered class");
    }
    std::string mounted;
    for (const auto& [package, shelf] : mPackages)
        mounted += Format("{}'{}'", mounted.empty() ? "" : ", ", package);
    throw Error("there is no {} named '{}' in the packages that are mounted: {}", type.name, name,
                mounted.empty() ? "none" : mounted);
}

std::vector<Catalogue::Listing> Catalogue::List(Name package) const
{
    std::vector<Listing> listings;
    for (const auto& [name, listing] : mListings)
    {
        if (listing.package == package)
            listings.push_back(listing);
    }
    std::ranges::sort(listings, {},
                      [](const Listing& each) { return std::pair(each.name, GetCurrentName(each.className)); });
    return listings;
}

ShelfPlace Catalogue::Link(const Shelf& importer, const StoredImport& import)
{
    const Listing* listing = FindExactly(import.name, import.className);
    if (listing == nullptr && FindPackage(import.package) == nullptr)
    {
        CheckPackageName(import.package);
        Mount(FindPackageFile(import.package, importer.file.GetPath()));
        listing = FindExactly(import.name, import.className);
    }
    if (listing == nullptr)
        throw Error("it needs the {} '{}', which the package '{}' lacks", import.className, import.name,
                    import.package);
    return listing->place;
}

void Catalogue::OfferImports(GraphWriter& writer, Name saved) const
{
    const auto offer = [&](const Object& object, const Listing& listing) {
        if (listing.package != saved)
            writer.OfferImport(object, {listing.package.GetText(), listing.name.GetText(), listing.className},
                               listing.roles);
        else if (const ObjectPtr entry = listing.Lock())
            writer.Substitute(object, *entry);
    };
    for (const auto& [name, listing] : mListings)
    {
        if (const ObjectPtr object = listing.Lock())
            offer(*object, listing);
    }
    for (const auto& [retired, identity] : mRetired)
    {
        const ObjectPtr object = retired.lock();
        if (const Listing* heir = object ? FindExactly(identity.first, identity.second) : nullptr)
            offer(*object, *heir);
    }
}

std::size_t Catalogue::Purge()
{
    mSuspects.insert(mReleased.begin(), mReleased.end());
    std::vector<ObjectPtr> suspects = std::exchange(mReleased, {});
    const auto addLive = [&](const auto& objects) {
        for (const std::weak_ptr<Object>& weak : objects)
        {
            if (ObjectPtr object = weak.lock())
                suspects.push_back(std::move(object));
        }
    };
    const auto tidy = [&] {
        std::erase_if(mSuspects, [](const auto& weak) { return weak.expired(); });
        std::erase_if(mRetired, [](const auto& entry) { return entry.first.expired(); });
        std::erase_if(mListings, [](const auto& entry) {
            const ShelfPlace place = entry.second.place;
            return place.slot >= place.shelf->file.CountRecords() && !entry.second.Lock();
        });
        for (auto& [name, shelf] : mPackages)
            shelf.Tidy();
    };

    addLive(mSuspects);
    for (auto& [name, shelf] : mPackages)
        addLive(shelf.live);
    for (auto& [name, shelf] : mPackages)
        shelf.held.clear();
    try
    {
        Collection collection = FreeUnreachable(std::move(suspects));
        mReleased = std::move(collection.tied);
        tidy();
        return collection.freed;
    }
    catch (...)
    {
        tidy();
        throw;
    }
}

const Catalogue::Listing* Catalogue::FindTwin(Name package, Name name, const Object& object) const
{
    CheckPackageName(package);
    if (name.IsEmpty())
        throw Error("a resource of the package '{}' needs a name", package);
    const std::string_view className = GetStoredName(GetRemakeableType(object, "add"));
    const Listing* twin = FindExactly(name, className);
    if (twin != nullptr && twin->package != package)
        throw Error("the {} '{}' cannot be added to the package '{}', as '{}' has one", className, name, package,
                    twin->package);
    return twin;
}

void Catalogue::Retire(const Listing& listing)
{
    if (const ObjectPtr object = listing.Lock())
        mRetired.insert_or_assign(object, std::pair(listing.name, listing.className));
}

const Catalogue::Listing* Catalogue::FindExactly(Name name, std::string_view className) const
{
    for (auto [entry, last] = mListings.equal_range(name); entry != last; ++entry)
    {
        if (GetCurrentName(entry->second.className) == GetCurrentName(className))
            return &entry->second;
    }
    return nullptr;
}

Shelf& Catalogue::Shelve(ObjectFile&& file)
{
    const Name package = GetPackageName(file.GetPath());
    Shelf& shelf = mPackages.try_emplace(package, std::move(file), mRoles, mCache).first->second;
    for (const StoredEntry& entry : shelf.file.GetIndex().entries)
        mListings.emplace(
            entry.name,
            Listing{entry.name, shelf.file.GetClass(entry.record).name, entry.roles, package, {&shelf, entry.record}});
    return shelf;
}
} // namespace wm
