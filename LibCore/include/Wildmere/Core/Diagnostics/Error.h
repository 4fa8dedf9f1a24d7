#pragma once

#include <Wildmere/Core/Diagnostics/Format.h>

#include <stdexcept>

namespace wm
{
/// Bad data or a failing device. The text names the file, the place and the cause.
class Error : public std::runtime_error
{
public:
    /// Takes `message` as it is, braces included.
    explicit Error(const std::string& message) : std::runtime_error(message) {}

    template <class First, class... Rest>
    Error(std::string_view pattern, const First& first, const Rest&... rest) : Error(Format(pattern, first, rest...))
    {
    }
};
} // namespace wm
