#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace wm
{
struct ImageKind
{
    std::string_view name;
    /// The most that the format's compression can achieve. A file that declares more cannot hold its texels.
    std::size_t texelsPerByte = 0;
    /// Whether rows are stored from right to left, which the decoder does not notice.
    bool mirrored = false;
};

/// Tells an image's kind from its contents, and makes the checks that the decoder leaves out.
/// Throws Error, with the cause alone, for a kind that is not read or a file that is damaged.
[[nodiscard]] ImageKind InspectImage(std::span<const std::byte> file);
} // namespace wm
