#pragma once

#include <array>
#include <cstdint>

namespace wm
{
enum class Filter : std::uint8_t
{
    Nearest,
    Linear
};

enum class MipFilter : std::uint8_t
{
    Off, ///< Level 0 only.
    Nearest,
    Linear
};

enum class Wrap : std::uint8_t
{
    Repeat,
    Mirror,
    Clamp,
    Border
};

/// The border colours that every API has.
enum class BorderColor : std::uint8_t
{
    Transparent,
    Black,
    White
};

/// How a texture is read. A shadow sampler gives 1 where the reference depth is nearer than the texel's, or equal.
struct SamplerState
{
    Filter magnify = Filter::Linear;
    Filter minify = Filter::Linear;
    MipFilter mip = MipFilter::Linear;
    std::array<Wrap, 3> wrap{Wrap::Repeat, Wrap::Repeat, Wrap::Repeat};
    std::uint8_t anisotropy = 1; ///< 1 to 16.
    BorderColor border = BorderColor::Transparent;

    void Fields(auto& visit) { visit(magnify, minify, mip, wrap, anisotropy, border); }
    bool operator==(const SamplerState&) const = default;
};

enum class TextureType : std::uint8_t
{
    Texture1D,
    Texture2D,
    Texture3D,
    TextureCube,
    Texture2DArray,
    TextureCubeArray
};
} // namespace wm
