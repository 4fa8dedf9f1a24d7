#pragma once

#include "Compiler/Syntax/Syntax.h"

/// The words of an effect that stand for the engine's enums.
namespace wm::fx
{
/// A sampler of the GLSL type `type`.
[[nodiscard]] Sampler MakeSampler(const Token& type);

[[nodiscard]] VertexSemantic ParseVertexSemantic(const Token& word);

/// Reads `{ filter = ...; ... }`.
[[nodiscard]] SamplerState ParseSamplerState(TokenReader& reader);

/// Reads `pass Name { vertex = ...; ... }`.
[[nodiscard]] PassSyntax ParsePass(TokenReader& reader);
} // namespace wm::fx
