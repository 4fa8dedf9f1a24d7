#pragma once

#include <Wildmere/Graphics/Resources/Texture.h>

#include <optional>

namespace wm
{
class Renderer;

/// The light that comes from far away, all round a scene: for ForwardSettings. It is made once, on the GPU, and is then
/// plain data, which any renderer can use and a file can keep. A radiance of 1 all round shows matt white as 1.
class Environment : public Object
{
    WM_OBJECT(Environment, Object)

    /// A small, bright source. It is lifted out of the picture, to be a light that casts shadows.
    struct Sun
    {
        Float3 toSun{0.0f, 1.0f, 0.0f}; ///< A unit vector.
        Float3 lux;
        float radius = 0.0047f; ///< Radians, in the sky.

        void Fields(auto& visit) { visit(toSun, lux, radius); }
    };

    /// Darkness.
    Environment();
    /// From a cube map, or from a panorama whose top row is +Y and in which a direction is at u = 0.5 + atan2(z, x) /
    /// 2 pi. NaN, infinite and negative texels count as black. It ends the renderer's frame, and waits. Throws Error
    /// for a texture of another type.
    Environment(Renderer& renderer, const Texture& source);
    /// A mild day: a blue sky with a few clouds, a sun, and wet sand.
    [[nodiscard]] static std::shared_ptr<Environment> CreateDefault(
        Renderer& renderer, std::source_location where = std::source_location::current());

    /// All but the sun, divided by GetScale. Each level is blurred for a rougher surface, and the last for a matt one.
    [[nodiscard]] const TextureCubePtr& GetRadiance() const noexcept { return mRadiance; }
    [[nodiscard]] float GetScale() const noexcept { return mScale; }

    void Serialize(Archive& archive) override;

    std::optional<Sun> sun;

private:
    TextureCubePtr mRadiance;
    float mScale = 1.0f;
};

using EnvironmentPtr = std::shared_ptr<Environment>;
} // namespace wm
