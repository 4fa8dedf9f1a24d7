#pragma once

#include <Wildmere/Core/InputOutput/BinaryIO.h>

#include <filesystem>
#include <memory>

namespace wm
{
/// A BinaryIO on a file.
class FileIO final : public BinaryIO
{
public:
    enum class Mode : std::uint8_t
    {
        Read, ///< A regular file, and not a pipe or a device.
        Write ///< Beside the path, until Commit: so a failure, or a killed process, leaves any old file whole.
    };

    FileIO(const std::filesystem::path& path, Mode mode, Endian order = Endian::little);
    /// Discards what was not committed.
    ~FileIO() override;

    /// Ends writing, and puts the file in its place.
    void Commit();

private:
    struct State;

    void ReadAt(std::uint64_t position, std::span<std::byte> bytes) override;
    void WriteAt(std::uint64_t position, std::span<const std::byte> bytes) override;

    std::unique_ptr<State> mState;
};
} // namespace wm
