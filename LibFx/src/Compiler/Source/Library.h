#pragma once

#include <cstdint>
#include <span>
#include <string_view>

/// The engine's include files. EmbedLibrary.cmake writes the definitions from Data/Effects/Include.
namespace wm::fx
{
struct LibraryFile
{
    std::string_view name;
    std::string_view text;
};

[[nodiscard]] std::span<const LibraryFile> GetLibraryFiles();

/// A hash of their names and contents.
[[nodiscard]] std::uint32_t GetLibraryVersion();
} // namespace wm::fx
