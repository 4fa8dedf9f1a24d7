#include "Threading/WorkerPool.h"

#include <chrono>

namespace wm
{
void WorkerPool::Batch::Drain()
{
    for (std::size_t index = next++; index < count; index = next++)
        job(index);
}

WorkerPool::WorkerPool(std::size_t workers)
{
    mThreads.reserve(workers);
    for (std::size_t i = 0; i < workers; ++i)
        mThreads.emplace_back([this] { Work(); });
}

WorkerPool::~WorkerPool()
{
    {
        const std::scoped_lock lock(mMutex);
        mStopping = true;
    }
    mWake.notify_all();
    for (std::thread& thread : mThreads)
        thread.join();
}

void WorkerPool::Run(std::size_t count, const std::function<void(std::size_t)>& job)
{
    Batch batch{job, count};
    if (mThreads.empty() || mBusy.exchange(true))
    {
        batch.Drain();
        return;
    }
    {
        const std::scoped_lock lock(mMutex);
        mBatch = &batch;
        ++mBatchNumber;
    }
    mWake.notify_all();
    batch.Drain();
    // The last jobs mostly end sooner than a sleeping thread would wake.
    for (const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(50);
         mHelping > 0 && std::chrono::steady_clock::now() < end;)
        continue;
    std::unique_lock lock(mMutex);
    mBatch = nullptr;                                // a worker that wakes only now is not waited for
    mDone.wait(lock, [&] { return mHelping == 0; }); // libstdc++ 12's std::atomic::wait can miss its notification
    mBusy = false;
}

void WorkerPool::Work()
{
    std::size_t lastBatch = 0;
    std::unique_lock lock(mMutex);
    while (true)
    {
        mWake.wait(lock, [&] { return mStopping || (mBatch != nullptr && mBatchNumber != lastBatch); });
        if (mStopping)
            return;
        lastBatch = mBatchNumber;
        Batch& batch = *mBatch;
        ++mHelping;
        lock.unlock();
        batch.Drain();
        lock.lock();
        if (--mHelping == 0)
            mDone.notify_one();
    }
}
} // namespace wm
