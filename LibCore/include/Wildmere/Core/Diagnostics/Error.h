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

/// The heap is exhausted, or a MemoryTracker's budget would be passed.
class OutOfMemory : public Error
{
public:
    using Error::Error;
};

namespace detail
{
/// For a catch block. Throws an Error again with `place` before its text, keeping OutOfMemory as that and making
/// std::bad_alloc one. Anything else goes on as it is.
[[noreturn]] void RethrowAt(std::string_view place);
} // namespace detail
} // namespace wm
