#pragma once

#include <Wildmere/Graphics/Resources/Texture.h>
#include <Wildmere/Graphics/SceneGraph/Camera.h>
#include <Wildmere/Graphics/SceneGraph/Geometry.h>
#include <Wildmere/Graphics/SceneGraph/Spatial.h>

/// What the workloads' scenes are made of. Every number here is part of their definition, which other engines share.
namespace bench
{
inline constexpr std::uint32_t gWidth = 640;
inline constexpr std::uint32_t gHeight = 360;

/// A repeatable scatter of points.
class Scatter
{
public:
    /// A point in the centred box with these sides.
    wm::AVector InBox(float x, float y, float z) noexcept { return wm::AVector{Next() * x, Next() * y, Next() * z}; }

private:
    float Next() noexcept;

    std::uint32_t mState = 1;
};

/// Puts things where they are in each frame.
class Mover
{
public:
    Mover() noexcept;

    void Move(wm::Spatial& thing, std::size_t index, const wm::AVector& place, int frame) const noexcept
    {
        thing.SetRotate(mSpins[(index + static_cast<std::size_t>(frame)) % mSpins.size()]);
        thing.SetTranslate(wm::APoint(0.0f, 0.1f * static_cast<float>(frame % 8), 0.0f) + place);
    }

private:
    std::array<wm::HQuaternion, 256> mSpins;
};

/// A million triangles over 1000 by 500 metres.
struct Hills
{
    std::vector<wm::Float3> points;
    std::vector<std::uint32_t> indices;
};

/// A larger scale makes the rows closer.
[[nodiscard]] Hills MakeHills(std::size_t scale);
[[nodiscard]] wm::CameraPtr MakeCamera();
[[nodiscard]] wm::GeometryPtr MakeCube();
[[nodiscard]] wm::GeometryPtr MakeGem(std::size_t index);
[[nodiscard]] wm::Float3 GetColor(std::size_t index) noexcept;
[[nodiscard]] wm::TexturePtr MakeChequer(std::size_t index);
} // namespace bench
