#pragma once

#include <Wildmere/Fx/Description/EffectDescription.h>

#include <memory>

namespace wm::fx
{
/// A GLSL type: an array if it has a length, else a struct if it has members, else a scalar, vector or matrix.
struct Type
{
    Scalar scalar = Scalar::Float;
    std::uint8_t rows = 1;
    std::uint8_t columns = 1;
    std::uint32_t length = 0;
    std::string structName;
    std::vector<std::shared_ptr<const Type>> members; ///< An array has one: its element.
    std::vector<std::string> memberNames;
    std::uint32_t words = 1; ///< Its number of scalars, or UINT32_MAX if that is more.

    [[nodiscard]] bool IsArray() const noexcept { return length != 0; }
    [[nodiscard]] bool IsBasic() const noexcept { return members.empty(); }
    [[nodiscard]] const Type& GetElement() const noexcept { return *members.front(); }
    /// What is left when all array dimensions are taken off.
    [[nodiscard]] const Type& GetInnermost() const noexcept;
};

/// "float", "ivec3", "mat3x4".
[[nodiscard]] std::string SpellType(Scalar scalar, std::uint32_t rows, std::uint32_t columns = 1);
/// Also "Light" and "vec2[4][3]".
[[nodiscard]] std::string SpellType(const Type& type);
} // namespace wm::fx
