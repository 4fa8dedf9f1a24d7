#pragma once

#include <Wildmere/Imagics/Images/Image.h>
#include <Wildmere/Mathematics/Base/BoundaryKind.h>

#include <optional>

namespace wm
{
template <std::size_t N>
struct PdeOptions
{
    std::int32_t steps = 1;
    std::optional<float> timeStep{}; ///< By default, half of GetMaxTimeStep.
    GridSpacing<N> spacing = gUnitSpacing<N>;
    BoundaryKind boundary = BoundaryKind::Neumann;
    float boundaryValue = 0.0f; ///< Dirichlet's, which stands in the cells just outside the image or the mask.
    /// Borrowed. Only its set pixels are filtered. The others keep their values, and count as beyond the boundary.
    const BinaryImage<N>* mask = nullptr;
};

/// The longest stable step of each of these filters, `1 / (2 Σ 1/h²)`: 1/4 in 2D and 1/6 in 3D at unit spacing.
template <std::size_t N>
[[nodiscard]] float GetMaxTimeStep(const GridSpacing<N>& spacing);

// Each takes explicit steps with central differences. It throws Error for an unstable time step, giving the bound;
// for a mask of another size; and for a boundary value, or a pixel to be filtered, that is not within ±1e37.

/// The heat equation, `u_t = Δu`. After a time t the blur's variance is 2t along each axis.
template <std::size_t N>
[[nodiscard]] Image<float, N> GaussianBlur(const Image<float, N>& image, const PdeOptions<N>& options = {});

/// `u_t = |∇u| div(∇u / |∇u|)`, which moves each level set by its curvature and leaves straight edges sharp.
template <std::size_t N>
[[nodiscard]] Image<float, N> CurvatureFlow(const Image<float, N>& image, const PdeOptions<N>& options = {});

/// Perona and Malik's diffusion: a slope s between two pixels carries the flux `s / (1 + (s / edgeSlope)²)`. Gentler
/// slopes than `edgeSlope` are smoothed away, and steeper ones stay.
template <std::size_t N>
[[nodiscard]] Image<float, N> AnisotropicDiffusion(const Image<float, N>& image, float edgeSlope,
                                                   const PdeOptions<N>& options = {});
} // namespace wm
