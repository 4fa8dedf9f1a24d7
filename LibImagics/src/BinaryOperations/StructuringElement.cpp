#include <Wildmere/Imagics/BinaryOperations/Morphology.h>

namespace wm
{
namespace
{
/// A box's offsets then take 8 MB in 2D, and 200 MB in 3D.
template <std::size_t N>
constexpr double gMaxElementRadius = N == 2 ? 511.0 : 127.0;

/// The offsets, in the box of that radius, whose `measure` is at most `radius`.
template <std::size_t N, class Measure>
StructuringElement<N> MakeElement(double radius, Measure measure)
{
    if (!(radius >= 0.0 && radius <= gMaxElementRadius<N>))
        throw Error("a structuring element's radius is {}, and must be from 0 to {}", radius, gMaxElementRadius<N>);
    const auto middle = detail::MakeVector<std::int32_t, N>([&](std::size_t) { return static_cast<int>(radius); });
    const auto size = detail::MakeVector<std::int32_t, N>([&](std::size_t axis) { return 2 * middle[axis] + 1; });
    const auto paint = [&](const GridPoint<N>& place) {
        return static_cast<std::uint8_t>(measure(place - middle) <= radius);
    };
    return StructuringElement<N>::FromImage(GenerateImage(size, paint), middle);
}
} // namespace

template <std::size_t N>
StructuringElement<N> StructuringElement<N>::Box(std::int32_t radius)
{
    return MakeElement<N>(radius, [](const GridPoint<N>&) { return 0; });
}

template <std::size_t N>
StructuringElement<N> StructuringElement<N>::Diamond(std::int32_t radius)
{
    return MakeElement<N>(radius, [](const GridPoint<N>& offset) {
        return std::abs(offset.x) + std::abs(offset.y) + (N == 3 ? std::abs(offset[2]) : 0);
    });
}

template <std::size_t N>
StructuringElement<N> StructuringElement<N>::Ball(float radius)
{
    return MakeElement<N>(
        radius, [](const GridPoint<N>& offset) { return std::sqrt(static_cast<float>(Dot(offset, offset))); });
}

template <std::size_t N>
StructuringElement<N> StructuringElement<N>::FromImage(const BinaryImage<N>& shape, const GridPoint<N>& origin)
{
    for (std::size_t axis = 0; axis < N; ++axis)
    {
        if (origin[axis] < -gMaxImageSide || origin[axis] > gMaxImageSide)
            throw Error("a structuring element's origin {} is beyond any image", detail::DescribePlace(origin));
    }
    StructuringElement element;
    for (std::size_t i = 0; i < shape.GetPixels().size(); ++i)
    {
        if (shape.GetPixels()[i] != 0)
            element.offsets.push_back(shape.GetPlace(i) - origin);
    }
    return element;
}

template struct StructuringElement<2>;
template struct StructuringElement<3>;
} // namespace wm
