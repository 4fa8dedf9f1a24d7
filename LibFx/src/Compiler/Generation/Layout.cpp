#include "Compiler/Generation/Layout.h"

#include <Wildmere/Fx/Description/ShaderInterface.h>

#include <algorithm>

namespace wm::fx
{
namespace
{
std::uint32_t AlignUp(std::uint32_t offset, std::uint32_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}

bool IsVectorOrScalar(const Type& type)
{
    return type.IsBasic() && type.columns == 1;
}

std::uint32_t AlignStd140(const Type& type, std::uint32_t offset)
{
    return AlignUp(offset, IsVectorOrScalar(type) && type.rows <= 2 ? type.rows : gSlotWords);
}

/// Direct3D's rule.
std::uint32_t AlignWithinSlot(const Type& type, std::uint32_t offset)
{
    return IsVectorOrScalar(type) && offset % gSlotWords + type.rows <= gSlotWords ? offset
                                                                                   : AlignUp(offset, gSlotWords);
}

void ForEachPart(const Type& type, const auto& visit)
{
    for (std::uint32_t i = 0; i < std::max(type.length, 1U); ++i)
        for (const std::shared_ptr<const Type>& member : type.members)
            visit(*member);
}

void AddField(const Type& type, std::uint32_t offset, std::vector<Field>& fields)
{
    fields.push_back({type.scalar, type.rows, type.columns, offset});
}

/// Returns the offset after the value and its padding.
std::uint32_t AddStd140Fields(const Type& type, std::uint32_t offset, std::vector<Field>& fields)
{
    offset = AlignStd140(type, offset);
    if (type.IsBasic())
    {
        AddField(type, offset, fields);
        return offset + (type.columns == 1 ? type.rows : type.columns * gSlotWords);
    }
    ForEachPart(type, [&](const Type& part) {
        offset = AlignUp(AddStd140Fields(part, offset, fields), type.IsArray() ? gSlotWords : 1);
    });
    return AlignUp(offset, gSlotWords);
}

void AddPackedFields(const Type& type, std::vector<Field>& fields)
{
    if (type.IsBasic())
        AddField(type, AlignWithinSlot(type, GetExtent(fields)), fields);
    ForEachPart(type, [&](const Type& part) { AddPackedFields(part, fields); });
}

Constant DescribeConstant(const Declaration& declaration)
{
    Constant constant{.name = std::string(declaration.GetName()),
                      .type = std::string(declaration.typeName->text),
                      .semantic = std::string(declaration.semantic != nullptr ? declaration.semantic->text : ""),
                      .group = declaration.group,
                      .defaultValue = declaration.foldedValue};
    if (declaration.anyLength || declaration.group == ConstantGroup::Object)
        AddPackedFields(declaration.type, constant.fields);
    else
        AddStd140Fields(declaration.type, 0, constant.fields);

    const std::uint32_t slots = CountSlots(GetExtent(constant.fields));
    if (slots > gMaxBlockSlots)
        Fail(declaration.GetLocation(), "'{}' takes {} slots of 16 bytes, and the limit is {}; declare `{}[]`",
             constant.name, slots, gMaxBlockSlots, constant.name);
    if (declaration.anyLength)
        constant.elementSlots = slots;
    else
        constant.defaultValue.resize(declaration.type.words);
    return constant;
}
} // namespace

std::span<const Field> GetPlaceFields(const Constant& constant)
{
    return constant.elementSlots != 0 ? std::span(&gArrayPlace, 1) : std::span(constant.fields);
}

std::uint32_t GetExtent(std::span<const Field> fields)
{
    return fields.empty() ? 0 : fields.back().offset + gSlotWords * (fields.back().columns - 1U) + fields.back().rows;
}

bool KeepsWithinSlots(std::span<const Field> fields, std::uint32_t offset)
{
    return std::ranges::all_of(
        fields, [&](const Field& field) { return (offset + field.offset) % gSlotWords + field.rows <= gSlotWords; });
}

bool IsPortableInBlock(const Type& type)
{
    std::vector<Field> fields;
    std::uint32_t end = 0;
    for (const std::shared_ptr<const Type>& member : type.members)
    {
        if (member->scalar == Scalar::Boolean || !IsPortableInBlock(*member) ||
            AlignStd140(*member, end) != AlignWithinSlot(*member, GetExtent(fields)))
            return false;
        end = AddStd140Fields(*member, end, fields);
    }
    return true;
}

void LayOutConstants(const Syntax& syntax, EffectDescription& effect)
{
    std::uint32_t viewEnd = 0;
    std::uint32_t materialEnd = 0;
    for (const Declaration& declaration : syntax.shared)
    {
        if (declaration.kind != Declaration::Kind::Constant)
            continue;
        Constant& constant = effect.constants.emplace_back(DescribeConstant(declaration));
        if (constant.group == ConstantGroup::Object)
            continue;

        const bool isView = constant.group == ConstantGroup::View;
        std::uint32_t& end = isView ? viewEnd : materialEnd;
        std::vector<Field> placed;
        end = AddStd140Fields(declaration.anyLength ? Type{.rows = gArrayPlace.rows} : declaration.type, end, placed);
        constant.offset = placed.front().offset;
        if (CountSlots(end) > gMaxBlockSlots)
            Fail(declaration.GetLocation(),
                 "with '{}' the {} constants take {} slots of 16 bytes, and the limit is {}; declare long arrays as "
                 "`name[]`",
                 constant.name, isView ? "view" : "material", CountSlots(end), gMaxBlockSlots);
    }
    effect.viewSlots = CountSlots(viewEnd);
    effect.materialSlots = CountSlots(materialEnd);
}
} // namespace wm::fx
