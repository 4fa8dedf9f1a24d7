#pragma once

#include "Compiler/Generation/GlslModule.h"
#include "Compiler/Generation/ProgramPlan.h"

namespace wm::fx
{
/// What the author's `main` is renamed to.
inline constexpr std::string_view gAuthorsMain = "wm_Main";

/// Writes the real `main`, after the author's code: it calls theirs, and does what the engine adds.
void WriteEntryPoint(GlslModule& glsl, Stage stage, const ProgramPlan& plan);
} // namespace wm::fx
