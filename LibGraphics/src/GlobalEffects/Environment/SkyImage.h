#pragma once

#include "Resources/CubeMaps.h"
#include <Wildmere/Graphics/GlobalEffects/Environment.h>

namespace wm
{
/// Of a point of a panorama.
[[nodiscard]] Float3 GetPanoramaDirection(float u, float v) noexcept;

/// An environment's source as finite floats, each of which stands for a patch of the sphere.
class SkyImage
{
public:
    /// A very large one is averaged down. `renderer` reads a source that has no copy in system memory.
    SkyImage(Renderer& renderer, const Texture& source);

    /// If a tenth of the light or more comes from one small source, paints that over with its surroundings.
    [[nodiscard]] std::optional<Environment::Sun> LiftSun();
    /// What the texels must be divided by to fit half floats.
    [[nodiscard]] float FindScale() const noexcept;
    /// In half floats, and of the source's type.
    [[nodiscard]] TexturePtr ToTexture(float scale) const;
    /// Of a cube with as much detail.
    [[nodiscard]] std::uint32_t GetCubeSide() const noexcept { return mFaces == 1 ? mWidth / 4 : mWidth; }

private:
    void AddImage(const Texture& texture, TextureImage image, std::uint32_t step);
    [[nodiscard]] Float3 GetDirection(std::size_t texel) const noexcept;
    [[nodiscard]] float GetSolidAngle(std::size_t texel) const noexcept;

    std::uint32_t mWidth = 0, mHeight = 0, mFaces = 1;
    std::vector<Float3> mTexels;
    std::vector<float> mRowAngles; ///< Of a panorama: the solid angle of a texel in each row.
};
} // namespace wm
