#pragma once

#include <filesystem>
#include <span>
#include <string>

/// A C++ file that defines `std::span<const std::byte> space::name()`, which returns `bytes`.
[[nodiscard]] std::string WriteEmbedding(std::string_view space, std::string_view name,
                                         std::span<const std::byte> bytes);

/// A rule in the syntax of Make, as Ninja and CMake read it.
[[nodiscard]] std::string WriteDepfile(const std::filesystem::path& target,
                                       std::span<const std::filesystem::path> dependencies);
