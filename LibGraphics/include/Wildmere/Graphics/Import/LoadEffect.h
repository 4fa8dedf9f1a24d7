#pragma once

#include <Wildmere/Graphics/Effects/VisualEffect.h>

#include <filesystem>

namespace wm
{
/// Loads a compiled `.wmfx`, which ResolveFile looks for. Throws Error, naming the file and the cause.
[[nodiscard]] VisualEffectPtr LoadEffect(const std::filesystem::path& file,
                                         std::source_location where = std::source_location::current());

/// The same from memory, as for an embedded effect. `name` is for messages.
[[nodiscard]] VisualEffectPtr LoadEffect(std::span<const std::byte> bytes, std::string_view name,
                                         std::source_location where = std::source_location::current());
} // namespace wm
