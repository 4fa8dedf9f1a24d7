#pragma once

#include <Wildmere/Core/Diagnostics/Format.h>

#include <source_location>

namespace wm
{
struct AssertionFailure
{
    std::string_view condition;
    std::string_view message;
    std::source_location where;
};

/// May throw. If it returns, the failure is logged and the program aborts.
using AssertionHandler = void (*)(const AssertionFailure& failure);

/// Returns the handler that it replaces. Null is no handler.
AssertionHandler SetAssertionHandler(AssertionHandler handler) noexcept;

namespace detail
{
[[noreturn]] void ReportAssertion(const AssertionFailure& failure);

/// Out of line, so that a check costs its caller one branch.
template <class... Arguments>
[[noreturn]]
#if defined(__GNUC__)
[[gnu::cold, gnu::noinline]]
#endif
void FailAssertion(const char* condition, std::source_location where, const char* pattern,
                   const Arguments&... arguments)
{
    ReportAssertion({condition, Format(pattern, arguments...), where});
}

#if defined(WILDMERE_NO_ASSERTIONS)
inline constexpr bool gAssertions = false;
#else
inline constexpr bool gAssertions = true;
#endif
} // namespace detail
} // namespace wm

/// Checks a precondition: `WM_ASSERT(i < n, "index {} of {}", i, n)`. With the CMake option WILDMERE_ASSERTIONS off,
/// nothing is evaluated.
#define WM_ASSERT(condition, ...)                                                                                      \
    ((!::wm::detail::gAssertions || (condition))                                                                       \
         ? void()                                                                                                      \
         : ::wm::detail::FailAssertion(#condition, std::source_location::current(), __VA_ARGS__))
