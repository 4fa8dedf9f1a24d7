#pragma once

#include "Compiler/Syntax/Syntax.h"

/// The object constants that a shader works out from the world matrix and the camera.
namespace wm::fx
{
struct Derivation
{
    std::string_view semantic;
    bool isMatrix = false;
    /// A GLSL expression, in which `{}` stands for the three rows of the world matrix, relative to the eye.
    std::string_view pattern;
};

/// The GLSL functions that those expressions call. glslang drops the ones that a shader does not use.
[[nodiscard]] std::string_view GetDerivationFunctions();

/// Null if the constant is stored. Fails if its semantic is a derived one that its type does not suit.
[[nodiscard]] const Derivation* FindDerivation(const Declaration& constant);
} // namespace wm::fx
