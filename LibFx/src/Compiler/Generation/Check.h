#pragma once

#include "Compiler/Syntax/Syntax.h"

namespace wm::fx
{
/// Has glslang check all the author's GLSL, used or not, against plain stand-ins for the FX declarations. Fills in
/// each Declaration's type and folded value.
void Check(Syntax& syntax, std::vector<std::string>& warnings);
} // namespace wm::fx
