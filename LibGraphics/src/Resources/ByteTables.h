#pragma once

#include "Resources/Components.h"
#include <Wildmere/Graphics/Resources/Color.h>

#include <array>

namespace wm
{
/// Converts 8-bit channels without pow or division.
class ByteTables
{
public:
    static const ByteTables& Get()
    {
        static const ByteTables tables;
        return tables;
    }

    [[nodiscard]] const std::array<float, 256>& GetDecoder(bool srgb) const noexcept { return srgb ? mSrgb : mUnorm; }

    /// Exact: a cell is narrower than any code, so its values have its first code or the next.
    [[nodiscard]] std::uint32_t EncodeSrgb(float linear) const noexcept
    {
        const float clamped = Saturate(linear);
        const std::uint32_t code = mFirstCodes[static_cast<std::uint32_t>(clamped * msCells)];
        return code + (clamped >= mEnds[code] ? 1 : 0);
    }

private:
    static constexpr std::uint32_t msCells = 4096;

    ByteTables()
    {
        for (std::size_t code = 0; code < 256; ++code)
        {
            mUnorm[code] = static_cast<float>(code) / 255.0f;
            mSrgb[code] = SrgbToLinear(mUnorm[code]);
            mEnds[code] = SrgbToLinear((static_cast<float>(code) + 0.5f) / 255.0f);
        }
        std::uint8_t code = 0;
        for (std::size_t cell = 0; cell <= msCells; ++cell)
        {
            if (static_cast<float>(cell) / msCells >= mEnds[code])
                ++code;
            mFirstCodes[cell] = code;
        }
    }

    std::array<float, 256> mUnorm{};
    std::array<float, 256> mSrgb{};
    std::array<float, 256> mEnds{}; ///< The linear value at which each sRGB code gives way to the next.
    std::array<std::uint8_t, msCells + 1> mFirstCodes{};
};
} // namespace wm
