#include <Wildmere/Fx/Description/EffectDescription.h>

#include "Description/Limits.h"

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Fx/Description/ShaderInterface.h>

#include <algorithm>
#include <bit>

namespace wm::fx
{
namespace
{
void Require(bool condition, std::string_view what)
{
    if (!condition)
        throw Error("{} is out of range", what);
}

/// The words from the start of a value to its end, on the GPU.
std::uint64_t GetValueWords(const Constant& constant)
{
    std::uint64_t end = 0;
    for (const Field& field : constant.fields)
        end = std::max(end, field.offset + std::uint64_t{gSlotWords} * (field.columns - 1U) + field.rows);
    return end;
}

/// The words that a constant takes in a block or a record.
std::uint64_t GetPlaceWords(const Constant& constant)
{
    return constant.elementSlots != 0 ? 2 : GetValueWords(constant);
}

std::uint64_t ToWords(std::uint64_t slots)
{
    return slots * gSlotWords;
}

void ValidateConstant(const Constant& constant, const EffectDescription& effect)
{
    const auto require = [&](bool condition, std::string_view what) {
        if (!condition)
            throw Error("{} of the constant '{}' is out of range", what, constant.name);
    };
    require(constant.group <= ConstantGroup::Object, "the group");
    require(!constant.fields.empty(), "the number of fields");
    std::size_t packedWords = 0;
    for (const Field& field : constant.fields)
    {
        require(field.scalar <= Scalar::Boolean && field.rows >= 1 && field.rows <= 4 && field.columns >= 1 &&
                    field.columns <= 4,
                "a field's type");
        packedWords += std::size_t{field.rows} * field.columns;
    }
    require(GetValueWords(constant) <= ToWords(gMaxBlockSlots) && packedWords <= GetValueWords(constant), "the size");

    const bool isArray = constant.elementSlots != 0;
    require(!isArray ||
                (constant.elementSlots <= gMaxBlockSlots && GetValueWords(constant) <= ToWords(constant.elementSlots)),
            "the element size");
    require(isArray ? constant.defaultValue.size() % packedWords == 0 : constant.defaultValue.size() == packedWords,
            "the size of the default");

    const std::uint32_t blockSlots = constant.group == ConstantGroup::View ? effect.viewSlots : effect.materialSlots;
    require(constant.group == ConstantGroup::Object || constant.offset + GetPlaceWords(constant) <= ToWords(blockSlots),
            "the offset");
}

void ValidateSampler(const Sampler& sampler)
{
    const SamplerState& state = sampler.state;
    Require(sampler.type <= TextureType::TextureCubeArray, "a sampler's type");
    Require(state.magnify <= Filter::Linear && state.minify <= Filter::Linear && state.mip <= MipFilter::Linear,
            "a sampler's filter");
    Require(std::ranges::max(state.wrap) <= Wrap::Border && state.border <= BorderColor::White, "a sampler's wrap");
    Require(state.anisotropy >= 1 && state.anisotropy <= 16, "a sampler's anisotropy");
}

void ValidateRecord(const Program& program, const EffectDescription& effect)
{
    const std::size_t attributes = program.attributeSlots.size();
    Require(attributes >= gWorldRowSlots && program.inputs.size() + attributes + 1 <= gMaxVertexAttributes,
            "the number of vertex attributes");
    for (std::size_t slot = 0; slot < attributes; ++slot)
        Require(program.attributeSlots[slot] == Scalar::Float ||
                    (program.attributeSlots[slot] == Scalar::UInt && slot >= gWorldRowSlots),
                "an attribute's type");
    Require(attributes <= program.recordSlots && program.recordSlots <= program.fullRecordSlots &&
                program.fullRecordSlots <= gMaxRecordSlots,
            "the length of a record");

    for (const ObjectPlace& place : program.objectConstants)
    {
        Require(place.constant < effect.constants.size() &&
                    effect.constants[place.constant].group == ConstantGroup::Object,
                "the index of an object constant");
        const std::uint64_t end = place.offset + GetPlaceWords(effect.constants[place.constant]);
        const bool inAttributes = place.offset >= ToWords(gWorldRowSlots) && end <= ToWords(attributes);
        const bool inData = place.offset >= ToWords(attributes + 1);
        const bool fits = place.replacedBit == 0
                              ? inAttributes || (inData && end <= ToWords(program.recordSlots))
                              : inData && place.offset >= ToWords(program.recordSlots) &&
                                    end <= ToWords(program.fullRecordSlots) && std::has_single_bit(place.replacedBit);
        Require(fits, "the place of an object constant");
    }
}

void ValidateProgram(const Program& program, const EffectDescription& effect)
{
    for (const VertexInput& input : program.inputs)
        Require(input.semantic <= VertexSemantic::Stroke && input.scalar <= Scalar::UInt, "a vertex input's type");
    Require(program.samplers.size() <= std::size_t{2} * gMaxSamplersPerStage, "the number of samplers");
    for (const std::uint32_t sampler : program.samplers)
        Require(sampler < effect.samplers.size(), "the index of a sampler");
    for (const ShaderCode* stage : {&program.vertex, &program.pixel})
    {
        Require(stage->samplers.size() <= gMaxSamplersPerStage, "the number of a shader's samplers");
        for (const std::uint32_t binding : stage->samplers)
            Require(binding < program.samplers.size(), "the index of a shader's sampler");
    }
    for (const std::uint32_t constant : program.blockConstants)
        Require(constant < effect.constants.size() && effect.constants[constant].group != ConstantGroup::Object,
                "the index of a view or material constant");
    for (const std::uint32_t option : program.options)
        Require(option < effect.options.size(), "the index of an option");
    Require(program.colorOutputs <= gMaxColorOutputs, "the number of pixel outputs");
    ValidateRecord(program, effect);
}

void ValidatePass(const Pass& pass, const EffectDescription& effect)
{
    Require(std::max(pass.program, pass.weightedProgram.value_or(0)) < effect.programs.size(),
            "the index of a program");
    Require(pass.queue <= RenderQueue::Overlay, "a queue");
    Validate(pass.states);
}

void ValidateParts(const EffectDescription& effect)
{
    Require(std::max(effect.viewSlots, effect.materialSlots) <= gMaxBlockSlots, "the size of a block");
    for (const Constant& constant : effect.constants)
        ValidateConstant(constant, effect);
    for (const Option& option : effect.options)
        Require(option.scalar <= Scalar::Boolean, "an option's type");
    for (const Sampler& sampler : effect.samplers)
        ValidateSampler(sampler);
    for (const Program& program : effect.programs)
        ValidateProgram(program, effect);

    if (effect.techniques.empty())
        throw Error("it has no technique");
    for (const Technique& technique : effect.techniques)
    {
        if (technique.passes.empty())
            throw Error("the technique '{}' has no pass", technique.name);
        for (const Pass& pass : technique.passes)
            ValidatePass(pass, effect);
        Require(technique.depthProgram < effect.programs.size(), "the index of a depth program");
    }
}
} // namespace

void Validate(const RenderStates& states)
{
    for (const BlendEquation& equation : {states.alpha.color, states.alpha.alpha})
        Require(std::max(equation.source, equation.target) <= BlendFactor::OneMinusConstant &&
                    equation.operation <= BlendOperation::Maximum,
                "a blend state");
    Require(states.cull.face <= CullFace::Front, "a cull state");
    Require(states.depth.test <= DepthTest::Pass, "a depth state");
    for (const StencilFace& face : {states.stencil.front, states.stencil.back})
        Require(face.test <= StencilTest::Pass &&
                    std::max({face.onFail, face.onDepthFail, face.onPass}) <= StencilOperation::Invert,
                "a stencil state");
}

void Validate(const EffectDescription& effect)
{
    try
    {
        ValidateParts(effect);
    }
    catch (const Error& error)
    {
        throw Error("the effect '{}' is not valid: {}", effect.name, error.what());
    }
}
} // namespace wm::fx
