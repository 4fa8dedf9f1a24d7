#pragma once

#include "Compiler/Syntax/Syntax.h"

/// The object constants that a shader works out from the world matrix and the camera.
namespace wm::fx
{
struct Derivation
{
    std::string_view semantic;
    bool isMatrix = false;
    bool usesCamera = true;
    /// The body of a GLSL function that returns a mat4 or a vec4. Its parameters x, y and z are the rows of the world
    /// matrix, relative to the eye.
    std::string_view body;
};

/// Null if the constant is stored. Fails if its semantic is a derived one that its type does not suit.
[[nodiscard]] const Derivation* FindDerivation(const Declaration& constant);
} // namespace wm::fx
