#include "Terrain/PageLoader.h"

#include <algorithm>
#include <utility>

namespace wm
{
PageLoader::PageLoader(HeightSourcePtr heights, const TerrainOptions& options)
    : mBuilder(std::move(heights), options), mThread(&PageLoader::Work, this)
{
}

PageLoader::~PageLoader()
{
    {
        const std::scoped_lock lock(mMutex);
        mIsEnding = true;
    }
    mChanged.notify_all();
    mThread.join();
}

void PageLoader::Request(std::span<const PageKey> pages)
{
    const std::scoped_lock lock(mMutex);
    mWanted.clear();
    std::ranges::copy_if(pages, std::back_inserter(mWanted), [&](PageKey page) {
        return page != mInHand && std::ranges::count(mFinished, page, &Page::key) == 0;
    });
    if (!mWanted.empty())
        mChanged.notify_all();
}

void PageLoader::Wait()
{
    std::unique_lock lock(mMutex);
    mChanged.wait(lock, [&] { return mWanted.empty() && !mInHand; });
}

std::vector<PageLoader::Page> PageLoader::TakeFinished()
{
    const std::scoped_lock lock(mMutex);
    return std::exchange(mFinished, {});
}

void PageLoader::Work()
{
    for (std::unique_lock lock(mMutex);;)
    {
        mChanged.wait(lock, [&] { return mIsEnding || !mWanted.empty(); });
        if (mIsEnding)
            return;
        Page page{mWanted.back()};
        mWanted.pop_back();
        mInHand = page.key;
        lock.unlock();
        try
        {
            page.geometry = mBuilder.Build(page.key);
        }
        catch (...)
        {
            page.failure = std::current_exception();
        }
        lock.lock();
        mInHand.reset();
        mFinished.push_back(std::move(page));
        mChanged.notify_all();
    }
}
} // namespace wm
