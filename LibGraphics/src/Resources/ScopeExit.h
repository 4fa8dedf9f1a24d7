#pragma once

#include <utility>

namespace wm
{
/// Calls a function when it goes out of scope, however that comes about.
template <class Function>
class ScopeExit
{
public:
    explicit ScopeExit(Function function) noexcept : mFunction(std::move(function)) {}
    ScopeExit(const ScopeExit&) = delete;
    ScopeExit& operator=(const ScopeExit&) = delete;
    ~ScopeExit() { mFunction(); } // NOLINT(bugprone-exception-escape)

private:
    Function mFunction;
};
} // namespace wm
