#pragma once

#include <Wildmere/Core/ObjectSystems/Object.h>

#include <map>

namespace wm::test
{
/// Values by their paths, such as "geometry/range".
using Facts = std::map<std::string, std::string>;

/// All that the public getters say of `object` and of what it refers to. It does not use Serialize, which it checks.
Facts ListFacts(const Object& object);
} // namespace wm::test
