#include <Wildmere/Graphics/Resources/Resource.h>

#include "Resources/ResourceTracker.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
namespace
{
ByteRange Unite(ByteRange a, ByteRange b) noexcept
{
    const std::size_t begin = std::min(a.offset, b.offset);
    return {begin, std::max(a.offset + a.size, b.offset + b.size) - begin};
}
} // namespace

Resource::Resource(std::size_t byteCount, Usage usage, Contents contents)
    : mData(contents == Contents::Zeros ? byteCount : 0),
      mByteCount(byteCount),
      mUsage(usage),
      mContents(contents),
      mTracking(std::make_unique<Tracking>())
{
    mTracking->id = ResourceTracker::Register();
}

Resource::~Resource()
{
    ResourceTracker::Unregister(mTracking->id);
}

std::span<std::byte> Resource::Edit(ByteRange range)
{
    WM_ASSERT(HasData(), "the {} '{}' has no copy in system memory to edit", GetType().name, GetName());
    WM_ASSERT(range.offset <= mByteCount && range.size <= mByteCount - range.offset,
              "{} bytes at {} are beyond the {} of the {} '{}'", range.size, range.offset, mByteCount, GetType().name,
              GetName());
    if (range.size == 0)
        return {};
    const std::span<std::byte> bytes = mData.Edit();

    // Edits that no renderer has seen are merged when they are close, or when the memory of them would overflow.
    constexpr std::size_t cheapGap = 1024;
    Tracking& tracking = *mTracking;
    ++tracking.editCount;
    const std::uint64_t unseen = tracking.version - tracking.seenVersion.load(std::memory_order_relaxed);
    ByteRange& newest = tracking.edits[tracking.version % tracking.edits.size()];
    const ByteRange both = Unite(newest, range);
    if (unseen >= tracking.edits.size() || (unseen > 0 && both.size <= newest.size + range.size + cheapGap))
        newest = both;
    else
        tracking.edits[++tracking.version % tracking.edits.size()] = range;
    return bytes.subspan(range.offset, range.size);
}

void Resource::DiscardData()
{
    if (mData.IsInPackage())
    {
        mData.Evict();
        return;
    }
    if (const std::uint64_t seen = mTracking->seenVersion; seen != 0 && seen != mTracking->version)
        throw Error("the {} '{}' has edits that are not uploaded yet; Bind it again before DiscardData", GetType().name,
                    GetName());
    mData = {};
}

void Resource::Serialize(Archive& archive)
{
    Object::Serialize(archive);
    if (archive.IsSaving() && !HasData() && mContents != Contents::DeviceOnly)
        throw Error("the {} '{}' has discarded its data", GetType().name, GetName());
    archive(mUsage, mData);
    if (!archive.IsLoading())
        return;
    if (mUsage > Usage::Streaming)
        throw Error("a resource has the unknown usage {}", mUsage);
    mByteCount = mData.GetSize();
    mContents = Contents::Zeros;
    // To a renderer, what was loaded is a new resource.
    ResourceTracker::Unregister(std::exchange(mTracking->id, ResourceTracker::Register()));
}

void Resource::MakeDeviceOnly(std::size_t byteCount) noexcept
{
    mData = {};
    mByteCount = byteCount;
    mContents = Contents::DeviceOnly;
}
} // namespace wm
