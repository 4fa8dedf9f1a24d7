#pragma once

#include <optional>

namespace wm
{
/// When an iterative method stops. What is left out is 1e-12 and 200, unless the method says otherwise.
struct Convergence
{
    std::optional<double> tolerance{}; ///< Each method says of what.
    std::optional<int> maxIterations{};
};

/// What an iterative method found. One that did not converge gives the best that it had.
template <class T>
struct Estimate
{
    T value{};
    bool converged = false;

    void Fields(auto& visit) { visit(value, converged); }
};
} // namespace wm
