#pragma once

#include <Wildmere/Core/Streaming/BuiltIn.h>

namespace wm
{
struct MadeBuiltIn
{
    std::string_view name;
    ObjectPtr object;
    std::uint64_t checksum = 0; ///< As it was made.

    [[nodiscard]] bool IsUnchanged() const;
};

[[nodiscard]] std::vector<MadeBuiltIn> ListMadeBuiltIns();
/// Makes it if need be. Null if none has that name.
[[nodiscard]] ObjectPtr FindBuiltIn(std::string_view name);
} // namespace wm
