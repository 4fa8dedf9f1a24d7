#include <Wildmere/Core/Threading/ParallelFor.h>

#include "Threading/WorkerPool.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Memory/Allocate.h>

#include <algorithm>
#include <exception>

namespace wm
{
namespace
{
JobRunner& GetJobRunner()
{
    static JobRunner runner;
    return runner;
}

WorkerPool& GetWorkerPool()
{
    static WorkerPool pool(std::max(std::thread::hardware_concurrency(), 1U) - 1);
    return pool;
}
} // namespace

void SetJobRunner(JobRunner runner)
{
    GetJobRunner() = std::move(runner);
}

void detail::RunRanges(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& body)
{
    WM_ASSERT(grain > 0, "ParallelFor needs a grain of at least 1");
    if (count <= grain)
    {
        if (count > 0)
            body(0, count);
        return;
    }

    std::mutex failureMutex;
    std::exception_ptr failure;
    std::size_t failedRun = SIZE_MAX;
    const std::source_location where = CallerScope::GetCaller();
    const auto job = [&](std::size_t run) {
        const CallerScope caller(where);
        try
        {
            const std::size_t begin = run * grain;
            body(begin, begin + std::min(grain, count - begin));
        }
        catch (...)
        {
            const std::scoped_lock lock(failureMutex);
            if (run < failedRun)
            {
                failedRun = run;
                failure = std::current_exception();
            }
        }
    };

    const std::size_t runs = (count - 1) / grain + 1;
    if (const JobRunner& runner = GetJobRunner())
        runner(runs, std::cref(job));
    else
        GetWorkerPool().Run(runs, std::cref(job));
    if (failure)
        std::rethrow_exception(failure);
}
} // namespace wm
