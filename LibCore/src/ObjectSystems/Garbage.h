#pragma once

#include <Wildmere/Core/ObjectSystems/Object.h>

namespace wm
{
struct Collection
{
    std::size_t freed = 0;
    /// What was spared only for a weak reference, or for one to a part of it. The caller holds these, or they die.
    std::vector<ObjectPtr> tied{};
};

/// Of `suspects` and all that they refer to, frees what no outside shared pointer leads to. Those that do not die when
/// they are let go, owners first, have their shared references made null.
Collection FreeUnreachable(std::vector<ObjectPtr> suspects);

/// The same for what a failed load has made, which is in the order of owners first, and has few cycles.
void Discard(std::vector<ObjectPtr> objects) noexcept;
} // namespace wm
