#pragma once

#include <Wildmere/Fx/Description/RenderStates.h>
#include <Wildmere/Fx/Description/SamplerState.h>
#include <Wildmere/Fx/Description/VertexSemantic.h>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

/// A compiled effect as plain data: what the FX compiler writes and the renderer reads.
/// A word is 32 bits, and a slot is four words. ShaderInterface.h has the rest of the agreement between the two.
namespace wm::fx
{
enum class Scalar : std::uint8_t
{
    Float,
    Int,
    UInt,
    Boolean ///< Stored as a UInt; any but 0 is true.
};

enum class ConstantGroup : std::uint8_t
{
    View,
    Material,
    Object
};

/// One scalar, vector or matrix of a constant; a struct has several.
///
/// A value on the CPU is its fields packed tightly, matrices by columns. On the GPU a field starts `offset` words into
/// the value, and each further column one slot later.
struct Field
{
    Scalar scalar = Scalar::Float;
    std::uint8_t rows = 1;
    std::uint8_t columns = 1;
    std::uint32_t offset = 0;

    void Fields(auto& visit) { visit(scalar, rows, columns, offset); }
    bool operator==(const Field&) const = default;
};

struct Constant
{
    std::string name;
    std::string type;     ///< As the author wrote it, without brackets.
    std::string semantic; ///< Empty if it has none.
    ConstantGroup group = ConstantGroup::Material;
    std::vector<Field> fields;

    /// For `name[]`, the slots from one element to the next in the data buffer; else 0. An array's own place holds two
    /// words: its first element's slot in the data buffer, and its length.
    std::uint32_t elementSlots = 0;
    /// Its first word in the view or material block. An object constant's place is up to each program.
    std::uint32_t offset = 0;
    /// As on the CPU. Zeros if the author gave none; empty for an array without one.
    std::vector<std::uint32_t> defaultValue;

    void Fields(auto& visit) { visit(name, type, semantic, group, fields, elementSlots, offset, defaultValue); }
    bool operator==(const Constant&) const = default;
};

struct Option
{
    std::string name;
    std::string semantic; ///< Not empty for a `view` option, whose value the renderer supplies.
    Scalar scalar = Scalar::Int;
    std::uint32_t defaultValue = 0; ///< The value's bits.

    void Fields(auto& visit) { visit(name, semantic, scalar, defaultValue); }
    bool operator==(const Option&) const = default;
};

struct Sampler
{
    std::string name;
    std::string semantic; ///< Not empty for a `view` sampler, whose texture the renderer supplies.
    TextureType type = TextureType::Texture2D;
    bool shadow = false;
    SamplerState state;

    void Fields(auto& visit) { visit(name, semantic, type, shadow, state); }
    bool operator==(const Sampler&) const = default;
};

/// Input i of a program is at location i.
struct VertexInput
{
    std::string name;
    VertexSemantic semantic = VertexSemantic::Position;
    Scalar scalar = Scalar::Float;
    bool optional = false;

    void Fields(auto& visit) { visit(name, semantic, scalar, optional); }
    bool operator==(const VertexInput&) const = default;
};

/// Where a program finds an object constant in the instance record.
struct ObjectPlace
{
    std::uint32_t constant = 0; ///< Index into EffectDescription::constants.
    std::uint32_t offset = 0;   ///< Words from the start of the record.
    /// Not 0 if the shader derives the value from the world matrix. It then reads `offset`, which lies beyond
    /// Program::recordSlots, only when this bit is set in the `replaced` specialization constant.
    std::uint32_t replacedBit = 0;

    void Fields(auto& visit) { visit(constant, offset, replacedBit); }
    bool operator==(const ObjectPlace&) const = default;
};

/// One stage, for each API. In GLSL and HLSL, specialization constant N is the macro SPIRV_CROSS_CONSTANT_ID_N.
struct ShaderCode
{
    std::string name;
    std::vector<std::uint32_t> spirv;
    std::string glsl;
    std::string hlsl;
    std::vector<std::uint32_t> samplers; ///< Those that this stage reads: indices into Program::samplers, ascending.

