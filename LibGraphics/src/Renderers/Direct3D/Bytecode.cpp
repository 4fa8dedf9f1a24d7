#include "Renderers/Direct3D/Bytecode.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <span>

namespace wm::gpu
{
namespace
{
using Tokens = std::span<std::uint32_t>;
using Digest = std::array<std::uint32_t, 4>;

// A container's words: its tag, a digest of all that follows that, a version, its size, and its chunks' count and
// offsets.
constexpr std::size_t gFirstDigestedWord = 5;
constexpr std::size_t gChunkCountWord = 7;
constexpr std::uint32_t gCodeChunkTag = 0x52444853; // SHDR, which Wine has for every shader model
constexpr std::size_t gDigestBlockWords = 16;

/// The fields of tokens are those of Microsoft's d3d12TokenizedProgramFormat.hpp.
constexpr std::uint32_t GetField(std::uint32_t token, unsigned firstBit, unsigned bits) noexcept
{
    return (token >> firstBit) & ((1U << bits) - 1);
}

/// Of an opcode or an operand, with the tokens that extend it.
std::size_t CountExtended(Tokens tokens) noexcept
{
    std::size_t count = 1;
    while (GetField(tokens[count - 1], 31, 1) != 0)
        ++count;
    return count;
}

/// Of a register, whose every index is a number, another register, or their sum.
std::size_t CountRegisterTokens(Tokens tokens) noexcept
{
    constexpr std::uint32_t byNumber = 0;
    constexpr std::uint32_t byRegister = 2;
    std::size_t count = CountExtended(tokens);
    for (unsigned index = 0; index < GetField(tokens[0], 20, 2); ++index)
    {
        const std::uint32_t form = GetField(tokens[0], 22 + 3 * index, 3);
        count += form != byRegister ? 1 : 0;
        count += form != byNumber ? CountRegisterTokens(tokens.subspan(count)) : 0;
    }
    return count;
}

/// Returns whether it needed to be.
bool RespellMove(Tokens operands) noexcept
{
    constexpr std::uint32_t swizzledInOrder = 0b11'10'01'00'01'10; // w, z, y, x; a swizzle; of four components
    const std::uint32_t written = GetField(operands[0], 4, 4);
    std::uint32_t& source = operands[CountRegisterTokens(operands)];
    if (written == 0 || written == 0b1111 || GetField(source, 0, 12) != swizzledInOrder)
        return false;
    source ^= 1U << (4 + 2 * std::countr_one(written)); // the first selector that is not used
    return true;
}

/// Returns how many there were.
std::size_t RespellMoves(Tokens code) noexcept
{
    constexpr std::uint32_t customData = 53;
    constexpr std::uint32_t move = 54;
    std::size_t count = 0;
    while (!code.empty())
    {
        const std::uint32_t opcode = GetField(code[0], 0, 11);
        if (opcode == move && RespellMove(code.subspan(CountExtended(code))))
            ++count;
        code = code.subspan(opcode == customData ? code[1] : GetField(code[0], 24, 7));
    }
    return count;
}

/// MD5's four rounds, from RFC 1321.
void DigestBlock(Digest& digest, std::span<const std::uint32_t> block) noexcept
{
    constexpr std::array turns{7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21};
    static const std::array<std::uint32_t, 64> sines = [] {
        std::array<std::uint32_t, 64> table{};
        for (double angle = 1.0; std::uint32_t& sine : table)
            sine = static_cast<std::uint32_t>(std::ldexp(std::abs(std::sin(angle++)), 32));
        return table;
    }();

    Digest state = digest;
    for (std::size_t i = 0; i < sines.size(); ++i)
    {
        const auto [a, b, c, d] = state;
        const std::size_t round = i / 16;
        const std::array mixes{(b & c) | (~b & d), (b & d) | (c & ~d), b ^ c ^ d, c ^ (b | ~d)};
        const std::array words{i, 5 * i + 1, 3 * i + 5, 7 * i};
        const std::uint32_t sum = a + mixes[round] + sines[i] + block[words[round] % gDigestBlockWords];
        state = {d, b + std::rotl(sum, turns[4 * round + i % 4]), b, c};
    }
    std::ranges::transform(digest, state, digest.begin(), std::plus());
}

/// MD5, but for the last block, which holds the length at both of its ends. So no library's will serve.
Digest DigestContainer(std::span<const std::uint32_t> words)
{
    const auto bits = static_cast<std::uint32_t>(8 * words.size_bytes());
    std::vector padded(words.begin(), words.end());
    padded.push_back(0x80);
    const std::size_t lastBlock = (words.size() + 2) / gDigestBlockWords * gDigestBlockWords;
    padded.resize(lastBlock + gDigestBlockWords - 1);
    padded.insert(padded.begin() + static_cast<std::ptrdiff_t>(lastBlock), bits);
    padded.back() = (bits >> 2) | 1;

    Digest digest{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
    for (std::size_t first = 0; first < padded.size(); first += gDigestBlockWords)
        DigestBlock(digest, std::span(padded).subspan(first, gDigestBlockWords));
    return digest;
}
} // namespace

std::vector<std::byte> RespellPartialMoves(std::vector<std::byte> shader)
{
    std::vector<std::uint32_t> words(shader.size() / sizeof(std::uint32_t));
    const Tokens container(words);
    std::memcpy(words.data(), shader.data(), container.size_bytes());
    for (const std::uint32_t offset : container.subspan(gChunkCountWord + 1, words[gChunkCountWord]))
    {
        // Its tag, its size, the shader's version, and the count of tokens from the version on.
        const Tokens chunk = container.subspan(offset / sizeof(std::uint32_t));
        if (chunk[0] != gCodeChunkTag || RespellMoves(chunk.subspan(4, chunk[3] - 2)) == 0)
            continue;
        std::ranges::copy(DigestContainer(container.subspan(gFirstDigestedWord)), words.begin() + 1);
        std::memcpy(shader.data(), words.data(), container.size_bytes());
    }
    return shader;
}
} // namespace wm::gpu
