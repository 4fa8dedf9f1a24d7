#pragma once

#include <Wildmere/Imagics/Images/Connectivity.h>
#include <Wildmere/Imagics/Images/Image.h>

namespace wm
{
template <std::size_t N>
struct ConnectedComponents
{
    /// 0 for the background. Components are numbered from 1, in the order of their first pixels.
    Image<std::uint32_t, N> labels;
    std::uint32_t count = 0;
};

template <std::size_t N>
[[nodiscard]] ConnectedComponents<N> LabelComponents(const BinaryImage<N>& image,
                                                     Connectivity<N> connectivity = gFullConnectivity<N>);

/// Likewise, reusing the memory of `components` if it has the image's size.
template <std::size_t N>
void LabelComponents(const BinaryImage<N>& image, Connectivity<N> connectivity, ConnectedComponents<N>& components);
} // namespace wm
