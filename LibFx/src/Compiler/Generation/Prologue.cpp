#include "Compiler/Generation/Prologue.h"

#include "Compiler/Generation/Layout.h"
#include "Compiler/Generation/Loads.h"

#include <Wildmere/Fx/Description/ShaderInterface.h>

#include <algorithm>

namespace wm::fx
{
namespace
{
std::string_view GetBlockInstance(ConstantGroup group)
{
    return group == ConstantGroup::View ? "wm_view" : "wm_material";
}

/// The others are copied out of their block. glslang makes invalid SPIR-V from `?:` on a struct or an array in one.
bool IsBlockMember(const Declaration& constant)
{
    return constant.group != ConstantGroup::Object &&
           (constant.anyLength || (IsPortableInBlock(constant.type) && !constant.isChosenWhole));
}

Type GetPlaceType(const Declaration& constant)
{
    return constant.anyLength ? Type{.scalar = gArrayPlace.scalar, .rows = gArrayPlace.rows} : constant.type;
}

class PrologueWriter
{
public:
    PrologueWriter(GlslModule& glsl, Stage stage, const ProgramPlan& plan, const EffectDescription& effect)
        : mGlsl(glsl),
          mIsVertex(stage == Stage::Vertex),
          mPlan(plan),
          mEffect(effect),
          mReach(mIsVertex ? plan.vertex : plan.pixel),
          mConstants(mReach.GetAll(Declaration::Kind::Constant))
    {
    }

    void Write()
    {
        // What the values turn out to need is declared before them.
        for (const ConstantGroup group : {ConstantGroup::View, ConstantGroup::Material})
            AddBlock(group);
        for (const ObjectPlan& object : mPlan.objects)
            if (mReach.Has(*object.declaration) || (mIsVertex && object.forwardedAt))
                AddObject(object);
        for (const Declaration* constant : mConstants)
            if (constant->anyLength)
                AddElementFunction(*constant);
        if (mReach.Mentions("LinearDepth") || (!mIsVertex && IsWeighted(mPlan.colors)))
            AddLinearDepth();
        mUsesCamera = mUsesCamera || (mIsVertex && mPlan.strokedPosition != nullptr);

        WriteEngineInterface();
        if (mIsVertex)
            WriteAttributes();
        WriteForwardedVaryings();
        mGlsl.Write("{}", mValues);
    }

private:
    /// OpenGL wants blocks of one name to be alike in both stages, so each stage has its own name and its own members.
    void AddBlock(ConstantGroup group)
    {
        std::string members;
        std::string assembled;
        bool followsStruct = false;
        for (const Declaration* declaration : mConstants)
        {
            if (declaration->group != group)
                continue;
            const Constant& constant = mEffect.constants[declaration->index];
            const std::string type = IsBlockMember(*declaration)
                                         ? SpellType(GetPlaceType(*declaration))
                                         : Format("uvec4[{}]", CountSlots(GetExtent(constant.fields)));
            // SPIRV-Cross wants what follows a struct to start a slot, even where unused constants lie between.
            if (followsStruct && constant.offset % gSlotWords != 0)
                members += Format("layout(offset = {0}) float wm_gap{0}; ", constant.offset / gSlotWords * 16);
            followsStruct = !GetPlaceType(*declaration).GetInnermost().IsBasic();
            members += Format("layout(offset = {}) {} {}; ", constant.offset * 4, type, constant.name);
            if (!IsBlockMember(*declaration))
                assembled +=
                    Format("{} {} = {}; ", SpellType(declaration->type), constant.name,
                           SpellLoad(declaration->type, constant.fields, 0, [&](std::uint32_t slot) {
                               return SlotExpression{Format("{}.{}[{}]", GetBlockInstance(group), constant.name, slot)};
                           }));
        }
        const bool isView = group == ConstantGroup::View;
        if (!members.empty())
            mValues += Format("layout(std140, binding = {}) uniform wm_{}{} {{ {}}} {}; {}",
                              isView ? gViewBinding : gMaterialBinding, mIsVertex ? "Vertex" : "Pixel",
                              isView ? "View" : "Material", members, GetBlockInstance(group), assembled);
    }

    SlotExpression ReadRecordSlot(std::uint32_t slot)
    {
        const std::vector<Scalar>& attributes = mPlan.program.attributeSlots;
        if (mIsVertex && slot < attributes.size())
            return {Format("wm_slot{}", slot), attributes[slot]};
        if (const auto found = mPlan.forwardedSlots.find(slot); found != mPlan.forwardedSlots.end())
            return {Format("wm_flat{}", found->second), attributes[slot]};
        mUsesData = true;
        return {Format("wm_data.slots[{} + {}u]", mIsVertex ? "wm_record" : "wm_flatRecord", slot)};
    }

    std::string LoadFromRecord(const Type& type, std::span<const Field> fields, std::uint32_t offset)
    {
        return SpellLoad(type, fields, offset, [this](std::uint32_t slot) { return ReadRecordSlot(slot); });
    }

    void AddObject(const ObjectPlan& object)
    {
        const Type type = GetPlaceType(*object.declaration);
        std::string value;
        if (!mIsVertex && object.forwardedAt)
            value = SpellConstructor(type, type.columns, [first = *object.forwardedAt](std::uint32_t column) {
                return Format("wm_flat{}", first + column);
            });
        else
        {
            value = LoadFromRecord(type, GetPlaceFields(mEffect.constants[object.place.constant]), object.place.offset);
            if (object.derivation != nullptr)
                value = Format("(wm_replaced & {}u) != 0u ? {} : {}({})", object.place.replacedBit, value,
                               SpellType(type), Derive(*object.derivation));
        }
        mValues += Format("{} {} = {}; ", SpellType(type), object.declaration->GetName(), value);
    }

