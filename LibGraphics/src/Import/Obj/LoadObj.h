#pragma once

#include "Import/Model/ImportContext.h"

namespace wm::obj
{
/// Whether the text starts with statements that only OBJ has.
[[nodiscard]] bool Recognise(std::string_view text, ImportContext& context);

/// Objects hold their groups, which hold a visual for each material. A level that adds nothing is left out.
[[nodiscard]] NodePtr Load(std::string_view text, ImportContext& context);
} // namespace wm::obj
