#pragma once

#include "Compiler/Source/Glslang.h"

namespace wm::fx
{
/// Makes the GLSL and the HLSL from `code.spirv`, with SPIRV-Cross. What they cannot express fails at `where`.
void Translate(ShaderCode& code, const Location& where);
} // namespace wm::fx
