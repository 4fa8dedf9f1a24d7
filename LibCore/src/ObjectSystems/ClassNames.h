#pragma once

#include <Wildmere/Core/ObjectSystems/ClassRegistry.h>

namespace wm
{
/// What files call the class; empty if it is not registered.
[[nodiscard]] std::string_view FindStoredName(const Rtti& type);
/// The same, but throws Error, saying how to register it.
[[nodiscard]] std::string_view GetStoredName(const Rtti& type);
/// What that class would be saved as, if it is registered; so an old name and a new one give the same.
[[nodiscard]] std::string_view GetCurrentName(std::string_view storedName);
/// Throws Error if the name is one of the engine's and the program has forgotten to register those.
void CheckEngineIsRegistered(std::string_view unknownName);

/// The object's type. Throws Error, saying that it cannot `action` it, unless that can make another of its very class.
[[nodiscard]] const Rtti& GetRemakeableType(const Object& object, std::string_view action);
} // namespace wm
