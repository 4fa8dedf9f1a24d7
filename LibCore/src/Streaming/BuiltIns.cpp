#include "Streaming/BuiltIns.h"

#include "Memory/Ledger.h"
#include <Wildmere/Core/InputOutput/FileHeader.h>
#include <Wildmere/Core/ObjectSystems/ByteArchives.h>

#include <map>

namespace wm
{
namespace
{
struct BuiltInRegistry
{
    struct Entry
    {
        ObjectPtr (*create)() = nullptr;
        MadeBuiltIn made{};
    };

    std::recursive_mutex mutex; ///< Making one may need another.
    std::map<std::string_view, Entry> entries;
};

/// Never destroyed, as static objects may hold built-in ones.
BuiltInRegistry& GetBuiltInRegistry()
{
    static auto* const registry = new BuiltInRegistry;
    return *registry;
}

std::uint64_t SumContents(Object& object)
{
    ByteWriter writer;
    object.Serialize(writer);
    return detail::ComputeChecksum({writer.GetBytes()});
}
} // namespace

void detail::BuiltIn::Register() const
{
    BuiltInRegistry& registry = GetBuiltInRegistry();
    const std::scoped_lock lock(registry.mutex);
    registry.entries[name].create = create;
}

ObjectPtr detail::BuiltIn::Get() const
{
    Register();
    return FindBuiltIn(name);
}

bool MadeBuiltIn::IsUnchanged() const
{
    return SumContents(*object) == checksum;
}

std::vector<MadeBuiltIn> ListMadeBuiltIns()
{
    BuiltInRegistry& registry = GetBuiltInRegistry();
    const std::scoped_lock lock(registry.mutex);
    std::vector<MadeBuiltIn> made;
    for (const auto& [name, entry] : registry.entries)
    {
        if (entry.made.object)
            made.push_back(entry.made);
    }
    return made;
}

ObjectPtr FindBuiltIn(std::string_view name)
{
    BuiltInRegistry& registry = GetBuiltInRegistry();
    const std::scoped_lock lock(registry.mutex);
    const auto found = registry.entries.find(name);
    if (found == registry.entries.end())
        return nullptr;
    if (BuiltInRegistry::Entry& entry = found->second; !entry.made.object)
    {
        const detail::Ledger::Permanent permanent;
        const ObjectPtr object = entry.create();
        entry.made = {found->first, object, SumContents(*object)};
    }
    return found->second.made.object;
}
} // namespace wm
