#include "Compiler/Generation/ProgramPlan.h"

#include "Compiler/Generation/Layout.h"
#include "Compiler/Syntax/StateWords.h"

#include <Wildmere/Fx/Description/ShaderInterface.h>

#include <algorithm>

namespace wm::fx
{
namespace
{
/// OpenGL 4.5 promises 60 components; Vulkan and Direct3D promise more.
constexpr std::uint32_t gMaxVaryingLocations = 15;
constexpr std::uint32_t gMaxInputs = gMaxVertexAttributes - gWorldRowSlots - 1;

void PlanInputs(ProgramPlan& plan)
{
    for (const Declaration& input : plan.vertexShader.declarations)
    {
        if (input.kind != Declaration::Kind::Input)
            continue;
        const VertexSemantic semantic = ParseVertexSemantic(*input.semantic);
        if (!input.type.IsBasic() || input.type.columns != 1)
            Fail(input.GetLocation(), "the vertex input '{}' must be a scalar or a vector", input.GetName());
        if (!plan.vertex.Has(input))
            continue;

        if (plan.inputs.size() == gMaxInputs)
            Fail(input.GetLocation(), "'{}' is one vertex input too many: a shader may use {}", input.GetName(),
                 gMaxInputs);
        plan.inputs.push_back(&input);
        plan.program.inputs.push_back(
            {std::string(input.GetName()), semantic, input.type.scalar, !input.value.empty()});
    }
}

/// Deformation.glsl's function is called with no word from the author.
void PlanDeformation(const Syntax& syntax, ProgramPlan& plan)
{
    std::vector<VertexInput>& inputs = plan.program.inputs;
    const auto position = std::ranges::find(inputs, VertexSemantic::Position, &VertexInput::semantic);
    const auto deform = std::ranges::find_if(
        syntax.shared, [](const Declaration& each) { return each.IsFunction() && each.GetName() == "wm_Deform"; });
    if (deform == syntax.shared.end() || position == inputs.end() || position->scalar != Scalar::Float)
        return;
    if (inputs.size() + 2 > gMaxInputs)
        Fail(plan.inputs.back()->GetLocation(), "with Deformation.glsl a shader may use {} vertex inputs",
             gMaxInputs - 2);
    plan.vertex.Add(*deform);
    plan.deforms = true;
    inputs.push_back({"wm_joints", VertexSemantic::Joints0, Scalar::UInt, true});
    inputs.push_back({"wm_weights", VertexSemantic::Weights0, Scalar::Float, true});
}

void PlanStroke(ProgramPlan& plan)
{
    std::vector<VertexInput>& inputs = plan.program.inputs;
    const auto position = std::ranges::find(inputs, VertexSemantic::Position, &VertexInput::semantic);
    if (position == inputs.end() || position->scalar != Scalar::Float || inputs.size() == gMaxInputs)
        return;
    plan.strokedPosition = plan.inputs[static_cast<std::size_t>(position - inputs.begin())];
    inputs.push_back({"wm_stroke", VertexSemantic::Stroke, Scalar::Float, true});
}

void PlanOutputs(ProgramPlan& plan)
{
    plan.program.colorOutputs = 0;
    for (const Declaration* output : plan.pixel.GetAll(Declaration::Kind::Output))
    {
        if (output->type.GetInnermost().scalar != Scalar::Float)
            Fail(output->GetLocation(), "the output '{}' must be of floats, as no render target holds integers",
                 output->GetName());
        plan.program.colorOutputs += CountLocations(output->type);
        if (plan.program.colorOutputs > gMaxColorOutputs)
            Fail(output->GetLocation(), "with '{}' the shader has more than {} outputs", output->GetName(),
                 gMaxColorOutputs);
    }
    if (plan.colors != Colors::Written)
        plan.program.colorOutputs = plan.colors == Colors::Dropped ? 0 : 2;
    plan.program.discards = plan.pixel.Mentions("discard");
    plan.program.readsVertexIndex = plan.vertex.Mentions("gl_VertexIndex");
}

std::string JoinQualifiers(const Declaration& output, const Declaration& input)
{
    std::set<std::string_view> words;
    for (const Tokens qualifiers : {output.qualifiers, input.qualifiers})
        for (const Token& token : qualifiers)
            if (!token.IsAnyOf({"in", "out", "invariant", "precise"}))
                words.insert(token.text);
    if (input.type.GetInnermost().scalar != Scalar::Float)
        words.insert("flat");
    if (words.count("flat") + words.count("smooth") + words.count("noperspective") > 1 ||
        (words.contains("centroid") && words.contains("sample")))
        Fail(input.GetLocation(), "'{}' is interpolated in another way than at {}:{}", input.GetName(),
             output.GetLocation().file, output.GetLocation().line);

    std::string text;
    for (const std::string_view word : words)
        text += Format("{} ", word);
    return text;
}

/// Returns the number of locations taken.
std::uint32_t PlanVaryings(ProgramPlan& plan)
{
    const std::vector<const Declaration*> outputs = plan.vertex.GetAll(Declaration::Kind::Output);
    std::uint32_t location = 0;
    for (const Declaration& input : plan.pixelShader.declarations)
    {
        if (input.kind != Declaration::Kind::Input)
            continue;
        const auto found = std::ranges::find(outputs, input.GetName(), &Declaration::GetName);
        if (found == outputs.end())
            Fail(input.GetLocation(), "'{}' is not an output of the vertex shader '{}'", input.GetName(),
                 plan.vertexShader.name->text);
        const Declaration& output = **found;
        if (SpellType(input.type) != SpellType(output.type))
            Fail(input.GetLocation(), "'{}' is a {} here, but a {} in the vertex shader '{}'", input.GetName(),
                 SpellType(input.type), SpellType(output.type), plan.vertexShader.name->text);
        if (!input.type.GetInnermost().IsBasic())
            Fail(input.GetLocation(), "'{}' is a struct, which cannot pass between stages", input.GetName());
        if (!plan.pixel.Has(input))
            continue;

        plan.varyings.push_back({&output, &input, JoinQualifiers(output, input), location});
        location += CountLocations(input.type);
        if (location > gMaxVaryingLocations)
            Fail(input.GetLocation(), "with '{}' more than {} vectors pass between the stages", input.GetName(),
                 gMaxVaryingLocations);
    }
    return location;
}

void AddSampler(const Declaration& sampler, ProgramPlan& plan)
{
    const auto binding = static_cast<std::uint32_t>(plan.program.samplers.size());
    plan.program.samplers.push_back(sampler.index);
    if (plan.vertex.Has(sampler))
        plan.program.vertex.samplers.push_back(binding);
    if (plan.pixel.Has(sampler))
        plan.program.pixel.samplers.push_back(binding);
}

void PlanResources(const Syntax& syntax, ProgramPlan& plan)
{
    for (const Reach* stage : {&plan.vertex, &plan.pixel})
        if (const auto samplers = stage->GetAll(Declaration::Kind::Sampler); samplers.size() > gMaxSamplersPerStage)
            Fail(samplers[gMaxSamplersPerStage]->GetLocation(),
                 "the shader '{}' uses {} samplers, whatever its options, and the limit is {}; '{}' is one too many",
                 (stage == &plan.vertex ? plan.vertexShader : plan.pixelShader).name->text, samplers.size(),
                 gMaxSamplersPerStage, samplers[gMaxSamplersPerStage]->GetName());

    std::uint32_t nextBit = 1; // After 32 of them it is 0, and the rest are stored.
    for (const Declaration& declaration : syntax.shared)
    {
        if (!plan.vertex.Has(declaration) && !plan.pixel.Has(declaration))
            continue;
        if (declaration.kind == Declaration::Kind::Sampler)
            AddSampler(declaration, plan);
        if (declaration.kind == Declaration::Kind::Option)
            plan.program.options.push_back(declaration.index);
        if (declaration.kind != Declaration::Kind::Constant)
            continue;
        if (declaration.group != ConstantGroup::Object)
            plan.program.blockConstants.push_back(declaration.index);
        else if (const Derivation* const derivation = FindDerivation(declaration);
                 derivation != nullptr && nextBit != 0)
        {
            plan.objects.push_back({&declaration, derivation, {.constant = declaration.index, .replacedBit = nextBit}});
            nextBit <<= 1U;
        }
        else
            plan.objects.push_back({&declaration, nullptr, {.constant = declaration.index}});
    }
}

/// Hands out the words of a record, each value at the first place that suits it.
class RecordSpace
{
public:
    /// Closes all slots below `slots` to later values.
    void Reserve(std::uint32_t slots) { mTaken.assign(std::size_t{slots} * gSlotWords, true); }

