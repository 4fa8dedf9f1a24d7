#pragma once

#include <Wildmere/Core/ObjectSystems/Roles.h>
#include <Wildmere/Core/Packages/Name.h>
#include <Wildmere/Core/Streaming/Fingerprint.h>

#include <filesystem>
#include <vector>

namespace wm
{
/// What a package's index says.
struct PackageInfo
{
    struct Entry
    {
        Name name;
        std::string className; ///< As files have it: "wm.Texture2D", "Door".
        Roles roles = Roles::All;
    };

    Name name; ///< That of its file, without the extension.
    Fingerprint fingerprint;
    std::uint64_t bulkBytes = 0;
    std::vector<Entry> resources; ///< In the order of their names.
    std::vector<Name> imports;    ///< The other packages that it refers to.
};

/// Reads all of a package, which ResolveFile looks for, and makes none of its objects. Throws Error if any byte of it
/// is damaged.
[[nodiscard]] PackageInfo VerifyPackage(const std::filesystem::path& file);
} // namespace wm
