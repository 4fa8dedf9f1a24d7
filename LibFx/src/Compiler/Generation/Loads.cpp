#include "Compiler/Generation/Loads.h"

#include "Compiler/Generation/Layout.h"

namespace wm::fx
{
namespace
{
/// Calls `spellBasic` for each scalar, vector or matrix of `type`, in order.
std::string SpellValue(const Type& type, const std::function<std::string(const Type&)>& spellBasic)
{
    if (type.IsBasic())
        return spellBasic(type);
    return SpellConstructor(type, type.IsArray() ? type.length : type.members.size(), [&](std::uint32_t i) {
        return SpellValue(type.IsArray() ? type.GetElement() : *type.members[i], spellBasic);
    });
}

std::string SpellColumn(const Type& type, std::uint32_t offset, const SlotReader& readSlot)
{
    auto [text, scalar] = readSlot(offset / gSlotWords);
    if (type.rows < gSlotWords)
        text += Format(".{}", std::string_view("xyzw").substr(offset % gSlotWords, type.rows));
    if (scalar == type.scalar)
        return text;
    return Format("{}({})", type.scalar == Scalar::Float ? "uintBitsToFloat" : SpellType(type.scalar, type.rows), text);
}
} // namespace

std::string SpellLoad(const Type& type, std::span<const Field> fields, std::uint32_t offset, const SlotReader& readSlot)
{
    std::size_t next = 0;
    return SpellValue(type, [&](const Type& basic) {
        const std::uint32_t start = offset + fields[next++].offset;
        const auto column = [&](std::uint32_t i) { return SpellColumn(basic, start + i * gSlotWords, readSlot); };
        return basic.columns == 1 ? column(0) : SpellConstructor(basic, basic.columns, column);
    });
}

std::string SpellConstructor(const Type& type, std::size_t count, const std::function<std::string(std::uint32_t)>& part)
{
    std::string text = SpellType(type) + "(";
    for (std::uint32_t i = 0; i < count; ++i)
        text += (i == 0 ? "" : ", ") + part(i);
    return text + ")";
}
} // namespace wm::fx
