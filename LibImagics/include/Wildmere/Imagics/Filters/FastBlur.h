#pragma once

#include <Wildmere/Imagics/Images/Image.h>
#include <Wildmere/Mathematics/Base/BoundaryKind.h>

namespace wm
{
template <std::size_t N>
struct FastBlurOptions
{
    GridSpacing<N> spacing = gUnitSpacing<N>;
    BoundaryKind boundary = BoundaryKind::Neumann;
    float boundaryValue = 0.0f; ///< Dirichlet's, which stands in the cells just outside the image.
};

/// Nearly a Gaussian blur, in a time that does not depend on `sigma`: three box filters along each axis, whose
/// variances add up to exactly sigma². `sigma` is in the spacing's units.
/// Throws Error if it is negative, or if it or a pixel is not finite.
template <std::size_t N>
[[nodiscard]] Image<float, N> FastBlur(const Image<float, N>& image, float sigma,
                                       const FastBlurOptions<N>& options = {});
} // namespace wm
