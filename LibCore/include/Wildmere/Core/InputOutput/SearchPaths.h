#pragma once

#include <filesystem>

namespace wm
{
/// Adds a folder in which loaders look for relative paths. These functions are thread-safe.
void AddSearchPath(const std::filesystem::path& folder);
void RemoveSearchPath(const std::filesystem::path& folder);

/// Looks in the working folder, then in the added folders in order, then beside the running program.
/// Throws Error, listing where it looked, if there is no such file.
[[nodiscard]] std::filesystem::path ResolveFile(const std::filesystem::path& file);
} // namespace wm