    void Fields(auto& visit) { visit(name, spirv, glsl, hlsl, samplers); }
    bool operator==(const ShaderCode&) const = default;
};

/// A vertex and a pixel shader, compiled together. It lists only what they use.
struct Program
{
    ShaderCode vertex;
    ShaderCode pixel;
    std::vector<VertexInput> inputs;
    std::vector<std::uint32_t> samplers;       ///< Indices into EffectDescription::samplers, in the order of binding.
    std::vector<std::uint32_t> blockConstants; ///< Indices of the view and material constants.
    std::vector<ObjectPlace> objectConstants;
    std::vector<std::uint32_t> options; ///< Indices into EffectDescription::options.

    /// The record's leading slots that are vertex attributes, the three world rows included: Float for a vec4, UInt
    /// for a uvec4.
    std::vector<Scalar> attributeSlots;
    std::uint32_t recordSlots = 0;     ///< The record's length when nothing is replaced.
    std::uint32_t fullRecordSlots = 0; ///< Its length otherwise.

    std::uint32_t colorOutputs = 1; ///< The pixel shader writes locations 0 to this less one.
    bool discards = false;          ///< Whether the pixel shader can discard.
    bool readsVertexIndex = false;

    void Fields(auto& visit)
    {
        visit(vertex, pixel, inputs, samplers, blockConstants, objectConstants, options, attributeSlots, recordSlots,
              fullRecordSlots, colorOutputs, discards, readsVertexIndex);
    }
    bool operator==(const Program&) const = default;
};

struct Pass
{
    std::string name;
    std::uint32_t program = 0; ///< Passes with the same two shaders share one.
    RenderStates states;
    RenderQueue queue = RenderQueue::Opaque;
    /// For a pass that blends by alpha: the program with its colour turned into order-independent sums.
    std::optional<std::uint32_t> weightedProgram{};

    void Fields(auto& visit) { visit(name, program, states, queue, weightedProgram); }
    bool operator==(const Pass&) const = default;
};

struct Technique
{
    std::string name;
    std::vector<Pass> passes;
    /// The first pass's with no colour outputs, and with its pixel shader only if that decides what is covered.
    std::uint32_t depthProgram = 0;

    void Fields(auto& visit) { visit(name, passes, depthProgram); }
    bool operator==(const Technique&) const = default;
};

struct SourceFile
{
    std::string name; ///< As it was included; never an absolute path.
    std::string text;

    void Fields(auto& visit) { visit(name, text); }
    bool operator==(const SourceFile&) const = default;
};

/// What it takes to compile the effect again with a later compiler.
struct Origin
{
    std::uint32_t languageVersion = 0;
    std::uint32_t libraryVersion = 0; ///< Of the engine's include files, which are not kept here.
    std::vector<SourceFile> files;    ///< The main file first.
    std::vector<std::string> defines; ///< NAME=VALUE.

    void Fields(auto& visit) { visit(languageVersion, libraryVersion, files, defines); }
    bool operator==(const Origin&) const = default;
};

struct EffectDescription
{
    std::string name; ///< The source file's stem.
    std::vector<Constant> constants;
    std::uint32_t viewSlots = 0; ///< The sizes of the two blocks.
    std::uint32_t materialSlots = 0;
    std::vector<Option> options;
    std::vector<Sampler> samplers;
    std::vector<Program> programs;
    std::vector<Technique> techniques;
    Origin origin;

    void Fields(auto& visit)
    {
        visit(name, constants, viewSlots, materialSlots, options, samplers, programs, techniques, origin);
    }
    bool operator==(const EffectDescription&) const = default;
};

/// Throws Error unless every enum, index and offset is in range, and there is a technique and each has a pass.
void Validate(const EffectDescription& effect);
void Validate(const RenderStates& states);

/// The bytes of a `.wmfx` file.
[[nodiscard]] std::vector<std::byte> WriteEffect(const EffectDescription& effect);

/// Reads and validates a `.wmfx` file. Throws Error, naming `fileName`, for anything else.
[[nodiscard]] EffectDescription ReadEffect(std::span<const std::byte> bytes, std::string_view fileName);
} // namespace wm::fx
