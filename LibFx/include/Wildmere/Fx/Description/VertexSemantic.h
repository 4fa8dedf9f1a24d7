#pragma once

#include <cstdint>
#include <string_view>

namespace wm
{
/// What joins a mesh's attribute to a vertex shader's input.
enum class VertexSemantic : std::uint8_t
{
    Position,
    Normal,
    Tangent, ///< xyz, and in w the sign of the bitangent, as in glTF.
    Binormal,
    Color0,
    Color1,
    TexCoord0,
    TexCoord1,
    TexCoord2,
    TexCoord3,
    TexCoord4,
    TexCoord5,
    TexCoord6,
    TexCoord7,
    Joints0,
    Joints1,
    Weights0,
    Weights1,
    Custom0,
    Custom1,
    Custom2,
    Custom3,
    /// The engine's own, on the quads that stand for wide lines and points; see ShaderInterface.h.
    Stroke
};

/// As an effect file writes it: "POSITION", "TEXCOORD0".
[[nodiscard]] std::string_view GetName(VertexSemantic semantic);
} // namespace wm
