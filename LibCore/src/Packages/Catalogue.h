#pragma once

#include "Streaming/Shelf.h"
#include <Wildmere/Core/Packages/PackageInfo.h>

#include <map>

namespace wm
{
class GraphWriter;
class ResourceManager;

/// A ResourceManager's packages, and which resource is where.
class Catalogue
{
public:
    struct Listing
    {
        Name name;
        std::string className;
        Roles roles;
        Name package;
        ShelfPlace place;

        [[nodiscard]] ObjectPtr Lock() const noexcept { return place.shelf->live[place.slot].lock(); }
    };

    explicit Catalogue(const StreamLimits& limits) noexcept : mLimits(limits) {}

    [[nodiscard]] static Catalogue& Of(const ResourceManager& manager) noexcept;
    [[nodiscard]] static Name GetPackageName(const std::filesystem::path& file);
    [[nodiscard]] static PackageInfo Describe(const ObjectFile& file);

    [[nodiscard]] BulkCache& GetCache() const noexcept { return *mCache; }
    /// Null if there is none.
    [[nodiscard]] Shelf* FindPackage(Name package);

    Shelf& Mount(const std::filesystem::path& file);
    /// Puts a file that has just been saved from `objects` in place of its package.
    void Remount(const std::filesystem::path& file, std::span<const ObjectPtr> objects);
    void Unmount(Name package);
    void Add(Name package, Name name, const ObjectPtr& object, Roles roles);

    /// Null if there is none. Throws Error if there are several.
    [[nodiscard]] const Listing* Find(Name name, const Rtti& type) const;
    [[noreturn]] void FailToFind(Name name, const Rtti& type) const;
    /// In the order of their names and classes.
    [[nodiscard]] std::vector<Listing> List(Name package) const;

    /// A GraphReader::Linker.
    [[nodiscard]] ShelfPlace Link(const Shelf& importer, const StoredImport& import);
    /// Of the loaded resources of all packages but one.
    void OfferImports(GraphWriter& writer, Name except) const;

    /// Holds it until the next purge, which could not otherwise find the cycles that it leads to.
    void Release(ObjectPtr object)
    {
        if (object)
            mReleased.push_back(std::move(object));
    }
    std::size_t Purge();

private:
    /// Where a class is registered, the name that it would be saved under; so an old name finds it too.
    [[nodiscard]] static std::string_view GetCurrentName(std::string_view className);
    [[nodiscard]] const Listing* FindExactly(Name name, std::string_view className) const;
    Shelf& Shelve(ObjectFile file);

    StreamLimits mLimits;
    std::shared_ptr<BulkCache> mCache = std::make_shared<BulkCache>();
    std::map<Name, Shelf> mPackages;
    std::multimap<Name, Listing> mListings;
    std::vector<std::weak_ptr<Object>> mSuspects; ///< Of packages that were unmounted, or were released and survived.
    std::vector<ObjectPtr> mReleased;
};
} // namespace wm
