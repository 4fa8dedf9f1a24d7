#include <Wildmere/Mathematics/Miscellaneous/NormalCompression.h>

#include <Wildmere/Mathematics/Base/Cast.h>

#include <algorithm>

namespace wm
{
namespace
{
// The sphere is projected on an octahedron, whose lower half is unfolded to make a square. Each byte of a code is one
// coordinate there, from -127 to 127, plus 127; x is the low byte.
constexpr double gOctahedronSteps = 127.0;

/// Its own inverse.
Vector2<double> FoldOctahedron(const Vector2<double>& at) noexcept
{
    return {std::copysign(1.0 - std::abs(at.y), at.x), std::copysign(1.0 - std::abs(at.x), at.y)};
}

Vector3<double> DecodeOctahedron(unsigned code) noexcept
{
    const auto read = [](unsigned byte) { return std::min(byte / gOctahedronSteps - 1.0, 1.0); };
    const Vector2<double> square{read(code % 256), read(code / 256)};
    const double z = 1.0 - std::abs(square.x) - std::abs(square.y);
    const auto [x, y] = z < 0.0 ? FoldOctahedron(square) : square;
    return Normalize(Vector3<double>{x, y, z});
}
} // namespace

std::uint16_t CompressNormal(const Float3& normal) noexcept
{
    const Vector3<double> wide = Cast<double>(normal);
    const double sum = std::abs(wide.x) + std::abs(wide.y) + std::abs(wide.z);
    if (sum == 0.0 || !std::isfinite(sum))
        return CompressNormal({0.0f, 0.0f, 1.0f});
    const Vector2<double> above{wide.x / sum, wide.y / sum};
    const Vector2<double> square = wide.z < 0.0 ? FoldOctahedron(above) : above;
    const auto below = [](double at) { return std::min(static_cast<unsigned>((at + 1.0) * gOctahedronSteps), 253U); };
    const unsigned corner = below(square.x) + 256 * below(square.y);
    // The nearest on the square is not always the nearest on the sphere.
    return static_cast<std::uint16_t>(
        std::ranges::max({corner, corner + 1, corner + 256, corner + 257}, {},
                         [&](unsigned code) { return Dot(DecodeOctahedron(code), wide); }));
}

Float3 DecompressNormal(std::uint16_t code) noexcept
{
    return Cast<float>(DecodeOctahedron(code));
}
} // namespace wm
