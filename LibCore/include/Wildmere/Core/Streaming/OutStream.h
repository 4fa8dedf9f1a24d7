#pragma once

#include <Wildmere/Core/ObjectSystems/Object.h>
#include <Wildmere/Core/ObjectSystems/Roles.h>

#include <filesystem>

namespace wm
{
class GraphWriter;
class ResourceManager;

/// Saves objects, with all that they refer to, as a .wmof. The same objects always give the same bytes. A weak
/// reference is kept if its target is saved.
class OutStream
{
public:
    /// What is only for other roles is left out. A resource of `packages`, which is borrowed, is named and not stored.
    explicit OutStream(Roles roles = Roles::All, const ResourceManager* packages = nullptr) noexcept;

    void Insert(std::shared_ptr<const Object> object);

    /// Throws Error for a class that is not registered, or a file that cannot be written. A save that fails or is
    /// killed leaves any old file whole.
    void Save(const std::filesystem::path& file) const;
    [[nodiscard]] std::vector<std::byte> SaveToMemory() const;

private:
    void Run(GraphWriter& writer) const;

    Roles mRoles;
    const ResourceManager* mPackages;
    std::vector<std::shared_ptr<const Object>> mObjects;
};
} // namespace wm
