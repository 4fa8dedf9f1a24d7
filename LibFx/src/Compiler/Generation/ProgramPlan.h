#pragma once

#include "Compiler/Generation/Derivation.h"
#include "Compiler/Syntax/Reach.h"

namespace wm::fx
{
/// A vertex output that the pixel shader reads.
struct Varying
{
    const Declaration* output = nullptr;
    const Declaration* input = nullptr;
    std::string qualifiers; ///< Of both declarations together.
    std::uint32_t location = 0;
};

struct ObjectPlan
{
    const Declaration* declaration = nullptr;
    const Derivation* derivation = nullptr; ///< Null if it is stored.
    ObjectPlace place;
    /// If the vertex stage derives it for the pixel stage, the varying location of its first column.
    std::optional<std::uint32_t> forwardedAt;
};

/// What becomes of the pixel shader's colours.
enum class Colors : std::uint8_t
{
    Written,
    Dropped,
    Weighted, ///< The one colour goes to two sums: (weight * alpha * rgb, alpha), and weight * alpha.
    WeightedPremultiplied
};

/// All that two shaders must agree on, with each other and with the renderer.
struct ProgramPlan
{
    const Shader& vertexShader;
    const Shader& pixelShader;
    Reach vertex;
    Reach pixel;
    Colors colors = Colors::Written;
    Program program; ///< Without its code.

    std::vector<const Declaration*> inputs;       ///< The author's, with which Program::inputs begins.
    const Declaration* strokedPosition = nullptr; ///< The POSITION input, if there is a STROKE.
    bool deforms = false; ///< Whether the entry point calls wm_Deform, with the inputs that follow the author's.
    std::vector<Varying> varyings;
    std::vector<ObjectPlan> objects; ///< As Program::objectConstants.
    /// The attribute slots of the record that go on to the pixel stage, and their varying locations.
    std::map<std::uint32_t, std::uint32_t> forwardedSlots;
    /// The varying location of the record's index, if the pixel stage may read the record from the data buffer.
    std::optional<std::uint32_t> recordAt;
};

[[nodiscard]] inline bool IsWeighted(Colors colors) noexcept
{
    return colors == Colors::Weighted || colors == Colors::WeightedPremultiplied;
}

/// Fails if the shaders do not fit each other or the limits. `where` is the pass that joins them.
[[nodiscard]] ProgramPlan PlanProgram(const Syntax& syntax, const EffectDescription& effect, const Shader& vertex,
                                      const Shader& pixel, Colors colors, const Location& where);

/// How many locations a shader's input or output takes.
[[nodiscard]] std::uint32_t CountLocations(const Type& type);
} // namespace wm::fx
