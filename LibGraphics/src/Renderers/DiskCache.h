#pragma once

#include <atomic>
#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

namespace wm::gpu
{
/// Keeps what a driver has compiled from one run to the next. It is only an aid, so it throws no Error: a damaged entry
/// reads as none, and the first failure to write is logged. Any thread may call it.
class DiskCache
{
public:
    /// With an empty folder it keeps nothing.
    explicit DiskCache(std::filesystem::path folder) noexcept : mFolder(std::move(folder)) {}

    /// `key` is all that the entry depends on, of any length. Returns nothing if there is no such entry.
    [[nodiscard]] std::vector<std::byte> Load(std::string_view key) const;
    void Save(std::string_view key, std::span<const std::byte> bytes);

private:
    [[nodiscard]] std::filesystem::path GetFile(std::string_view key) const;

    std::filesystem::path mFolder;
    std::atomic<bool> mWritable = true;
};
} // namespace wm::gpu
