#pragma once

namespace wm
{
/// When an iterative method stops.
struct Convergence
{
    double tolerance = 1e-12; ///< Each method says of what.
    int maxIterations = 200;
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
