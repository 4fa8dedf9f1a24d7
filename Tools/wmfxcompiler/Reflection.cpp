#include "Reflection.h"

#include <nlohmann/json.hpp>

#include <bit>

namespace
{
using Json = nlohmann::ordered_json;
namespace fx = wm::fx;

constexpr std::array gScalarNames{"float", "int", "uint", "bool"};
constexpr std::array gGroupNames{"view", "material", "object"};
constexpr std::array gTextureNames{"1D", "2D", "3D", "Cube", "2DArray", "CubeArray"};
constexpr std::array gQueueNames{"opaque", "refractive", "blended", "overlay"};

const char* NameOf(const auto& names, auto value)
{
    return names.at(static_cast<std::size_t>(value));
}

Json DescribeEach(const auto& items, const auto& describe)
{
    Json list = Json::array();
    for (const auto& item : items)
        list.push_back(describe(item));
    return list;
}

Json DescribeWord(fx::Scalar scalar, std::uint32_t word)
{
    switch (scalar)
    {
    case fx::Scalar::Float: return std::bit_cast<float>(word);
    case fx::Scalar::Int: return std::bit_cast<std::int32_t>(word);
    case fx::Scalar::Boolean: return word != 0;
    case fx::Scalar::UInt: break;
    }
    return word;
}

Json DescribeConstant(const fx::Constant& constant)
{
    Json values = Json::array();
    while (values.size() < constant.defaultValue.size())
        for (const fx::Field& field : constant.fields)
            for (int i = 0; i < field.rows * field.columns; ++i)
                values.push_back(DescribeWord(field.scalar, constant.defaultValue[values.size()]));
    return {{"name", constant.name},         {"group", NameOf(gGroupNames, constant.group)},
            {"type", constant.type},         {"anyLength", constant.elementSlots != 0},
            {"semantic", constant.semantic}, {"default", values}};
}

Json DescribeOption(const fx::Option& option)
{
    return {{"name", option.name},
            {"semantic", option.semantic},
            {"type", NameOf(gScalarNames, option.scalar)},
            {"default", DescribeWord(option.scalar, option.defaultValue)}};
}

Json DescribeSampler(const fx::Sampler& sampler)
{
    return {{"name", sampler.name},
            {"type", std::string("sampler") + NameOf(gTextureNames, sampler.type) + (sampler.shadow ? "Shadow" : "")},
            {"semantic", sampler.semantic}};
}

Json DescribeInput(const fx::VertexInput& input)
{
    return {{"name", input.name}, {"semantic", GetName(input.semantic)}, {"optional", input.optional}};
}

Json DescribePass(const fx::EffectDescription& effect, const fx::Pass& pass)
{
    const fx::Program& program = effect.programs[pass.program];
    Json constants = DescribeEach(program.blockConstants, [&](std::uint32_t i) { return effect.constants[i].name; });
    for (const fx::ObjectPlace& place : program.objectConstants)
        constants.push_back(effect.constants[place.constant].name);
    std::vector<fx::VertexInput> inputs = program.inputs;
    std::erase_if(inputs, [](const fx::VertexInput& input) { return input.semantic == wm::VertexSemantic::Stroke; });
    return {{"name", pass.name},
            {"vertex", program.vertex.name},
            {"pixel", program.pixel.name},
            {"queue", NameOf(gQueueNames, pass.queue)},
            {"inputs", DescribeEach(inputs, DescribeInput)},
            {"constants", constants},
            {"samplers", DescribeEach(program.samplers, [&](std::uint32_t i) { return effect.samplers[i].name; })},
            {"outputs", program.colorOutputs},
            {"discards", program.discards},
            {"readsVertexIndex", program.readsVertexIndex},
            {"instanceBytes", program.recordSlots * 16}};
}
} // namespace

std::string DescribeAsJson(const fx::EffectDescription& effect)
{
    const auto describeTechnique = [&](const fx::Technique& technique) {
        const auto describePass = [&](const fx::Pass& pass) { return DescribePass(effect, pass); };
        return Json{{"name", technique.name}, {"passes", DescribeEach(technique.passes, describePass)}};
    };
    const Json json{{"name", effect.name},
                    {"constants", DescribeEach(effect.constants, DescribeConstant)},
                    {"options", DescribeEach(effect.options, DescribeOption)},
                    {"samplers", DescribeEach(effect.samplers, DescribeSampler)},
                    {"techniques", DescribeEach(effect.techniques, describeTechnique)},
                    {"files", DescribeEach(effect.origin.files, [](const fx::SourceFile& file) { return file.name; })},
                    {"defines", effect.origin.defines}};
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}
