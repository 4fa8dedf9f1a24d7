#pragma once

#include "Streaming/BulkBlock.h"
#include "Streaming/ObjectFile.h"
#include <Wildmere/Core/ObjectSystems/Object.h>

namespace wm
{
/// A file, and the objects that have been made from it. It has a slot for each record, and then one for each object
/// that it has adopted.
struct Shelf
{
    /// What a GraphReader knows of a slot. Between loads it is blank.
    struct Slot
    {
        enum class State : std::uint8_t
        {
            Untouched,
            Blank, ///< Made, as a weak reference needs it, and waiting for its turn.
            Open,  ///< What it refers to is being loaded.
            Loaded,
            Skipped
        };

        ObjectPtr object;
        State state = State::Untouched;
        bool isNew = false;
        bool lentEarly = false; ///< Another object got it before it was loaded.
    };

    /// What a class in the file is to this program.
    struct Binding
    {
        const Rtti* type = nullptr;
        std::vector<std::pair<const Rtti*, std::uint32_t>> versions{}; ///< In the file, of it and its bases.
    };

    /// With a cache it is a package's: it remembers its objects, and their bulk data stays in the file.
    explicit Shelf(ObjectFile read = {}, Roles loadedRoles = Roles::All,
                   std::shared_ptr<BulkCache> bulkCache = nullptr);

    /// Returns the slot.
    std::uint32_t Adopt(const ObjectPtr& object);
    /// Notes what the slot now is, and holds it if it is a resource.
    void Remember(std::uint32_t slot, const ObjectPtr& object);
    /// After a purge: holds the resources that live, and forgets the dead and those parts of theirs that do not.
    void Tidy();

    /// Null if the class is not registered. Throws Error if the file has a newer version of it.
    [[nodiscard]] const Binding* Bind(std::uint32_t record);

    ObjectFile file;
    Roles roles; ///< For which its records are loaded.
    std::shared_ptr<BulkCache> cache;
    std::vector<Slot> slots;
    std::vector<Binding> bindings;
    bool lostData = false; ///< Whether a load has skipped one of its records, or what one refers to.

    // Only with a cache. The first two are by slot.
    std::vector<std::weak_ptr<Object>> live;
    std::vector<bool> isResource;
    std::vector<ObjectPtr> held;
};

struct ShelfPlace
{
    Shelf* shelf = nullptr;
    std::uint32_t slot = 0;

    [[nodiscard]] Shelf::Slot& Get() const noexcept { return shelf->slots[slot]; }
};
} // namespace wm
