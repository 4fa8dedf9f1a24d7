#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <string>
#include <vector>

namespace wm
{
namespace detail
{
class Ledger;
}

struct MemoryOptions
{
    /// Bytes. An allocation that would pass it throws OutOfMemory.
    std::size_t budget = SIZE_MAX;
    /// Takes the place of the engine's pools. It is called from any thread with no lock held, and may call the engine.
    /// It must outlive the blocks that it gives, which may outlive the tracker.
    std::pmr::memory_resource* heap = nullptr;
};

struct MemoryUsage
{
    std::size_t bytes = 0;
    std::size_t blocks = 0;
    std::size_t peakBytes = 0;
};

/// What one line of source has allocated, and is still alive.
struct MemorySite
{
    std::string file;
    std::uint32_t line = 0;
    std::size_t bytes = 0;
    std::size_t blocks = 0;
};

/// While it lives, it counts what the engine allocates on any thread: objects from Make, Arrays, nodes' lists of
/// children, and vertices, indices and texels. Blocks from before it are not counted. There is one at a time.
class MemoryTracker
{
public:
    /// Throws Error if there is another.
    explicit MemoryTracker(const MemoryOptions& options = {});
    MemoryTracker(const MemoryTracker&) = delete;
    MemoryTracker& operator=(const MemoryTracker&) = delete;
    /// Logs what is still alive as leaks, by file and line.
    ~MemoryTracker();

    /// It may be less than is in use.
    void SetBudget(std::size_t bytes) noexcept;

    [[nodiscard]] MemoryUsage GetUsage() const noexcept;
    /// The largest first. What a call of the engine makes is put down to the outermost call.
    [[nodiscard]] std::vector<MemorySite> ListLiveSites() const;

private:
    detail::Ledger& mLedger;
};
} // namespace wm
