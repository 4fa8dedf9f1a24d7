#pragma once

#include "Streaming/BlockSource.h"
#include <Wildmere/Core/ObjectSystems/Roles.h>

#include <string>
#include <vector>

/// What a .wmof or a .wmpk says of its objects, as docs/formats.md lays it out.
namespace wm
{
struct StoredClass
{
    std::string name;
    std::uint32_t version = 1;
    std::uint32_t base = 0; ///< An earlier class's index plus 1, or 0.

    void Fields(auto& visit) { visit(name, version, base); }
};

/// A resource of another package or, where that has no name, a built-in object.
struct StoredImport
{
    std::string package;
    std::string name;
    std::string className;

    void Fields(auto& visit) { visit(package, name, className); }
};

/// One of a stream's objects, which has no name, or one of a package's resources.
struct StoredEntry
{
    std::string name;
    std::uint32_t record = 0;
    Roles roles = Roles::All;

    void Fields(auto& visit) { visit(name, record, roles); }
};

/// ```
/// 31                        6    5      4   3   2   0
/// | the target's index + 1 | import | link | roles |
/// ```
/// All zeros is null. Roles with no target is what a save for other roles has left out.
enum class StoredReference : std::uint32_t
{
};

struct ReferenceParts
{
    static constexpr std::uint32_t msMostTargets = (1U << 26U) - 1;
    static constexpr std::uint32_t msOwned = 1;
    static constexpr std::uint32_t msWeak = 2;

    [[nodiscard]] static constexpr ReferenceParts Of(StoredReference reference) noexcept
    {
        const auto bits = static_cast<std::uint32_t>(reference);
        return {static_cast<Roles>(bits & 7U), bits >> 3U & 3U, (bits & 32U) != 0, bits >> 6U};
    }

    [[nodiscard]] constexpr StoredReference Pack() const noexcept
    {
        return StoredReference{static_cast<std::uint32_t>(roles) | link << 3U | (isImport ? 32U : 0U) | number << 6U};
    }

    Roles roles{};
    std::uint32_t link = 0;
    bool isImport = false;
    std::uint32_t number = 0; ///< The target's index plus 1.
};

struct ObjectIndex
{
    std::vector<StoredClass> classes;
    std::vector<StoredImport> imports;
    std::vector<StoredEntry> entries;
    std::vector<StoredBlock> blocks;

    // These three have an element for each record.
    std::vector<std::uint32_t> recordClasses;
    std::vector<std::uint32_t> referenceCounts;
    std::vector<std::uint32_t> valueBytes;

    std::vector<StoredReference> references;

    void Fields(auto& visit)
    {
        visit(classes, imports, entries, blocks, recordClasses, referenceCounts, valueBytes, references);
    }
};
} // namespace wm
