#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace wm
{
/// The whole of a regular file. Throws Error, naming the file and the cause, for anything else (a pipe, a device).
[[nodiscard]] std::vector<std::byte> ReadFile(const std::filesystem::path& path);

/// Writes beside `path` and renames, so that a failure, which throws Error, leaves the old file whole.
void WriteFile(const std::filesystem::path& path, std::span<const std::byte> bytes);

/// A path from UTF-8 text, whatever the platform's own encoding.
[[nodiscard]] std::filesystem::path PathFromUtf8(std::string_view text);
} // namespace wm