    [[nodiscard]] std::uint32_t GetSlots() const { return CountSlots(static_cast<std::uint32_t>(mTaken.size())); }

    [[nodiscard]] std::optional<std::uint32_t> Take(std::span<const Field> fields, std::uint32_t slotLimit)
    {
        const std::uint32_t extent = GetExtent(fields);
        std::uint32_t run = 0; // Free words, up to `end`.
        for (std::uint32_t end = 1; end <= slotLimit * gSlotWords; ++end)
        {
            run = end <= mTaken.size() && mTaken[end - 1] ? 0 : run + 1;
            if (run < extent || !KeepsWithinSlots(fields, end - extent))
                continue;
            mTaken.resize(std::max<std::size_t>(mTaken.size(), end));
            std::fill_n(mTaken.begin() + (end - extent), extent, true);
            return end - extent;
        }
        return std::nullopt;
    }

private:
    std::vector<bool> mTaken;
};

/// Calls `visit` with each column's slot in the record, and its field.
void ForEachColumn(const EffectDescription& effect, const ObjectPlan& object, const auto& visit)
{
    for (const Field& field : GetPlaceFields(effect.constants[object.place.constant]))
        for (std::uint32_t column = 0; column < field.columns; ++column)
            visit((object.place.offset + field.offset) / gSlotWords + column, field);
}

void PlanRecord(const EffectDescription& effect, ProgramPlan& plan)
{
    const auto getFields = [&](const ObjectPlan* object) {
        return GetPlaceFields(effect.constants[object->place.constant]);
    };
    std::vector<ObjectPlan*> stored;
    std::vector<ObjectPlan*> derived;
    for (ObjectPlan& object : plan.objects)
        (object.derivation != nullptr ? derived : stored).push_back(&object);
    // The largest go first, so that the small ones fill the gaps.
    std::ranges::sort(stored, {}, [&](const ObjectPlan* object) {
        return std::pair(-std::int64_t{GetExtent(getFields(object))}, object->place.constant);
    });

    Program& program = plan.program;
    RecordSpace space;
    space.Reserve(gWorldRowSlots);
    program.attributeSlots.assign(gWorldRowSlots, Scalar::Float);
    std::vector<ObjectPlan*> overflow;
    const auto attributeLimit = static_cast<std::uint32_t>(gMaxVertexAttributes - 1 - program.inputs.size());
    for (ObjectPlan* object : stored)
    {
        const std::optional<std::uint32_t> offset = space.Take(getFields(object), attributeLimit);
        if (!offset)
        {
            overflow.push_back(object);
            continue;
        }
        object->place.offset = *offset;
        program.attributeSlots.resize(space.GetSlots(), Scalar::Float);
        // Only an integer attribute is sure to keep every bit.
        ForEachColumn(effect, *object, [&](std::uint32_t slot, const Field& field) {
            if (field.scalar != Scalar::Float)
                program.attributeSlots[slot] = Scalar::UInt;
        });
    }

    const auto append = [&](std::span<ObjectPlan* const> objects, std::uint32_t slots) {
        space.Reserve(std::max(slots, static_cast<std::uint32_t>(program.attributeSlots.size()) + 1));
        for (ObjectPlan* object : objects)
        {
            const std::optional<std::uint32_t> offset = space.Take(getFields(object), gMaxRecordSlots);
            if (!offset)
                Fail(object->declaration->GetLocation(), "the object constants take more than {} slots of 16 bytes",
                     gMaxRecordSlots);
            object->place.offset = *offset;
        }
        return objects.empty() ? slots : space.GetSlots();
    };
    program.recordSlots = append(overflow, space.GetSlots());
    program.fullRecordSlots = append(derived, program.recordSlots);
    for (const ObjectPlan& object : plan.objects)
        program.objectConstants.push_back(object.place);
}

/// Gives the pixel stage's object constants the varyings from `next` to `end`. Returns whether all of them got some.
bool Forward(const EffectDescription& effect, ProgramPlan& plan, std::uint32_t next, std::uint32_t end)
{
    bool all = true;
    plan.forwardedSlots.clear();
    for (ObjectPlan& object : plan.objects)
    {
        if (!plan.pixel.Has(*object.declaration))
            continue;
        if (object.derivation != nullptr)
        {
            const std::uint32_t columns = object.declaration->type.columns;
            object.forwardedAt = next + columns <= end ? std::optional(next) : std::nullopt;
            next += object.forwardedAt ? columns : 0;
            all = all && object.forwardedAt;
            continue;
        }
        ForEachColumn(effect, object, [&](std::uint32_t slot, const Field&) {
            if (slot < plan.program.attributeSlots.size() && next < end && !plan.forwardedSlots.contains(slot))
                plan.forwardedSlots[slot] = next++;
            all = all && plan.forwardedSlots.contains(slot);
        });
    }
    return all;
}

void PlanForwarding(const EffectDescription& effect, ProgramPlan& plan, std::uint32_t next, const Location& where)
{
    if (Forward(effect, plan, next, gMaxVaryingLocations))
        return;
    if (next == gMaxVaryingLocations)
        Fail(where, "'{}' reads object constants, so at most {} vectors of its own may pass between the stages",
             plan.pixelShader.name->text, gMaxVaryingLocations - 1);
    plan.recordAt = next;
    Forward(effect, plan, next + 1, gMaxVaryingLocations);

    Program& program = plan.program;
    program.recordSlots = std::max(program.recordSlots, static_cast<std::uint32_t>(program.attributeSlots.size()) + 1);
    program.fullRecordSlots = std::max(program.fullRecordSlots, program.recordSlots);
}
} // namespace

ProgramPlan PlanProgram(const Syntax& syntax, const EffectDescription& effect, const Shader& vertex,
                        const Shader& pixel, Colors colors, const Location& where)
{
    ProgramPlan plan{vertex, pixel, Reach::FromMain(syntax, vertex), Reach::FromMain(syntax, pixel), colors};
    PlanInputs(plan);
    PlanDeformation(syntax, plan);
    PlanStroke(plan);
    PlanOutputs(plan);
    const std::uint32_t locations = PlanVaryings(plan);
    PlanResources(syntax, plan);
    PlanRecord(effect, plan);
    PlanForwarding(effect, plan, locations, where);
    return plan;
}

std::uint32_t CountLocations(const Type& type)
{
    return type.IsArray() ? type.length * CountLocations(type.GetElement()) : type.columns;
}
} // namespace wm::fx
