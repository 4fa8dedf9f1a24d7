#include "Resources/ResourceTracker.h"

#include <mutex>

namespace wm
{
namespace
{
struct ResourceRegistry
{
    std::mutex mutex;
    std::uint64_t lastSerial = 0;
    std::uint32_t slotCount = 0;
    std::vector<std::uint32_t> freeSlots; ///< Has room for every slot.
    std::vector<ResourceTracker*> trackers;
};

/// Never destroyed: a static texture may die after any of our statics.
ResourceRegistry& GetResourceRegistry()
{
    static auto* const registry = new ResourceRegistry;
    return *registry;
}

template <class T>
void ReserveAtLeast(std::vector<T>& list, std::size_t size)
{
    if (list.capacity() < size)
        list.reserve(2 * size);
}
} // namespace

ResourceTracker::ResourceTracker()
{
    ResourceRegistry& registry = GetResourceRegistry();
    const std::scoped_lock lock(registry.mutex);
    registry.trackers.push_back(this);
}

ResourceTracker::~ResourceTracker()
{
    ResourceRegistry& registry = GetResourceRegistry();
    const std::scoped_lock lock(registry.mutex);
    std::erase(registry.trackers, this);
}

void ResourceTracker::Watch(ResourceId id)
{
    const std::scoped_lock lock(GetResourceRegistry().mutex);
    if (mWatched.size() <= id.slot)
        mWatched.resize(id.slot + std::size_t{1});
    if (mWatched[id.slot])
        return;
    ReserveAtLeast(mDead, mDead.size() + mWatchedCount + 1);
    mWatched[id.slot] = true;
    ++mWatchedCount;
}

void ResourceTracker::TakeDead(std::vector<ResourceId>& dead)
{
    const std::scoped_lock lock(GetResourceRegistry().mutex);
    dead = mDead;
    mDead.clear();
}

ResourceId ResourceTracker::Register()
{
    ResourceRegistry& registry = GetResourceRegistry();
    const std::scoped_lock lock(registry.mutex);
    if (registry.freeSlots.empty())
    {
        ReserveAtLeast(registry.freeSlots, registry.slotCount + std::size_t{1});
        registry.freeSlots.push_back(registry.slotCount++);
    }
    const ResourceId id{registry.freeSlots.back(), ++registry.lastSerial};
    registry.freeSlots.pop_back();
    return id;
}

void ResourceTracker::Unregister(ResourceId id) noexcept
{
    ResourceRegistry& registry = GetResourceRegistry();
    const std::scoped_lock lock(registry.mutex);
    for (ResourceTracker* tracker : registry.trackers)
    {
        if (id.slot >= tracker->mWatched.size() || !tracker->mWatched[id.slot])
            continue;
        tracker->mWatched[id.slot] = false;
        --tracker->mWatchedCount;
        tracker->mDead.push_back(id);
    }
    registry.freeSlots.push_back(id.slot);
}
} // namespace wm
