#pragma once

#include <Wildmere/Core/ObjectSystems/Object.h>
#include <Wildmere/Core/Packages/PackageInfo.h>
#include <Wildmere/Core/Streaming/LoadOptions.h>

#include <future>

namespace wm
{
/// A game's resources: objects that are known by a name and a class, and kept in packages (.wmpk). It belongs to one
/// thread at a time. Register the classes first, as for an InStream. Failures throw Error.
class ResourceManager
{
public:
    explicit ResourceManager(const LoadOptions& options = {});
    ResourceManager(const ResourceManager&) = delete;
    ResourceManager& operator=(const ResourceManager&) = delete;
    /// Drops the roots and purges. What the game still holds stays whole, and can still read its bulk data.
    ~ResourceManager();

    [[nodiscard]] Roles GetRoles() const noexcept;

    /// Reads a package, which ResolveFile looks for, but for its bulk data; the file stays open. It is refused if
    /// another has its name, or a resource of the same name and class. Mounting it again does nothing.
    PackageInfo Mount(const std::filesystem::path& file);
    /// Forgets a package's resources. Those that are in use stay whole.
    void Unmount(Name package);
    /// Those that are mounted or added to, in the order of their names, with the resources that they have now. The
    /// fingerprint is that of the file, or for a package that has none, of its resources.
    [[nodiscard]] std::vector<PackageInfo> ListPackages() const;

    /// The resource of that name whose class is T or derives from it. The first call makes it, and before it all that
    /// it refers to, mounting other packages from beside its own or by ResolveFile. No bulk data is read.
    template <detail::Described T = Object>
    [[nodiscard]] std::shared_ptr<T> Load(Name name, std::source_location where = std::source_location::current())
    {
        return std::static_pointer_cast<T>(LoadResource(name, T::GetClassType(), where));
    }

    /// The same if it is loaded already, or else null.
    template <detail::Described T = Object>
    [[nodiscard]] std::shared_ptr<T> FindLoaded(Name name) const
    {
        return std::static_pointer_cast<T>(FindResourceOfType(name, T::GetClassType()));
    }

    /// Makes `object` a resource of that package, which may be a new one, in place of any that it has of the same name
    /// and class; saves then take references to the old one for references to the new. Until it is saved, a Purge
    /// forgets it unless it is in use.
    void Add(Name package, Name name, const ObjectPtr& object, Roles roles = Roles::All);
    /// The same, and makes resources called "name/..." of all that it shares, such as a model's geometries, materials
    /// and textures, in place of any such that the package has. So a saved game that has a Clone of it stores none of
    /// those.
    void AddWithDependencies(Name package, Name name, const ObjectPtr& object, Roles roles = Roles::All);
    /// Saves the package that the file is named after, and mounts the file in its place. Other packages' resources are
    /// named, and all else that it refers to is stored. With fewer than all roles, it writes a copy for only those.
    void SavePackage(const std::filesystem::path& file, Roles roles = Roles::All);

    /// Reads, on a worker thread, the bulk data of `object` and of all that it refers to. The future may be dropped;
    /// it holds the first Error.
    std::future<void> Preload(const Object& object);
    /// Frees that bulk data, or the packages' least recently read until at most `keptBytes` are left. It is read again
    /// when wanted. No other thread may be using it. These return the bytes freed.
    std::size_t Evict(const Object& object);
    std::size_t Trim(std::size_t keptBytes);
    /// Of bulk data that could be evicted.
    [[nodiscard]] std::size_t GetResidentBytes() const noexcept;

    /// A root, which need not be a resource, and all that it refers to survive a Purge.
    void AddRoot(ObjectPtr object);
    void RemoveRoot(const Object& object);
    /// Frees what it has loaded or been given, and what that refers to, unless a root or a shared pointer of the game's
    /// leads to it. What such an object links to stays too: a weak reference's target, a shared part's owner. A cycle
    /// is broken by making shared references null. No other thread may be using these objects. Returns the number
    /// freed.
    std::size_t Purge();

private:
    friend class Catalogue;
    struct State;

    ObjectPtr LoadResource(Name name, const Rtti& type, const std::source_location& where);
    [[nodiscard]] ObjectPtr FindResourceOfType(Name name, const Rtti& type) const;

    std::unique_ptr<State> mState;
};
} // namespace wm
