#pragma once

#include "Import/Model/ImportContext.h"

namespace wm::wm5
{
using SceneLoader = NodePtr (*)(std::span<const std::byte> bytes, ImportContext& context);

/// One of the three below, by the first bytes or, for the kinds that have no signature, the name too. Null for any
/// other file.
[[nodiscard]] SceneLoader FindSceneLoader(std::span<const std::byte> bytes, const ImportContext& context);

[[nodiscard]] NodePtr LoadObjects(std::span<const std::byte> bytes, ImportContext& context);
[[nodiscard]] NodePtr LoadMesh(std::span<const std::byte> bytes, ImportContext& context);
[[nodiscard]] NodePtr LoadTerrain(std::span<const std::byte> bytes, ImportContext& context);
} // namespace wm::wm5
