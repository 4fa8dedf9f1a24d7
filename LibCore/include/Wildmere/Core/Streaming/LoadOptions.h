#pragma once

#include <Wildmere/Core/ObjectSystems/Roles.h>

#include <string>
#include <vector>

namespace wm
{
/// Beyond these, loading throws Error. Within them, it takes memory in proportion to the file.
struct StreamLimits
{
    /// Of what is read at once: all of a stream, or a package without its bulk data.
    std::uint64_t bytes = std::uint64_t{4} << 30U;
    std::size_t objects = 10'000'000; ///< In one file.
};

struct LoadOptions
{
    /// What is only for others is not loaded.
    Roles roles = Roles::All;
    StreamLimits limits{};
    /// A load that succeeds adds a line for each kind of thing that it skipped. With none, they go to the log.
    std::vector<std::string>* report = nullptr;
};
} // namespace wm
