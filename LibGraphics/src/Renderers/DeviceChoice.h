#pragma once

#include <Wildmere/Graphics/Renderers/RendererOptions.h>

#include <span>

namespace wm::gpu
{
/// The options with the device and the cache folder that the environment gives, where the caller gave none.
[[nodiscard]] RendererOptions AddDefaults(RendererOptions options);

/// Whether RendererOptions::device allows the device of that name.
[[nodiscard]] bool IsWanted(std::string_view name, const RendererOptions& options);

/// Throws the Error for when it allows none of `names`.
[[noreturn]] void FailToFindDevice(std::span<const std::string> names, const RendererOptions& options);
} // namespace wm::gpu
