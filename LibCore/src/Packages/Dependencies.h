#pragma once

#include <Wildmere/Core/ObjectSystems/Object.h>
#include <Wildmere/Core/ObjectSystems/Roles.h>
#include <Wildmere/Core/Packages/Name.h>

#include <unordered_set>

namespace wm
{
struct Dependency
{
    Name name;
    ObjectPtr object;
    Roles roles{}; ///< Those for which something leads to it.
};

/// What `root` leads to, but for parts, built-in objects, and `named` ones with all beyond them. Each is called
/// `prefix` and its own name, or else its class's, with "#2" and so on after a name that its class has had.
[[nodiscard]] std::vector<Dependency> ListDependencies(const ObjectPtr& root, std::string_view prefix, Roles roles,
                                                       std::unordered_set<const Object*> named);
} // namespace wm
