#pragma once

#include <Wildmere/Core/InputOutput/BinaryIO.h>

#include <vector>

namespace wm
{
/// A BinaryIO in memory.
class BufferIO final : public BinaryIO
{
public:
    /// Writes to a buffer of its own, which grows.
    explicit BufferIO(Endian order = Endian::little);
    /// Reads borrowed bytes. `name` is for messages.
    BufferIO(std::span<const std::byte> bytes, std::string_view name, Endian order = Endian::little);
    BufferIO(std::vector<std::byte>&& temporary, std::string_view name, Endian order = Endian::little) = delete;

    /// Hands over what has been written, and starts afresh.
    [[nodiscard]] std::vector<std::byte> TakeBytes();

private:
    void ReadAt(std::uint64_t position, std::span<std::byte> bytes) override;
    void WriteAt(std::uint64_t position, std::span<const std::byte> bytes) override;

    std::span<const std::byte> mBytes;
    std::vector<std::byte> mWritten;
    bool mWritable;
};
} // namespace wm
