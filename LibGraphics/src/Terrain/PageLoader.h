#pragma once

#include "Terrain/PageBuilder.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace wm
{
/// Builds pages on a thread of its own. Destroying it waits for the one in hand.
class PageLoader
{
public:
    struct Page
    {
        PageKey key;
        GeometryPtr geometry{};
        std::exception_ptr failure{}; ///< If there is no geometry.
    };

    PageLoader(HeightSourcePtr heights, const TerrainOptions& options);
    PageLoader(const PageLoader&) = delete;
    PageLoader& operator=(const PageLoader&) = delete;
    ~PageLoader();

    /// Replaces what is still to be built. The last comes first.
    void Request(std::span<const PageKey> pages);
    void Wait();
    [[nodiscard]] std::vector<Page> TakeFinished();

private:
    void Work();

    PageBuilder mBuilder;
    std::mutex mMutex; ///< Guards the rest.
    std::condition_variable mChanged;
    std::vector<PageKey> mWanted;
    std::optional<PageKey> mInHand;
    std::vector<Page> mFinished;
    bool mIsEnding = false;
    std::thread mThread;
};
} // namespace wm
