#pragma once

#include "Support/TestSupport.h"

#include <Wildmere/Fx.h>
#include <Wildmere/Fx/Compiler/Compiler.h>

namespace wm::test
{
/// The parts of an effect with one pass. Each starts a line: shared 1, vertex 2, pixel 3 and pass 4, if those before it
/// have no line break.
struct EffectParts
{
    std::string shared;
    std::string vertex = "void main() { gl_Position = vec4(0.0); }";
    std::string pixel = "out vec4 color; void main() { color = vec4(1.0); }";
    std::string pass;
};

std::string WriteSource(const EffectParts& parts);

/// Compiles it as Test.fx, and fails the test unless glslang accepts the GLSL and the HLSL that come out.
fx::EffectDescription CompileParts(const EffectParts& parts);
void ExpectTranslationsCompile(const fx::EffectDescription& effect);

/// Holds if compiling fails on `line` of Test.fx with a cause that has `words`.
testing::AssertionResult FailsAt(const EffectParts& parts, int line, std::string_view words);

/// A pixel shader that writes `vec4(expression)`.
std::string PixelOf(std::string_view expression);

/// `pattern` for 0 to `count` less one, with the number in the place of each `{0}`.
std::string Repeat(std::string_view pattern, int count);

std::vector<std::uint32_t> FloatBits(std::initializer_list<float> values);
bool Contains(std::string_view text, std::string_view part);
} // namespace wm::test
