#pragma once

#include "Compiler/Syntax/Type.h"

#include <map>

/// The little that the compiler reads and changes in SPIR-V itself.
namespace wm::fx
{
/// The global variables of a module: glslang's word on a declaration's type and value.
class SpirvGlobals
{
public:
    explicit SpirvGlobals(std::span<const std::uint32_t> spirv);

    /// Null unless it is made of 32-bit numbers and booleans, and each array's size is fixed.
    [[nodiscard]] const Type* FindType(const std::string& name) const;

    /// The words of its initialiser, packed tightly. Empty unless that is a fixed constant.
    [[nodiscard]] std::vector<std::uint32_t> FindValue(const std::string& name) const;

private:
    void ReadType(std::uint32_t opcode, std::span<const std::uint32_t> operands);
    void ReadValue(std::uint32_t opcode, std::span<const std::uint32_t> operands);

    // By result ID. A pointer or a variable has the type that it points to.
    std::map<std::uint32_t, std::string> mNames;
    std::map<std::uint32_t, std::vector<std::string>> mMemberNames;
    std::map<std::uint32_t, std::shared_ptr<const Type>> mTypes;
    std::map<std::uint32_t, std::vector<std::uint32_t>> mValues;
    std::map<std::string, std::uint32_t> mIds;
};

/// Asks that no loop be unrolled, unless its author said otherwise.
void KeepLoopsRolled(std::span<std::uint32_t> spirv);

/// The result IDs of the functions.
[[nodiscard]] std::vector<std::uint32_t> FindFunctions(std::span<const std::uint32_t> spirv);

/// The result IDs of the lookups through shadow samplers.
[[nodiscard]] std::vector<std::uint32_t> FindDepthComparisons(std::span<const std::uint32_t> spirv);
} // namespace wm::fx
