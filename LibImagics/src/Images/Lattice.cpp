#include <Wildmere/Imagics/Images/Lattice.h>

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Diagnostics/Error.h>

namespace wm::detail
{
namespace
{
template <std::size_t N>
std::string JoinCoordinates(const GridPoint<N>& point, std::string_view separator)
{
    std::string text = Format("{}", point.x);
    for (std::size_t axis = 1; axis < N; ++axis)
        text += Format("{}{}", separator, point[axis]);
    return text;
}
} // namespace

template <std::size_t N>
std::size_t CountPixels(const GridPoint<N>& size)
{
    std::uint64_t count = 1;
    for (std::size_t axis = 0; axis < N; ++axis)
    {
        if (size[axis] < 0 || size[axis] > gMaxImageSide)
            throw Error("an image cannot be {}: each side must be from 0 to {}", DescribeSize(size), gMaxImageSide);
        count *= static_cast<std::uint64_t>(size[axis]);
    }
    if (count > gMaxImagePixels)
        throw Error("an image cannot be {}: it may have at most {} pixels", DescribeSize(size), gMaxImagePixels);
    return static_cast<std::size_t>(count);
}

template <std::size_t N>
std::string DescribeSize(const GridPoint<N>& size)
{
    return JoinCoordinates(size, " x ");
}

template <std::size_t N>
std::string DescribePlace(const GridPoint<N>& place)
{
    return Format("({})", JoinCoordinates(place, ", "));
}

template <std::size_t N>
void AssertWithin(GridPoint<N> place, const GridPoint<N>& size)
{
    WM_ASSERT(IsWithin(place, size), "the pixel {} is outside an image of {}", DescribePlace(place),
              DescribeSize(size));
}

template <std::size_t N>
void CheckSeed(const GridPoint<N>& seed, const GridPoint<N>& size)
{
    if (!IsWithin(seed, size))
        throw Error("the seed {} is outside an image of {}", DescribePlace(seed), DescribeSize(size));
}

template std::size_t CountPixels(const Int2&);
template std::size_t CountPixels(const Int3&);
template std::string DescribeSize(const Int2&);
template std::string DescribeSize(const Int3&);
template std::string DescribePlace(const Int2&);
template std::string DescribePlace(const Int3&);
template void AssertWithin(Int2, const Int2&);
template void AssertWithin(Int3, const Int3&);
template void CheckSeed(const Int2&, const Int2&);
template void CheckSeed(const Int3&, const Int3&);
} // namespace wm::detail
