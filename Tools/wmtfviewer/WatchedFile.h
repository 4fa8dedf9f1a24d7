#pragma once

#include <filesystem>

/// Notices when a file is written, replaced or removed.
class WatchedFile
{
public:
    WatchedFile() = default;
    explicit WatchedFile(std::filesystem::path path) : mPath(std::move(path)), mStamp(ReadStamp()) {}

    [[nodiscard]] const std::filesystem::path& GetPath() const noexcept { return mPath; }

    /// Whether it has changed since it was last asked. It looks a few times a second.
    [[nodiscard]] bool Poll(double seconds)
    {
        if (seconds < mNextLook)
            return false;
        mNextLook = seconds + 0.2;
        const Stamp old = mStamp;
        mStamp = ReadStamp();
        return mStamp != old;
    }

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    [[nodiscard]] Stamp ReadStamp() const
    {
        std::error_code absent;
        return {last_write_time(mPath, absent), file_size(mPath, absent)};
    }

    std::filesystem::path mPath;
    Stamp mStamp;
    double mNextLook = -1e300;
};
