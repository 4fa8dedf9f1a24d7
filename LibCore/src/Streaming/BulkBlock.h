#pragma once

#include "Streaming/BlockSource.h"
#include <Wildmere/Core/ObjectSystems/BulkData.h>

#include <atomic>
#include <unordered_set>

namespace wm
{
/// The resident blocks of one ResourceManager's packages. It lives for as long as any of their blocks.
class BulkCache
{
public:
    [[nodiscard]] std::size_t GetBytes() noexcept;
    /// Evicts those that were read longest ago, until at most that much is left. Returns the bytes freed.
    std::size_t Trim(std::size_t keptBytes);

private:
    friend class BulkBlock;

    std::mutex mMutex;
    std::unordered_set<BulkBlock*> mResident;
    std::size_t mBytes = 0;
    std::atomic<std::uint64_t> mClock = 0;
};

/// A BulkData's bytes, and where they can be read again. Thread-safe, but evicting ends the life of spans.
class BulkBlock
{
public:
    struct Origin
    {
        StoredBlock stored;
        std::shared_ptr<BlockSource> source;
        std::shared_ptr<BulkCache> cache;
    };

    /// Resident, and not initialised.
    explicit BulkBlock(std::size_t size);
    /// Not resident.
    explicit BulkBlock(Origin origin) noexcept;
    BulkBlock(const BulkBlock&) = delete;
    BulkBlock& operator=(const BulkBlock&) = delete;
    ~BulkBlock();

    [[nodiscard]] static std::shared_ptr<BulkBlock>& Of(BulkData& data) noexcept { return data.mBlock; }

    [[nodiscard]] std::size_t GetSize() const noexcept { return mOrigin.stored.size; }
    [[nodiscard]] bool IsResident() const noexcept { return mBytes.load() != nullptr; }
    [[nodiscard]] bool IsInPackage() const noexcept { return mInPackage; }
    [[nodiscard]] const Origin& GetOrigin() const noexcept { return mOrigin; }

    std::span<const std::byte> Fetch();
    [[nodiscard]] std::span<std::byte> Edit();
    std::size_t Evict() noexcept;

    /// These two leave it no more resident than it was.
    [[nodiscard]] std::uint64_t GetChecksum();
    void WriteTo(BinaryIO& output);

private:
    friend class BulkCache;

    struct Deleter
    {
        std::size_t size;
        void operator()(std::byte* bytes) const noexcept;
    };
    using OwnedBytes = std::unique_ptr<std::byte, Deleter>;

    [[nodiscard]] OwnedBytes AllocateBytes() const;
    std::byte* Load();
    /// Needs the cache's lock. Returns the bytes, if it was there.
    [[nodiscard]] std::byte* LeaveCache() noexcept;

    Origin mOrigin;
    std::source_location mCaller; ///< To whom a MemoryTracker puts down a later read.
    std::atomic<std::byte*> mBytes = nullptr;
    std::atomic<std::uint64_t> mLastUse = 0;
    std::atomic<bool> mInPackage;
    std::mutex mLoading;
};
} // namespace wm
