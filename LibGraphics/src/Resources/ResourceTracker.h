#pragma once

#include <Wildmere/Graphics/Resources/Resource.h>

#include <array>
#include <atomic>
#include <optional>

namespace wm
{
/// Finds a resource's record in each renderer. Slots are dense and reused; a serial never is.
struct ResourceId
{
    std::uint32_t slot = 0;
    std::uint64_t serial = 0;
};

struct Resource::Tracking
{
    /// A renderer that is more versions behind than this uploads everything.
    static constexpr std::size_t msRememberedEdits = 8;

    ResourceId id;
    std::uint64_t version = 1;
    std::uint64_t editCount = 0;                    ///< Unlike the version, it counts the edits that were merged.
    std::atomic<std::uint64_t> seenVersion{0};      ///< The newest that any renderer has uploaded; 0 if none has.
    std::array<ByteRange, msRememberedEdits> edits; ///< What version v changed is at v modulo the size.
};

/// One renderer's view of all resources: what has changed in them, and which have died.
class ResourceTracker
{
public:
    ResourceTracker();
    ResourceTracker(const ResourceTracker&) = delete;
    ResourceTracker& operator=(const ResourceTracker&) = delete;
    ~ResourceTracker();

    [[nodiscard]] static ResourceId GetId(const Resource& resource) noexcept { return resource.mTracking->id; }
    [[nodiscard]] static std::uint64_t GetVersion(const Resource& resource) noexcept
    {
        return resource.mTracking->version;
    }

    [[nodiscard]] static std::uint64_t CountEdits(const Resource& resource) noexcept
    {
        return resource.mTracking->editCount;
    }

    /// Calls `upload` with ranges that cover the edits since `version`; nothing stands for a copy not yet made.
    /// Returns the version that the copy then has.
    template <class Upload>
    static std::uint64_t CatchUp(const Resource& resource, std::optional<std::uint64_t> version, const Upload& upload)
    {
        Resource::Tracking& tracking = *resource.mTracking;
        if (!version || tracking.version - *version > tracking.edits.size())
            upload(ByteRange{0, resource.GetByteCount()});
        else
            for (std::uint64_t edit = *version + 1; edit <= tracking.version; ++edit)
                upload(tracking.edits[edit % tracking.edits.size()]);
        tracking.seenVersion.store(tracking.version, std::memory_order_relaxed);
        return tracking.version;
    }

    /// Asks to be told of this resource's death.
    void Watch(ResourceId id);
    /// Replaces `dead` with the watched resources that have died since the last call.
    void TakeDead(std::vector<ResourceId>& dead);

    /// For Resource alone. Thread-safe.
    [[nodiscard]] static ResourceId Register();
    static void Unregister(ResourceId id) noexcept;

private:
    // The registry's mutex guards these.
    std::vector<bool> mWatched; ///< By slot.
    std::size_t mWatchedCount = 0;
    std::vector<ResourceId> mDead; ///< Has room for all that are watched, as a destructor must not fail.
};
} // namespace wm
