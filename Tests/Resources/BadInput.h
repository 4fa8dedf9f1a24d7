#pragma once

#include "Support/TestSupport.h"
#include <Wildmere/Core/ObjectSystems/ByteArchives.h>

#include <algorithm>

namespace wm::test
{
/// Holds if constructing a T from `arguments` throws an Error that has each of `words`.
template <class T>
testing::AssertionResult Refuses(std::initializer_list<std::string_view> words, const auto&... arguments)
{
    return ThrowsError([&] { const T made(arguments...); }, words);
}

/// Saves `original`. Every prefix must be refused; with any one byte changed it must be refused or pass `check`.
template <class T>
void CheckDamagedCopies(T& original, const auto& check)
{
    ByteWriter writer;
    original.Serialize(writer);
    const auto load = [&](std::span<const std::byte> bytes) {
        return [&check, bytes] {
            T loaded;
            ByteReader reader(bytes);
            loaded.Serialize(reader);
            check(loaded);
        };
    };
    const std::span<const std::byte> saved = writer.GetBytes();
    EXPECT_FALSE(ThrowsError(load(saved), {}));
    for (std::size_t i = 0; i < saved.size(); ++i)
    {
        EXPECT_TRUE(ThrowsError(load(saved.first(i)), {"cut short"}));
        for (const std::byte change : {std::byte{0x01}, std::byte{0x04}, std::byte{0xFF}})
        {
            std::vector damaged(saved.begin(), saved.end());
            damaged[i] ^= change;
            static_cast<void>(ThrowsError(load(damaged), {}));
        }
    }
}
} // namespace wm::test
