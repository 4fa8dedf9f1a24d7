#pragma once

#include "Compiler/Syntax/Syntax.h"
#include "Description/Limits.h"

/// Where the words of constants lie. Offsets and sizes are in words.
namespace wm::fx
{
[[nodiscard]] constexpr std::uint32_t CountSlots(std::uint32_t words)
{
    return (words + gSlotWords - 1) / gSlotWords;
}

/// What stands in a block or a record for `name[]`: its first slot and its length.
inline constexpr Field gArrayPlace{.scalar = Scalar::UInt, .rows = 2};

/// The fields that a constant has in its block or record.
[[nodiscard]] std::span<const Field> GetPlaceFields(const Constant& constant);

/// From the start of a value to the end of its last field.
[[nodiscard]] std::uint32_t GetExtent(std::span<const Field> fields);

/// Whether no column would cross from one slot to the next if the value started at `offset`.
[[nodiscard]] bool KeepsWithinSlots(std::span<const Field> fields, std::uint32_t offset);

/// Whether `type` can be a member of a block on every API. Direct3D's packing must give it its std140 offsets, and it
/// must not be a struct or an array that holds a bool: glslang makes invalid SPIR-V from comparing one.
[[nodiscard]] bool IsPortableInBlock(const Type& type);

/// Fills in the effect's constants and the sizes of its blocks. Blocks follow std140; records and the elements of
/// `name[]` are packed more tightly.
void LayOutConstants(const Syntax& syntax, EffectDescription& effect);
} // namespace wm::fx
