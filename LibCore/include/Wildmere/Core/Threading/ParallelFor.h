#pragma once

#include <cstddef>
#include <functional>

namespace wm
{
/// Runs `job(0)` to `job(count - 1)`, in any order and on any threads, and returns when all have. Jobs do not throw.
using JobRunner = std::function<void(std::size_t count, const std::function<void(std::size_t index)>& job)>;

/// Points ParallelFor at a game's own job system; an empty runner restores the engine's threads, which start on first
/// use. Call it while no ParallelFor runs.
void SetJobRunner(JobRunner runner);

namespace detail
{
void RunRanges(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& body);
}

/// Calls `body(begin, end)` for each run of `grain` indices below `count` (the last may be shorter), on all cores.
/// The runs are the same however many threads there are. It may be nested, and called from several threads.
/// If calls throw, the exception of the lowest run is rethrown once all have ended. It allocates nothing.
template <class Body>
void ParallelFor(std::size_t count, std::size_t grain, const Body& body)
{
    detail::RunRanges(count, grain, std::cref(body));
}
} // namespace wm
