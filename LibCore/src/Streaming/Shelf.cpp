#include "Streaming/Shelf.h"

#include "ObjectSystems/ClassNames.h"
#include <Wildmere/Core/Diagnostics/Error.h>

namespace wm
{
namespace
{
/// `derived` or one of its bases, by what a file calls it. A base need not be registered, then or now.
const Rtti* FindAncestor(const Rtti& derived, std::string_view storedName)
{
    if (const Rtti* registered = FindClass(storedName); registered != nullptr && derived.IsDerived(*registered))
        return registered;
    for (const Rtti* type = &derived; type->base != nullptr;)
    {
        type = &type->base();
        if (type->name == storedName && !FindStoredName(*type).starts_with("wm."))
            return type;
    }
    return nullptr;
}
} // namespace

Shelf::Shelf(ObjectFile read, Roles loadedRoles, std::shared_ptr<BulkCache> bulkCache)
    : file(std::move(read)),
      roles(loadedRoles),
      cache(std::move(bulkCache)),
      slots(file.CountRecords()),
      bindings(file.GetIndex().classes.size())
{
    if (!cache)
        return;
    live.resize(slots.size());
    isResource.resize(slots.size());
    for (const StoredEntry& entry : file.GetIndex().entries)
        isResource[entry.record] = true;
}

std::uint32_t Shelf::Adopt(const ObjectPtr& object)
{
    const auto slot = static_cast<std::uint32_t>(slots.size());
    live.resize(slot + std::size_t{1});
    isResource.resize(live.size(), true);
    slots.emplace_back();
    Remember(slot, object);
    return slot;
}

void Shelf::Remember(std::uint32_t slot, const ObjectPtr& object)
{
    if (isResource[slot])
        held.push_back(object);
    live[slot] = object;
}

void Shelf::Tidy()
{
    std::vector<std::uint32_t> forgotten;
    for (std::uint32_t slot = 0; slot < live.size(); ++slot)
    {
        // An expired weak pointer, unlike an empty one, still keeps its object's memory.
        const bool wasLoaded = std::weak_ptr<Object>().owner_before(live[slot]);
        if (const ObjectPtr object = live[slot].lock(); object && isResource[slot])
            held.push_back(object);
        else if (!object && wasLoaded)
            forgotten.push_back(slot);
    }
    // A part that the game has taken from its owner is the game's. The owner's next copy gets a new one.
    while (!forgotten.empty())
    {
        const std::uint32_t slot = forgotten.back();
        forgotten.pop_back();
        live[slot].reset();
        for (const StoredReference reference :
             slot < file.CountRecords() ? file.GetReferences(slot) : std::span<const StoredReference>())
        {
            const ReferenceParts parts = ReferenceParts::Of(reference);
            if (const std::uint32_t part = parts.number - 1; parts.link == ReferenceParts::msOwned &&
                                                             parts.number != 0 && !isResource[part] &&
                                                             !live[part].expired())
            {
                live[part].reset();
                forgotten.push_back(part);
            }
        }
    }
}

const Shelf::Binding* Shelf::Bind(std::uint32_t record)
{
    const ObjectIndex& index = file.GetIndex();
    const std::uint32_t row = index.recordClasses[record];
    if (bindings[row].type != nullptr)
        return &bindings[row];

    Binding binding{FindClass(index.classes[row].name)};
    if (binding.type == nullptr)
    {
        CheckEngineIsRegistered(index.classes[row].name);
        return nullptr;
    }
    if (binding.type->create == nullptr)
        throw Error("a {} cannot be made: its class needs a public default constructor", binding.type->name);
    for (std::uint32_t number = row + 1; number != 0; number = index.classes[number - 1].base)
    {
        const StoredClass& stored = index.classes[number - 1];
        const Rtti* const type = FindAncestor(*binding.type, stored.name);
        if (type == nullptr)
            continue;
        if (stored.version > type->version)
            throw Error("it has version {} of the class {}, which is newer than version {} that this program reads",
                        stored.version, stored.name, type->version);
        binding.versions.emplace_back(type, stored.version);
    }
    return &(bindings[row] = std::move(binding));
}
} // namespace wm
