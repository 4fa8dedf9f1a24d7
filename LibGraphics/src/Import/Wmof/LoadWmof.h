#pragma once

#include "Import/Model/ImportContext.h"

namespace wm::wmof
{
/// By its first bytes or, as those may be damaged, by its name.
[[nodiscard]] bool Recognise(std::span<const std::byte> bytes, const ImportContext& context);

/// Its one Node, or else a new one that holds its spatials.
[[nodiscard]] NodePtr Load(std::span<const std::byte> bytes, ImportContext& context);
} // namespace wm::wmof
