#pragma once

#include <Wildmere/Imagics/Images/Image.h>

#include <vector>

namespace wm
{
/// A shape, as the offsets of its pixels from its origin. A stock one's radius must be from 0 to 511, or to 127 in 3D.
template <std::size_t N>
struct StructuringElement
{
    /// With a radius of 1, a pixel and its 8 or 26 neighbours.
    [[nodiscard]] static StructuringElement Box(std::int32_t radius = 1);
    /// With a radius of 1, a pixel and its 4 or 6 neighbours.
    [[nodiscard]] static StructuringElement Diamond(std::int32_t radius = 1);
    /// The offsets no longer than `radius`. In 3D, 1.5 gives a pixel and its 18 neighbours.
    [[nodiscard]] static StructuringElement Ball(float radius);
    /// The set pixels of `shape`, as seen from `origin`.
    [[nodiscard]] static StructuringElement FromImage(const BinaryImage<N>& shape, const GridPoint<N>& origin);

    std::vector<GridPoint<N>> offsets;
};

using StructuringElement2 = StructuringElement<2>;
using StructuringElement3 = StructuringElement<3>;

// These serve grey images as well as binary ones. Places beyond the image take no part, so its border erodes nothing.
// They throw Error if the element is empty.

/// The greatest of `image[place - offset]`, or 0 of none.
template <std::size_t N>
[[nodiscard]] BinaryImage<N> Dilate(const BinaryImage<N>& image,
                                    const StructuringElement<N>& element = StructuringElement<N>::Box());

/// The least of `image[place + offset]`, or 255 of none.
template <std::size_t N>
[[nodiscard]] BinaryImage<N> Erode(const BinaryImage<N>& image,
                                   const StructuringElement<N>& element = StructuringElement<N>::Box());

/// Erodes and then dilates, which removes what the element does not fit in.
template <std::size_t N>
[[nodiscard]] BinaryImage<N> Open(const BinaryImage<N>& image,
                                  const StructuringElement<N>& element = StructuringElement<N>::Box());

/// Dilates and then erodes, which fills narrow gaps.
template <std::size_t N>
[[nodiscard]] BinaryImage<N> Close(const BinaryImage<N>& image,
                                   const StructuringElement<N>& element = StructuringElement<N>::Box());
} // namespace wm
