#pragma once

#include <Wildmere/Core/Diagnostics/Error.h>

namespace wm::fx
{
/// A line of the author's source.
struct Location
{
    std::string_view file; ///< Owned by the Sources.
    std::uint32_t line = 1;
};

template <class... Arguments>
[[noreturn]] void Fail(const Location& where, std::string_view pattern, const Arguments&... arguments)
{
    throw Error("{}:{}: error: {}", where.file, where.line, Format(pattern, arguments...));
}
} // namespace wm::fx
