#pragma once

#include "Compiler/Generation/GlslModule.h"
#include "Compiler/Generation/ProgramPlan.h"

namespace wm::fx
{
/// The author's `discard` only sets this, and the entry point acts on it: until then its neighbours' derivatives need
/// the pixel.
inline constexpr std::string_view gDiscarded = "wm_discarded";

/// What the author's `main` is renamed to.
inline constexpr std::string_view gAuthorsMain = "wm_Main";

/// Whether a pixel output is copied into a vec4, `wm_wide` and its name. The channels that it lacks would be undefined.
[[nodiscard]] inline bool IsWidened(const Type& output) noexcept
{
    return output.IsBasic() && output.scalar == Scalar::Float && output.rows < 4;
}

/// Writes the real `main`, after the author's code: it calls theirs, and does what the engine adds.
void WriteEntryPoint(GlslModule& glsl, Stage stage, const ProgramPlan& plan);
} // namespace wm::fx
