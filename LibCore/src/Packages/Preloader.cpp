#include "Packages/Preloader.h"

#include <Wildmere/Core/Diagnostics/Error.h>

namespace wm
{
Preloader::~Preloader()
{
    {
        const std::scoped_lock lock(mMutex);
        mStopping = true;
    }
    mWake.notify_one();
    if (mThread.joinable())
        mThread.join();
}

std::future<void> Preloader::Request(std::vector<std::weak_ptr<BulkBlock>> blocks)
{
    const std::scoped_lock lock(mMutex);
    if (!mThread.joinable())
        mThread = std::thread([this] { Work(); });
    mJobs.push_back({std::move(blocks)});
    mWake.notify_one();
    return mJobs.back().done.get_future();
}

void Preloader::Work()
{
    while (true)
    {
        std::unique_lock lock(mMutex);
        mWake.wait(lock, [&] { return mStopping || !mJobs.empty(); });
        if (mJobs.empty())
            return;
        Job job = std::move(mJobs.front());
        mJobs.pop_front();
        lock.unlock();
        Run(job);
    }
}

void Preloader::Run(Job& job) const
{
    std::exception_ptr failure;
    for (const std::weak_ptr<BulkBlock>& weak : job.blocks)
    {
        try
        {
            if (mStopping)
                throw Error("a preload was cut short, as its ResourceManager has been destroyed");
            if (const std::shared_ptr<BulkBlock> block = weak.lock())
                block->Fetch();
        }
        catch (...)
        {
            if (!failure)
                failure = std::current_exception();
        }
    }
    job.blocks.clear(); // whose weak pointers keep memory that the waiter may count
    if (failure)
        job.done.set_exception(std::move(failure));
    else
        job.done.set_value();
}
} // namespace wm
