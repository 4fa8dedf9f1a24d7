#pragma once

#include <Wildmere/Core/ObjectSystems/Object.h>

namespace wm
{
/// Frees objects that nothing holds but each other. Those that do not die when they are let go, in order, have their
/// shared references made null.
void FreeGarbage(std::vector<ObjectPtr> garbage) noexcept;

/// Of `suspects` and all that they refer to, frees what no outside shared pointer leads to. Returns the count.
std::size_t FreeUnreachable(std::vector<ObjectPtr> suspects);
} // namespace wm
