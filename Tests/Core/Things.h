#pragma once

#include "Support/TestSupport.h"
#include <Wildmere/Core.h>

/// A game's classes, for the tests of streams and packages.
namespace wm::test
{
using Bytes = std::vector<std::byte>;

class Thing : public Object
{
    WM_OBJECT(Thing, Object)
    explicit Thing(std::string_view name = {});
    ~Thing() override;

    void Serialize(Archive& archive) override;
    void PostLoad() override;

    static inline std::atomic<int> msAlive = 0;

    std::int32_t value = 0;
    std::shared_ptr<Thing> link;
    std::weak_ptr<Thing> watched;
    std::vector<std::shared_ptr<Thing>> parts;
    BulkData data;
    std::string notes;            ///< For the editor.
    std::shared_ptr<Thing> gizmo; ///< Likewise.
    std::shared_ptr<Thing> look;  ///< For clients and the editor.

    // Not saved.
    std::int32_t linkValueWhenLoaded = 0;
    int postLoadTurn = 0;
};

using ThingPtr = std::shared_ptr<Thing>;

/// Refuses to load without a link, or with a negative value.
class Needy : public Thing
{
    WM_OBJECT(Needy, Thing)
    using Thing::Thing;

    void Serialize(Archive& archive) override;
    void PostLoad() override;
};

/// Registers both, and checks that a test leaves none alive.
class ThingTest : public testing::Test
{
public:
    ThingTest();
    ~ThingTest() override;

protected:
    ScratchFolder folder;
};

/// With `size` bytes of bulk data, which count up from `first`.
ThingPtr MakeBulky(std::string_view name, std::size_t size, int first = 0);
testing::AssertionResult CountsUp(const BulkData& data, std::size_t size, int first = 0);

Bytes Save(const std::shared_ptr<const Object>& object, Roles roles = Roles::All);
/// As "Saved.wmof".
ThingPtr Load(std::span<const std::byte> bytes, const LoadOptions& options = {});
/// Lets go of objects that may hold each other.
void FreeCycles(ObjectPtr object);
} // namespace wm::test
