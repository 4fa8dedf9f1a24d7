#pragma once

#include "Compiler/Generation/GlslModule.h"
#include "Compiler/Generation/ProgramPlan.h"

namespace wm::fx
{
/// Declares the blocks, the record's attributes and the forwarded varyings of one stage, and each constant that it
/// needs. The author's structs must have been written.
///
/// A constant becomes a member of a block, or a global variable with an initialiser. `name[]` becomes its place (a
/// uvec2) and the function `wm_At<name>(uint)`.
void WritePrologue(GlslModule& glsl, Stage stage, const ProgramPlan& plan, const EffectDescription& effect);

/// The expression for a constant, or for the place of `name[]`.
[[nodiscard]] std::string SpellConstant(const Declaration& constant);

/// The statements with which the vertex stage hands object constants on.
[[nodiscard]] std::string SpellForwarding(const ProgramPlan& plan);
} // namespace wm::fx
