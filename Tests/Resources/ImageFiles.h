#pragma once

#include "Support/TestSupport.h"
#include <Wildmere/Graphics/Import/LoadTexture.h>

namespace wm::test
{
using FileBytes = std::vector<std::byte>;

inline FileBytes ToBytes(std::initializer_list<int> values)
{
    FileBytes bytes;
    for (const int value : values)
        bytes.push_back(static_cast<std::byte>(value));
    return bytes;
}

inline FileBytes GetTopLevel(const Texture& texture)
{
    const auto bytes = texture.GetData().first(texture.GetRange({}).size);
    return {bytes.begin(), bytes.end()};
}

/// Little-endian, of 32 bits each.
inline FileBytes Words(std::initializer_list<std::int64_t> words)
{
    FileBytes bytes;
    for (const std::int64_t word : words)
        for (int shift = 0; shift < 32; shift += 8)
            bytes.push_back(static_cast<std::byte>(word >> shift));
    return bytes;
}

inline FileBytes Text(std::string_view text)
{
    const auto bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

inline FileBytes operator+(FileBytes first, const FileBytes& second)
{
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

inline testing::AssertionResult IsRefused(std::span<const std::byte> bytes, std::string_view cause)
{
    return ThrowsError([&] { static_cast<void>(LoadTexture(bytes, "bad.img")); }, {"bad.img: ", cause});
}

inline testing::AssertionResult RefusesEveryPrefix(std::span<const std::byte> whole)
{
    for (std::size_t size = 0; size < whole.size(); ++size)
    {
        if (testing::AssertionResult result = IsRefused(whole.first(size), size < 3 ? "" : "cut short"); !result)
            return result << " at " << size << " bytes";
    }
    return testing::AssertionSuccess();
}

/// Loads a file that must be whole: no prefix of it loads, and a change to any byte gives a texture or an Error.
inline TexturePtr LoadWhole(FileBytes file, const TextureLoadOptions& options = {.mipmaps = false})
{
    EXPECT_TRUE(RefusesEveryPrefix(file));
    for (std::byte& byte : file)
    {
        byte = ~byte;
        static_cast<void>(IsRefused(file, ""));
        byte = ~byte;
    }
    return LoadTexture(file, "whole", options);
}
} // namespace wm::test
