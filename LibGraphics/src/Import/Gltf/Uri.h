#pragma once

#include "Import/Model/ImportContext.h"

namespace wm::gltf
{
[[nodiscard]] bool IsDataUri(std::string_view uri);

/// A `%` that two hexadecimal digits do not follow stays as it is.
[[nodiscard]] std::string DecodePercents(std::string_view uri);

/// The contents of a `data:` URI, or of a file relative to the model, whose name may be percent-encoded or raw.
/// Throws Error with the cause. Nothing is fetched from a network.
[[nodiscard]] std::vector<std::byte> ReadUri(std::string_view uri, ImportContext& context);
} // namespace wm::gltf
