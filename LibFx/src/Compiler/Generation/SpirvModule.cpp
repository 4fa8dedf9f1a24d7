#include "Compiler/Generation/SpirvModule.h"

#include <spirv.hpp>

#include <algorithm>
#include <limits>

namespace wm::fx
{
namespace
{
template <class Word>
void ForEachInstruction(std::span<Word> spirv, const auto& visit)
{
    constexpr std::size_t headerWords = 5;
    for (std::size_t at = headerWords; at < spirv.size(); at += spirv[at] >> spv::WordCountShift)
        visit(spirv[at] & spv::OpCodeMask, spirv.subspan(at + 1, (spirv[at] >> spv::WordCountShift) - 1));
}

std::vector<std::uint32_t> FindResults(std::span<const std::uint32_t> spirv, std::initializer_list<spv::Op> opcodes)
{
    std::vector<std::uint32_t> results;
    ForEachInstruction(spirv, [&](std::uint32_t opcode, std::span<const std::uint32_t> operands) {
        if (std::ranges::find(opcodes, static_cast<spv::Op>(opcode)) != opcodes.end())
            results.push_back(operands[1]);
    });
    return results;
}

std::uint32_t Saturate(std::uint64_t count)
{
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(count, std::numeric_limits<std::uint32_t>::max()));
}
} // namespace

SpirvGlobals::SpirvGlobals(std::span<const std::uint32_t> spirv)
{
    ForEachInstruction(spirv, [&](std::uint32_t opcode, std::span<const std::uint32_t> operands) {
        if (opcode == spv::OpName)
        {
            mNames[operands[0]] = reinterpret_cast<const char*>(&operands[1]);
            mIds[mNames[operands[0]]] = operands[0];
        }
        if (opcode == spv::OpMemberName)
            mMemberNames[operands[0]].emplace_back(reinterpret_cast<const char*>(&operands[2]));
        ReadType(opcode, operands);
        ReadValue(opcode, operands);
    });
}

const Type* SpirvGlobals::FindType(const std::string& name) const
{
    const auto id = mIds.find(name);
    const auto type = id != mIds.end() ? mTypes.find(id->second) : mTypes.end();
    return type != mTypes.end() ? type->second.get() : nullptr;
}

std::vector<std::uint32_t> SpirvGlobals::FindValue(const std::string& name) const
{
    const auto id = mIds.find(name);
    const auto value = id != mIds.end() ? mValues.find(id->second) : mValues.end();
    return value != mValues.end() ? value->second : std::vector<std::uint32_t>();
}

void SpirvGlobals::ReadType(std::uint32_t opcode, std::span<const std::uint32_t> operands)
{
    Type type;
    switch (opcode)
    {
    case spv::OpTypePointer: mTypes[operands[0]] = mTypes[operands[2]]; return;
    case spv::OpVariable: mTypes[operands[1]] = mTypes[operands[0]]; return;
    case spv::OpTypeBool: type.scalar = Scalar::Boolean; break;
    case spv::OpTypeInt:
    case spv::OpTypeFloat:
        if (operands[1] != 32)
            return;
        if (opcode == spv::OpTypeInt)
            type.scalar = operands[2] != 0 ? Scalar::Int : Scalar::UInt;
        break;
    case spv::OpTypeVector:
    case spv::OpTypeMatrix:
        if (!mTypes[operands[1]])
            return;
        type = *mTypes[operands[1]];
        (opcode == spv::OpTypeVector ? type.rows : type.columns) = static_cast<std::uint8_t>(operands[2]);
        type.words *= operands[2];
        break;
    case spv::OpTypeArray:
        if (!mTypes[operands[1]] || mValues[operands[2]].empty())
            return;
        type.members = {mTypes[operands[1]]};
        type.length = mValues[operands[2]].front();
        type.words = Saturate(std::uint64_t{type.length} * type.GetElement().words);
        break;
    case spv::OpTypeStruct:
        type.structName = mNames[operands[0]];
        type.memberNames = mMemberNames[operands[0]];
        type.words = 0;
        for (const std::uint32_t member : operands.subspan(1))
        {
            if (!mTypes[member])
                return;
            type.members.push_back(mTypes[member]);
            type.words = Saturate(std::uint64_t{type.words} + mTypes[member]->words);
        }
        break;
    default: return;
    }
    mTypes[operands[0]] = std::make_shared<const Type>(std::move(type));
}

void SpirvGlobals::ReadValue(std::uint32_t opcode, std::span<const std::uint32_t> operands)
{
    switch (opcode)
    {
    case spv::OpConstantFalse: mValues[operands[1]] = {0}; break;
    case spv::OpConstantTrue: mValues[operands[1]] = {1}; break;
    case spv::OpConstant: mValues[operands[1]] = {operands[2]}; break;
    case spv::OpConstantComposite:
        for (std::vector<std::uint32_t>& words = mValues[operands[1]]; const std::uint32_t part : operands.subspan(2))
            words.insert(words.end(), mValues[part].begin(), mValues[part].end());
        break;
    case spv::OpStore: mValues[operands[0]] = mValues[operands[1]]; break;
    case spv::OpVariable:
        if (operands.size() > 3)
            mValues[operands[1]] = mValues[operands[3]];
        break;
    default: break;
    }
}

void KeepLoopsRolled(std::span<std::uint32_t> spirv)
{
    ForEachInstruction(spirv, [](std::uint32_t opcode, std::span<std::uint32_t> operands) {
        if (opcode == spv::OpLoopMerge && operands[2] == spv::LoopControlMaskNone)
            operands[2] = spv::LoopControlDontUnrollMask;
    });
}

std::vector<std::uint32_t> FindFunctions(std::span<const std::uint32_t> spirv)
{
    return FindResults(spirv, {spv::OpFunction});
}

std::vector<std::uint32_t> FindDepthComparisons(std::span<const std::uint32_t> spirv)
{
    return FindResults(spirv, {spv::OpImageSampleDrefImplicitLod, spv::OpImageSampleDrefExplicitLod,
                               spv::OpImageSampleProjDrefImplicitLod, spv::OpImageSampleProjDrefExplicitLod});
}
} // namespace wm::fx
