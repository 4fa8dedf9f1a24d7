#pragma once

#include <Wildmere/Imagics/Images/Image.h>

namespace wm
{
/// Peels the set pixels down to curves one pixel thick, which it sets to 1. Every component (8- or 26-connected), hole
/// and tunnel is kept, and so are the ends of curves; a cavity keeps a shell. All beyond the image is background.
template <std::size_t N>
[[nodiscard]] BinaryImage<N> Skeletonize(const BinaryImage<N>& image);
} // namespace wm
