#include "Compiler/Syntax/Type.h"

#include <Wildmere/Core/Diagnostics/Format.h>

namespace wm::fx
{
const Type& Type::GetInnermost() const noexcept
{
    return IsArray() ? GetElement().GetInnermost() : *this;
}

std::string SpellType(Scalar scalar, std::uint32_t rows, std::uint32_t columns)
{
    static constexpr std::array scalars{"float", "int", "uint", "bool"};
    static constexpr std::array vectors{"vec", "ivec", "uvec", "bvec"};
    const auto index = static_cast<std::size_t>(scalar);
    if (columns > 1)
        return rows == columns ? Format("mat{}", columns) : Format("mat{}x{}", columns, rows);
    return rows == 1 ? scalars.at(index) : Format("{}{}", vectors.at(index), rows);
}

std::string SpellType(const Type& type)
{
    const Type& inner = type.GetInnermost();
    std::string text = inner.IsBasic() ? SpellType(inner.scalar, inner.rows, inner.columns) : inner.structName;
    for (const Type* level = &type; level->IsArray(); level = &level->GetElement())
        text += Format("[{}]", level->length);
    return text;
}
} // namespace wm::fx
