#include "Content.h"

#include <Wildmere/Mathematics/Base/Angle.h>

namespace bench
{
using namespace wm;

namespace
{
class FlatMesh
{
public:
    /// A counter-clockwise fan.
    void AddFace(std::initializer_list<Float3> corners)
    {
        const Float3* corner = corners.begin();
        const Float3 normal = Normalize(Cross(corner[1] - corner[0], corner[2] - corner[0]));
        const std::size_t first = mVertices.size();
        for (const Float3& position : corners)
            mVertices.push_back({position, normal, {position.x + 0.5f, position.y + 0.5f}});
        for (std::size_t last = first + 2; last < mVertices.size(); ++last)
        {
            for (const std::size_t index : {first, last - 1, last})
                mIndices.push_back(static_cast<std::uint16_t>(index));
        }
    }

    [[nodiscard]] GeometryPtr Finish() const
    {
        const VertexFormat format{{VertexSemantic::Position, AttributeType::Float32x3},
                                  {VertexSemantic::Normal, AttributeType::Float32x3},
                                  {VertexSemantic::TexCoord0, AttributeType::Float32x2}};
        return Make<Geometry>(
            GeometryOptions{.vertices = {Make<VertexBuffer>(format, std::as_bytes(std::span(mVertices)))},
                            .indices = Make<IndexBuffer>(mIndices)});
    }

private:
    struct Vertex
    {
        Float3 position;
        Float3 normal;
        Float2 texCoord;
    };

    std::vector<Vertex> mVertices;
    std::vector<std::uint16_t> mIndices;
};
} // namespace

float Scatter::Next() noexcept
{
    mState = mState * 1664525U + 1013904223U;
    return static_cast<float>(mState >> 8U) / 16777216.0f - 0.5f;
}

Mover::Mover() noexcept
{
    int k = 0;
    for (HQuaternion& spin : mSpins)
    {
        const AVector axis(static_cast<float>(k % 3 - 1), 1.0f, static_cast<float>(k % 5 - 2));
        spin = HQuaternion::FromAxisAngle(axis, 2.0f * gPi * static_cast<float>(k++) / 256.0f);
    }
}

Hills MakeHills(std::size_t scale)
{
    constexpr std::uint32_t columns = 1000;
    constexpr std::uint32_t rows = 500;
    Hills hills;
    auto& [points, indices] = hills;
    for (std::size_t row = 0; row <= rows * scale; ++row)
    {
        for (std::uint32_t column = 0; column <= columns; ++column)
        {
            const double x = column - 0.5 * columns;
            const double z = static_cast<double>(row) / static_cast<double>(scale) - 0.5 * rows;
            const double y = 8.0 * std::sin(0.05 * x) * std::cos(0.07 * z) + 2.0 * std::sin(0.31 * x + 0.23 * z);
            const auto here = static_cast<std::uint32_t>(points.size());
            const std::uint32_t below = here + columns + 1;
            points.push_back({static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
            if (column < columns && row < rows * scale)
                indices.insert(indices.end(), {here, below, here + 1, here + 1, below, below + 1});
        }
    }
    return hills;
}

CameraPtr MakeCamera()
{
    auto camera = Make<Camera>();
    camera->SetPerspective(Degrees(45.0f), float{gWidth} / float{gHeight}, 1.0f, 370.0f);
    return camera;
}

GeometryPtr MakeCube()
{
    constexpr std::array<Float3, 3> half{{{0.5f, 0.0f, 0.0f}, {0.0f, 0.5f, 0.0f}, {0.0f, 0.0f, 0.5f}}};
    FlatMesh mesh;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
        for (const float sign : {1.0f, -1.0f})
        {
            const Float3 n = half[axis] * sign;
            const Float3 u = half[(axis + 1) % 3] * sign;
            const Float3 v = half[(axis + 2) % 3];
            mesh.AddFace({n - u - v, n + u - v, n + u + v, n - u + v});
        }
    }
    return mesh.Finish();
}

GeometryPtr MakeGem(std::size_t index)
{
    const std::size_t sides = 3 + index % 8;
    const auto rim = [&](std::size_t side) {
        const float angle = 2.0f * gPi * static_cast<float>(side % sides) / static_cast<float>(sides);
        return Float3{std::cos(angle), 0.0f, std::sin(angle)} * (0.5f + 0.0003f * static_cast<float>(index));
    };
    FlatMesh mesh;
    for (std::size_t side = 0; side < sides; ++side)
    {
        mesh.AddFace({{0.0f, 0.8f, 0.0f}, rim(side + 1), rim(side)});
        mesh.AddFace({{0.0f, -0.8f, 0.0f}, rim(side), rim(side + 1)});
    }
    return mesh.Finish();
}

Float3 GetColor(std::size_t index) noexcept
{
    const auto channel = [&](std::size_t step) { return static_cast<float>(64 + step * index % 192) / 255.0f; };
    return {channel(53), channel(101), channel(151)};
}

TexturePtr MakeChequer(std::size_t index)
{
    constexpr std::uint32_t side = 32;
    auto texture = Make<Texture2D>(TextureFormat::RGBA8, side, side);
    for (std::uint32_t y = 0; y < side; ++y)
    {
        for (std::uint32_t x = 0; x < side; ++x)
        {
            const Float3 color = GetColor(index + std::size_t{4} * ((x / 16 + y / 16) % 2));
            texture->SetTexel({color.x, color.y, color.z, 1.0f}, x, y);
        }
    }
    return texture;
}
} // namespace bench
