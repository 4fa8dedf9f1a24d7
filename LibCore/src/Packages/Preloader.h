#pragma once

#include "Streaming/BulkBlock.h"

#include <condition_variable>
#include <deque>
#include <future>
#include <thread>
#include <vector>

namespace wm
{
/// Reads blocks on a thread of its own, which starts with the first request, in the order in which they are asked for.
class Preloader
{
public:
    Preloader() = default;
    Preloader(const Preloader&) = delete;
    Preloader& operator=(const Preloader&) = delete;
    /// Finishes the block in hand. The rest is not read, and its futures hold an Error.
    ~Preloader();

    /// A block that dies before its turn is not read.
    std::future<void> Request(std::vector<std::weak_ptr<BulkBlock>> blocks);

private:
    struct Job
    {
        std::vector<std::weak_ptr<BulkBlock>> blocks;
        std::promise<void> done;
    };

    void Work();
    void Run(Job& job) const;

    std::mutex mMutex;
    std::condition_variable mWake;
    std::deque<Job> mJobs;
    std::atomic<bool> mStopping = false;
    std::thread mThread;
};
} // namespace wm
