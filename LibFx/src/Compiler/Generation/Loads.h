#pragma once

#include "Compiler/Syntax/Type.h"

#include <functional>

/// GLSL expressions that put values together from slots.
namespace wm::fx
{
struct SlotExpression
{
    std::string text;
    Scalar scalar = Scalar::UInt; ///< Float for a vec4, UInt for a uvec4.
};

using SlotReader = std::function<SlotExpression(std::uint32_t slot)>;

/// A value of `type`, whose `fields` start `offset` words after the start of slot 0.
[[nodiscard]] std::string SpellLoad(const Type& type, std::span<const Field> fields, std::uint32_t offset,
                                    const SlotReader& readSlot);

/// `type(part(0), part(1), ...)`.
[[nodiscard]] std::string SpellConstructor(const Type& type, std::size_t count,
                                           const std::function<std::string(std::uint32_t)>& part);
} // namespace wm::fx
