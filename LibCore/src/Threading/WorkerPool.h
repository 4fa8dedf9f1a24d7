#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace wm
{
/// The engine's own threads. They help one caller at a time; a second caller, or a nested one, works alone.
class WorkerPool
{
public:
    explicit WorkerPool(std::size_t workers);
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;
    ~WorkerPool();

    /// A JobRunner.
    void Run(std::size_t count, const std::function<void(std::size_t)>& job);

private:
    struct Batch
    {
        const std::function<void(std::size_t)>& job;
        std::size_t count;
        std::atomic<std::size_t> next{0};

        void Drain();
    };

    void Work();

    std::atomic<bool> mBusy{false};
    std::mutex mMutex;                     ///< Guards changes to the four members below.
    std::atomic<std::size_t> mHelping = 0; ///< Workers that may still touch the batch.
    Batch* mBatch = nullptr;
    std::size_t mBatchNumber = 0;
    bool mStopping = false;
    std::condition_variable mWake;
    std::condition_variable mDone;
    std::vector<std::thread> mThreads;
};
} // namespace wm
