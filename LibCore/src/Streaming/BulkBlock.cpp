#include "Streaming/BulkBlock.h"

#include <Wildmere/Core/InputOutput/FileHeader.h>
#include <Wildmere/Core/Memory/Allocate.h>
#include <Wildmere/Core/Memory/LargePages.h>

#include <algorithm>
#include <vector>

namespace wm
{
namespace
{
constexpr std::size_t gBulkAlignment = 16;
} // namespace

std::size_t BulkCache::GetBytes() noexcept
{
    const std::scoped_lock lock(mMutex);
    return mBytes;
}

std::size_t BulkCache::Trim(std::size_t keptBytes)
{
    std::vector<BulkBlock::OwnedBytes> evicted; // freed after the lock, as a game's heap may call the engine
    const std::scoped_lock lock(mMutex);
    if (mBytes <= keptBytes)
        return 0;
    std::vector<std::pair<std::uint64_t, BulkBlock*>> byAge;
    byAge.reserve(mResident.size());
    for (BulkBlock* block : mResident)
        byAge.emplace_back(block->mLastUse, block);
    std::ranges::sort(byAge);
    evicted.reserve(byAge.size());
    const std::size_t before = mBytes;
    for (auto oldest = byAge.begin(); mBytes > keptBytes; ++oldest)
    {
        BulkBlock& block = *oldest->second;
        evicted.emplace_back(block.LeaveCache(), BulkBlock::Deleter{block.GetSize()});
        block.mBytes = nullptr;
    }
    return before - mBytes;
}

void BulkBlock::Deleter::operator()(std::byte* bytes) const noexcept
{
    detail::Free(bytes, size, gBulkAlignment);
}

BulkBlock::BulkBlock(std::size_t size) : mOrigin{.stored = {size}}, mInPackage(false)
{
    mBytes = AllocateBytes().release();
}

BulkBlock::BulkBlock(Origin origin) noexcept
    : mOrigin(std::move(origin)), mCaller(detail::CallerScope::GetCaller()), mInPackage(true)
{
}

BulkBlock::~BulkBlock()
{
    Evict();
    const OwnedBytes edited(mBytes, {GetSize()});
}

std::span<const std::byte> BulkBlock::Fetch()
{
    std::byte* bytes = mBytes;
    if (bytes == nullptr)
        bytes = Load();
    if (mInPackage && mLastUse != mOrigin.cache->mClock)
        mLastUse = ++mOrigin.cache->mClock;
    return {bytes, GetSize()};
}

std::span<std::byte> BulkBlock::Edit()
{
    if (mInPackage)
    {
        Fetch();
        const std::scoped_lock lock(mOrigin.cache->mMutex);
        mInPackage = LeaveCache() == nullptr;
    }
    return mInPackage ? Edit() : std::span(mBytes.load(), GetSize()); // it may have been evicted in between
}

std::size_t BulkBlock::Evict() noexcept
{
    if (!mInPackage)
        return 0;
    OwnedBytes evicted(nullptr, {GetSize()});
    const std::scoped_lock lock(mOrigin.cache->mMutex);
    evicted.reset(LeaveCache());
    if (evicted)
        mBytes = nullptr;
    return evicted ? GetSize() : 0;
}

std::uint64_t BulkBlock::GetChecksum()
{
    return mInPackage ? mOrigin.stored.checksum : detail::ComputeChecksum({Fetch()});
}

void BulkBlock::WriteTo(BinaryIO& output)
{
    if (const std::byte* resident = mBytes)
    {
        output.Write(std::span(resident, GetSize()));
        return;
    }
    std::vector<std::byte> bytes(GetSize());
    mOrigin.source->Read(mOrigin.stored, bytes);
    output.Write(std::span(bytes));
}

BulkBlock::OwnedBytes BulkBlock::AllocateBytes() const
{
    const detail::CallerScope caller(mCaller);
    try
    {
        void* const block = detail::Allocate(GetSize(), gBulkAlignment);
        detail::AdviseLargePages(block, GetSize());
        return {static_cast<std::byte*>(block), {GetSize()}};
    }
    catch (const std::bad_alloc&)
    {
        detail::FailAllocation(GetSize(), std::source_location::current());
    }
}

std::byte* BulkBlock::Load()
{
    const std::scoped_lock loading(mLoading);
    if (std::byte* loadedMeanwhile = mBytes)
        return loadedMeanwhile;
    OwnedBytes bytes = AllocateBytes();
    mOrigin.source->Read(mOrigin.stored, {bytes.get(), GetSize()});

    BulkCache& cache = *mOrigin.cache;
    const std::scoped_lock lock(cache.mMutex);
    cache.mResident.insert(this);
    cache.mBytes += GetSize();
    mLastUse = ++cache.mClock;
    return mBytes = bytes.release();
}

std::byte* BulkBlock::LeaveCache() noexcept
{
    if (mOrigin.cache->mResident.erase(this) == 0)
        return nullptr;
    mOrigin.cache->mBytes -= GetSize();
    return mBytes;
}
} // namespace wm
