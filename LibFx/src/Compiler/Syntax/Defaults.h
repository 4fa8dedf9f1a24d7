#pragma once

#include "Compiler/Syntax/Syntax.h"

namespace wm::fx
{
/// Makes each `default` function give way to another of its name. Fails if their heads differ.
void ReplaceDefaults(std::span<Declaration> shared);

/// Warns of a function that nothing calls, and that would replace a default but for its name.
void WarnOfMisnamedReplacements(const Syntax& syntax, std::vector<std::string>& warnings);
} // namespace wm::fx
