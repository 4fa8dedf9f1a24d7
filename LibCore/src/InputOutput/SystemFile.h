#pragma once

#include <cstdio>
#include <filesystem>
#include <span>

namespace wm
{
/// An open file, the same on each system: it may be large, and may be replaced while it is being read.
class SystemFile
{
public:
    SystemFile() = default;
    SystemFile(const SystemFile&) = delete;
    SystemFile& operator=(const SystemFile&) = delete;
    ~SystemFile() { std::ignore = Close(); }

    [[nodiscard]] std::error_code OpenToRead(const std::filesystem::path& path);
    [[nodiscard]] std::error_code OpenToWrite(const std::filesystem::path& path);
    [[nodiscard]] std::error_code Close() noexcept;
    [[nodiscard]] bool IsOpen() const noexcept { return mFile != nullptr; }

    [[nodiscard]] std::uint64_t GetPosition() const noexcept { return mPosition; }
    [[nodiscard]] std::error_code SeekEnd() noexcept;
    /// Stops at the end of the file, which is no error.
    [[nodiscard]] std::error_code Read(std::uint64_t position, std::span<std::byte> bytes) noexcept;
    [[nodiscard]] std::error_code Write(std::uint64_t position, std::span<const std::byte> bytes) noexcept;

    /// Renames `replacement` to `target`, which need not exist.
    [[nodiscard]] static std::error_code Replace(const std::filesystem::path& target,
                                                 const std::filesystem::path& replacement);

private:
    /// A pipe cannot seek, so it is not asked to without need.
    [[nodiscard]] std::error_code GoTo(std::uint64_t position) noexcept;

    std::FILE* mFile = nullptr;
    std::uint64_t mPosition = 0;
};
} // namespace wm
