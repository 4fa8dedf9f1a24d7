#pragma once

#include <Wildmere/Core/InputOutput/BinaryIO.h>

#include <memory>
#include <mutex>

namespace wm
{
/// Where one BulkData's bytes lie in a file.
struct StoredBlock
{
    std::uint64_t size = 0;
    std::uint64_t checksum = 0;
    std::uint64_t offset = 0; ///< Not stored: the blocks follow each other.

    void Fields(auto& visit) { visit(size, checksum); }
};

/// An open file or buffer, from which any thread may read blocks.
class BlockSource
{
public:
    explicit BlockSource(std::unique_ptr<BinaryIO> input) noexcept : mInput(std::move(input)) {}

    /// Throws Error unless they are the bytes that were written.
    void Read(const StoredBlock& block, std::span<std::byte> bytes);
    /// The same, keeping nothing.
    void Verify(const StoredBlock& block);

private:
    std::mutex mMutex;
    std::unique_ptr<BinaryIO> mInput;
};
} // namespace wm
