#pragma once

#include "Import/Model/ImportContext.h"

namespace wm::gltf
{
/// Whether it starts as a GLB does.
[[nodiscard]] bool IsBinary(std::span<const std::byte> bytes);

/// The default scene of a GLB, or of glTF's JSON.
[[nodiscard]] NodePtr Load(std::span<const std::byte> bytes, ImportContext& context);
} // namespace wm::gltf
