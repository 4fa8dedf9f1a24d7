#include "Resources/CubeMaps.h"

#include "Resources/ConvertImage.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/Threading/ParallelFor.h>
#include <Wildmere/Graphics/Resources/Color.h>
#include <Wildmere/Graphics/Resources/ConvertTexture.h>

#include <algorithm>
#include <cstring>
#include <numbers>

namespace wm
{
namespace
{
void RequirePlainPicture(const Texture& texture)
{
    RequireTexels(texture);
    if (texture.GetTextureType() != TextureType::Texture2D)
        throw Error("a cube is made from 2D textures, not from the {} '{}'", texture.GetType().name, texture.GetName());
}

/// Reads a panorama by direction, in linear light.
class PanoramaSampler
{
public:
    explicit PanoramaSampler(const Texture& panorama)
        : mFloats(TextureFormat::RGBA32F, panorama.GetWidth(), panorama.GetHeight()),
          mWidth(static_cast<int>(panorama.GetWidth())),
          mHeight(static_cast<int>(panorama.GetHeight()))
    {
        ConvertImage(panorama, {}, mFloats, {});
        mTexels = mFloats.GetData();
    }

    [[nodiscard]] Float4 Sample(const Float3& direction) const noexcept
    {
        constexpr float pi = std::numbers::pi_v<float>;
        const float u = 0.5f + std::atan2(direction.z, direction.x) / (2.0f * pi);
        const float v = std::atan2(Length(Float2{direction.x, direction.z}), direction.y) / pi;
        const Float2 place{u * static_cast<float>(mWidth) - 0.5f, v * static_cast<float>(mHeight) - 0.5f};
        const Float2 corner{std::floor(place.x), std::floor(place.y)};
        const Float2 share = place - corner;
        const auto sampleRow = [&, x = static_cast<int>(corner.x)](int y) {
            return Fetch(x, y) * (1.0f - share.x) + Fetch(x + 1, y) * share.x;
        };
        const auto y = static_cast<int>(corner.y);
        return sampleRow(y) * (1.0f - share.y) + sampleRow(y + 1) * share.y;
    }

private:
    [[nodiscard]] Float4 Fetch(int x, int y) const noexcept
    {
        const int index = std::clamp(y, 0, mHeight - 1) * mWidth + (x + mWidth) % mWidth;
        Float4 texel;
        std::memcpy(&texel, &mTexels[static_cast<std::size_t>(index) * sizeof texel], sizeof texel);
        return texel;
    }

    Texture2D mFloats;
    std::span<const std::byte> mTexels;
    int mWidth;
    int mHeight;
};
} // namespace

const std::array<Float3, 3>& GetCubeFaceAxes(std::uint32_t face) noexcept
{
    static constexpr std::array<std::array<Float3, 3>, 6> faces{{{{{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}},
                                                                 {{{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}}},
                                                                 {{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}},
                                                                 {{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}},
                                                                 {{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}},
                                                                 {{{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}}}};
    return faces[face];
}

TextureCubePtr MakeCubeFromFaces(std::span<const TexturePtr, 6> faces, std::source_location where)
{
    std::uint32_t levels = UINT32_MAX;
    for (const TexturePtr& face : faces)
    {
        WM_ASSERT(face, "a cube's face is null");
        RequirePlainPicture(*face);
        if (const std::uint32_t side = faces[0]->GetWidth(); face->GetWidth() != side || face->GetHeight() != side)
            throw Error("the cube's face '{}' is {}x{}, where {}x{} is needed", face->GetName(), face->GetWidth(),
                        face->GetHeight(), side, side);
        levels = std::min(levels, face->GetLevelCount());
    }
    auto cube = Make<TextureCube>(faces[0]->GetFormat(), faces[0]->GetWidth(), TextureOptions{.levels = levels}, where);
    for (std::uint32_t level = 0; level < levels; ++level)
    {
        for (std::uint32_t face = 0; face < faces.size(); ++face)
            ConvertImage(*faces[face], {level}, *cube, {level, face});
    }
    return cube;
}

TextureCubePtr MakeCubeFromPanorama(const Texture& panorama, std::optional<std::uint32_t> side,
                                    std::source_location where)
{
    RequirePlainPicture(panorama);
    const std::uint32_t width = side.value_or((panorama.GetWidth() + 15) / 16 * 4);
    auto cube = Make<TextureCube>(GetUncompressedFormat(panorama.GetFormat()), width, TextureOptions{}, where);
    cube->SetName(panorama.GetName());

    // A face's largest texel spans 2 / side radians. Its samples lie no farther apart than the panorama's texels.
    const std::uint32_t samples = panorama.GetWidth() / (3 * width) + 1;
    const auto getCoordinate = [&](std::size_t sample) {
        return (2.0f * static_cast<float>(sample) + 1.0f) / static_cast<float>(width * samples) - 1.0f;
    };
    const PanoramaSampler sampler(panorama);
    const std::span<std::byte> texels = cube->Edit();
    ParallelFor(std::size_t{6} * width, 1, [&](std::size_t row, std::size_t) {
        const auto& [right, down, ahead] = GetCubeFaceAxes(static_cast<std::uint32_t>(row / width));
        std::vector<Float4> colors(width);
        for (std::size_t y = 0; y < samples; ++y)
        {
            const Float3 middle = ahead + down * getCoordinate(row % width * samples + y);
            for (std::size_t x = 0; x < std::size_t{width} * samples; ++x)
                colors[x / samples] += sampler.Sample(middle + right * getCoordinate(x));
        }
        for (Float4& color : colors)
            color /= static_cast<float>(samples * samples);
        EncodeTexels(cube->GetFormat(), colors, texels.subspan(row * cube->GetRowBytes(), cube->GetRowBytes()));
    });
    return cube;
}
} // namespace wm
