#pragma once

#include "Compiler/Syntax/Tokens.h"

namespace wm::fx
{
/// Sets Token::isGlobal throughout one top-level GLSL declaration, or one expression, and returns the names that it
/// declares at the top level. It follows only GLSL's scopes, and leaves every mistake for glslang to report.
std::vector<const Token*> MarkGlobalNames(std::span<Token> code);
} // namespace wm::fx
