#pragma once

#include "Compiler/Generation/ProgramPlan.h"

namespace wm::fx
{
/// Writes one stage of a program as Vulkan's GLSL, and compiles it to SPIR-V.
[[nodiscard]] std::vector<std::uint32_t> CompileStage(Stage stage, const Syntax& syntax, const ProgramPlan& plan,
                                                      const EffectDescription& effect);
} // namespace wm::fx