    std::string Derive(const Derivation& derivation)
    {
        mDerives = true;
        mUsesCamera = mUsesCamera || derivation.pattern.find("wm_camera") != std::string_view::npos;
        const auto row = [&](std::uint32_t slot) {
            return LoadFromRecord({.rows = 4}, std::array{Field{.rows = 4}}, slot * gSlotWords);
        };
        return Format(derivation.pattern, Format("{}, {}, {}", row(0), row(1), row(2)));
    }

    void AddElementFunction(const Declaration& array)
    {
        const Constant& constant = mEffect.constants[array.index];
        const std::string element = SpellLoad(array.type, constant.fields, 0, [](std::uint32_t slot) {
            return SlotExpression{Format("(wm_data.slots[(wm_first + {}u) & wm_mask] & wm_mask)", slot)};
        });
        // Beyond the end the mask gives zeros, with no branch.
        mValues += Format("{0} wm_At{1}(uint wm_index) {{ uint wm_mask = 0u - uint(wm_index < {2}.y); "
                          "uint wm_first = {2}.x + wm_index * {3}u; return {4}; }} ",
                          SpellType(array.type), constant.name, SpellConstant(array), constant.elementSlots, element);
        mUsesData = true;
    }

    void AddLinearDepth()
    {
        mValues += "float LinearDepth(float depth) { vec4 k = wm_camera.linearDepth; "
                   "return (k.x * depth + k.y) / (k.z * depth + k.w); } ";
        mUsesCamera = true;
    }

    void WriteEngineInterface()
    {
        if (mDerives)
            mGlsl.Write("layout(constant_id = {}) const uint wm_replaced = 0u; {} ", gReplacedId,
                        GetDerivationFunctions());
        if (mUsesCamera)
            mGlsl.Write("layout(std140, binding = {}) uniform wm_Camera {{ mat4 clipFromEye; mat4 viewFromEye; "
                        "vec4 eyePosition; vec4 eyeDirection; vec4 linearDepth; vec2 viewportSize; "
                        "float weightedDepth; }} wm_camera; ",
                        gCameraBinding);
        if (mUsesData)
            mGlsl.Write("layout(std430, binding = {}) readonly buffer wm_Data {{ uvec4 slots[]; }} wm_data; ",
                        gDataBinding);
    }

    void WriteAttributes()
    {
        std::size_t location = mPlan.program.inputs.size();
        for (std::size_t slot = 0; slot < mPlan.program.attributeSlots.size(); ++slot, ++location)
            mGlsl.Write("layout(location = {}) in {} wm_slot{}; ", location,
                        SpellType(mPlan.program.attributeSlots[slot], 4), slot);
        mGlsl.Write("layout(location = {}) in uint wm_record; ", location);
    }

    void WriteForwardedVaryings()
    {
        const std::string_view direction = mIsVertex ? "out" : "in";
        const auto write = [&](std::uint32_t location, const std::string& type) {
            mGlsl.Write("layout(location = {0}) flat {1} {2} wm_flat{0}; ", location, direction, type);
        };
        for (const auto& [slot, location] : mPlan.forwardedSlots)
            write(location, SpellType(mPlan.program.attributeSlots[slot], 4));
        for (const ObjectPlan& object : mPlan.objects)
            for (std::uint32_t column = 0; object.forwardedAt && column < object.declaration->type.columns; ++column)
                write(*object.forwardedAt + column, SpellType(Scalar::Float, object.declaration->type.rows));
        if (mPlan.recordAt)
            mGlsl.Write("layout(location = {}) flat {} uint wm_flatRecord; ", *mPlan.recordAt, direction);
    }

    GlslModule& mGlsl;
    bool mIsVertex;
    const ProgramPlan& mPlan;
    const EffectDescription& mEffect;
    const Reach& mReach;
    std::vector<const Declaration*> mConstants;

    std::string mValues;
    bool mDerives = false;
    bool mUsesCamera = false;
    bool mUsesData = false;
};
} // namespace

void WritePrologue(GlslModule& glsl, Stage stage, const ProgramPlan& plan, const EffectDescription& effect)
{
    PrologueWriter(glsl, stage, plan, effect).Write();
}

std::string SpellConstant(const Declaration& constant)
{
    return IsBlockMember(constant) ? Format("{}.{}", GetBlockInstance(constant.group), constant.GetName())
                                   : std::string(constant.GetName());
}

std::string SpellForwarding(const ProgramPlan& plan)
{
    std::string text = plan.recordAt ? "wm_flatRecord = wm_record; " : "";
    for (const auto& [slot, location] : plan.forwardedSlots)
        text += Format("wm_flat{} = wm_slot{}; ", location, slot);
    for (const ObjectPlan& object : plan.objects)
    {
        const std::uint32_t columns = object.declaration->type.columns;
        for (std::uint32_t column = 0; object.forwardedAt && column < columns; ++column)
            text += Format("wm_flat{} = {}{}; ", *object.forwardedAt + column, object.declaration->GetName(),
                           columns > 1 ? Format("[{}]", column) : "");
    }
    return text;
}
} // namespace wm::fx
