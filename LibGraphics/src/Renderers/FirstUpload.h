#pragma once

#include "Resources/ResourceTracker.h"

#include <algorithm>

namespace wm
{
/// How far the first copy of a resource has come, when it is made a piece at a time.
class FirstUpload
{
public:
    /// Calls `upload` with the next range, and is told where that really ended. With the last piece, `version` becomes
    /// that of the copy. Returns false if the copy must be brought up to date in the usual way instead: because it is
    /// whole, or because the resource has been edited since the first piece.
    template <class Upload>
    bool Advance(const Resource& resource, std::optional<std::uint64_t>& version, const Upload& upload)
    {
        if (mSent == 0)
            mEdits = ResourceTracker::CountEdits(resource);
        if (version || mEdits != ResourceTracker::CountEdits(resource) || !resource.HasData())
            return false;
        mSent = upload(ByteRange{mSent, std::min(msPieceBytes, resource.GetByteCount() - mSent)});
        if (mSent < resource.GetByteCount())
            return true;
        version = ResourceTracker::CatchUp(resource, {}, [](ByteRange) {});
        return false;
    }

private:
    static constexpr std::size_t msPieceBytes = std::size_t{512} << 10U;

    std::size_t mSent = 0;
    std::uint64_t mEdits = 0;
};
} // namespace wm
