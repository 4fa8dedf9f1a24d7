#include <Wildmere/Imagics/Filters/PdeFilters.h>

#include "Filters/PdeSolver.h"
#include "Images/Checks.h"

namespace wm
{
namespace
{
/// The Laplacian adds up twelve pixels' worth, which must not overflow.
constexpr float gMaxPdePixel = 1e37f;

/// The filters measure lengths in this, so that no spacing makes a derivative overflow or vanish.
template <std::size_t N>
double GetFinestSpacing(const GridSpacing<N>& spacing) noexcept
{
    return std::min({spacing.x, spacing.y, spacing[N - 1]});
}

/// Written out, as the loop over a row vectorises only if there is none inside it.
template <std::size_t N, class Term>
inline float SumOverAxes(const Term& term) noexcept
{
    if constexpr (N == 2)
        return term(0U) + term(1U);
    else
        return term(0U) + term(1U) + term(2U);
}

/// Finite differences at a cell.
template <std::size_t N>
struct Stencil
{
    const float* cell;
    imagics::CellStrides strides;
    std::array<float, 3> perSpacing;

    [[nodiscard]] float GetSlopeBefore(std::size_t axis) const noexcept
    {
        return (*cell - cell[-strides[axis]]) * perSpacing[axis];
    }
    [[nodiscard]] float GetSlopeAfter(std::size_t axis) const noexcept
    {
        return (cell[strides[axis]] - *cell) * perSpacing[axis];
    }
    [[nodiscard]] float GetSlope(std::size_t axis) const noexcept
    {
        return 0.5f * (GetSlopeBefore(axis) + GetSlopeAfter(axis));
    }
    [[nodiscard]] float GetSecondDerivative(std::size_t axis) const noexcept
    {
        return (GetSlopeAfter(axis) - GetSlopeBefore(axis)) * perSpacing[axis];
    }
    [[nodiscard]] float GetMixedDerivative(std::size_t a, std::size_t b) const noexcept
    {
        const std::ptrdiff_t sum = strides[a] + strides[b];
        const std::ptrdiff_t difference = strides[a] - strides[b];
        return ((cell[sum] - cell[difference]) + (cell[-sum] - cell[-difference])) *
               (0.25f * perSpacing[a] * perSpacing[b]);
    }
    [[nodiscard]] float GetLaplacian() const noexcept
    {
        return SumOverAxes<N>([&](std::size_t axis) { return GetSecondDerivative(axis); });
    }
};

/// The Laplacian less the second derivative along the gradient. With no gradient, the mean over all directions serves.
template <std::size_t N>
float GetCurvatureRate(const Stencil<N>& u) noexcept
{
    constexpr float least = std::numeric_limits<float>::min();
    const std::array gradient{u.GetSlope(0), u.GetSlope(1), N == 3 ? u.GetSlope(2) : 0.0f};
    // Only its direction matters, and its own square may be beyond a float's range.
    const float scale = 1.0f / (SumOverAxes<N>([&](std::size_t axis) { return std::abs(gradient[axis]); }) + least);
    const std::array slopes{gradient[0] * scale, gradient[1] * scale, gradient[2] * scale};
    const float squared = SumOverAxes<N>([&](std::size_t axis) { return slopes[axis] * slopes[axis]; });
    const float inverse = 1.0f / (squared + least);
    const auto weigh = [&](std::size_t a, std::size_t b) { return slopes[a] * inverse * slopes[b]; };
    float along = SumOverAxes<N>([&](std::size_t axis) { return weigh(axis, axis) * u.GetSecondDerivative(axis); });
    along += 2.0f * weigh(0, 1) * u.GetMixedDerivative(0, 1);
    if constexpr (N == 3)
        along += 2.0f * (weigh(0, 2) * u.GetMixedDerivative(0, 2) + weigh(1, 2) * u.GetMixedDerivative(1, 2));
    const float flatShare = squared > 0.0f ? 0.0f : 1.0f / N;
    return (1.0f - flatShare) * u.GetLaplacian() - along;
}

template <std::size_t N>
float ChooseTimeStep(const PdeOptions<N>& options)
{
    const float bound = GetMaxTimeStep(options.spacing);
    const float timeStep = options.timeStep.value_or(0.5f * bound);
    if (!(timeStep > 0.0f))
        throw Error("the time step is {}, and must be above 0 and at most {}", timeStep, bound);
    if (timeStep > bound * 1.000001f) // the caller may have rounded the bound the other way
        throw Error("the time step {} is unstable: at this spacing it may be at most {}", timeStep, bound);
    return timeStep;
}

template <std::size_t N>
Image<float, N> TakeSteps(const Image<float, N>& image, const PdeOptions<N>& options, const imagics::RowStep& step)
{
    if (options.steps < 0)
        throw Error("the number of steps is {}, and cannot be negative", options.steps);
    if (options.mask && options.mask->GetSize() != image.GetSize())
        throw Error("the mask is {} and the image {}", detail::DescribeSize(options.mask->GetSize()),
                    detail::DescribeSize(image.GetSize()));
    imagics::CheckMagnitude(options.boundaryValue, gMaxPdePixel, "boundary value");
    imagics::CheckPixels(image, gMaxPdePixel, options.mask);
    if (image.IsEmpty())
        return image;

    imagics::PdeSolver solver(imagics::Grid(image.GetSize()), image.GetPixels().data(),
                              options.mask ? options.mask->GetPixels().data() : nullptr, options.boundary,
                              options.boundaryValue);
    for (std::int32_t i = 0; i < options.steps; ++i)
        solver.Step(step);
    Image<float, N> filtered = options.mask ? image : Image<float, N>::ForOverwrite(image.GetSize());
    solver.CopyOut(filtered.GetPixels().data());
    return filtered;
}

/// Solves `u_t = getRate(stencil)`, in units of the finest spacing.
template <std::size_t N, class Rate>
Image<float, N> Evolve(const Image<float, N>& image, const PdeOptions<N>& options, Rate getRate)
{
    const double duration = ChooseTimeStep(options);
    const double unit = GetFinestSpacing(options.spacing);
    const auto timeStep = static_cast<float>(duration / (unit * unit));
    const auto getPerSpacing = [&](std::size_t axis) { return static_cast<float>(unit / options.spacing[axis]); };
    const std::array perSpacing{getPerSpacing(0), getPerSpacing(1), getPerSpacing(N - 1)};
    const auto step = [=](const float* cells, imagics::CellStrides strides, float* next, std::size_t count) {
        // By way of a local block, which the compiler can see is none of the cells that are read.
        std::array<float, 256> block;
        for (std::size_t first = 0; first < count; first += block.size())
        {
            const std::size_t length = std::min(block.size(), count - first);
            for (std::size_t i = 0; i < length; ++i)
                block[i] = cells[first + i] + timeStep * getRate(Stencil<N>{cells + first + i, strides, perSpacing});
            std::copy_n(block.begin(), length, next + first);
        }
    };
    return TakeSteps(image, options, step);
}
} // namespace

template <std::size_t N>
float GetMaxTimeStep(const GridSpacing<N>& spacing)
{
    imagics::CheckSpacing(spacing);
    return 0.5f / SumOverAxes<N>([&](std::size_t axis) { return 1.0f / (spacing[axis] * spacing[axis]); });
}

template <std::size_t N>
Image<float, N> GaussianBlur(const Image<float, N>& image, const PdeOptions<N>& options)
{
    return Evolve(image, options, [](const Stencil<N>& u) { return u.GetLaplacian(); });
}

template <std::size_t N>
Image<float, N> CurvatureFlow(const Image<float, N>& image, const PdeOptions<N>& options)
{
    return Evolve(image, options, [](const Stencil<N>& u) { return GetCurvatureRate(u); });
}

template <std::size_t N>
Image<float, N> AnisotropicDiffusion(const Image<float, N>& image, float edgeSlope, const PdeOptions<N>& options)
{
    if (!(edgeSlope > 0.0f))
        throw Error("the edge slope is {}, and must be above 0", edgeSlope);
    const double edge =
        std::max<double>(edgeSlope * GetFinestSpacing(options.spacing), std::numeric_limits<float>::min());
    const auto getFlux = [perEdge = static_cast<float>(1.0 / edge)](float slope) {
        return slope / (1.0f + (slope * perEdge) * (slope * perEdge));
    };
    return Evolve(image, options, [getFlux](const Stencil<N>& u) {
        return SumOverAxes<N>([&](std::size_t axis) {
            return (getFlux(u.GetSlopeAfter(axis)) - getFlux(u.GetSlopeBefore(axis))) * u.perSpacing[axis];
        });
    });
}

template float GetMaxTimeStep(const Float2&);
template float GetMaxTimeStep(const Float3&);
template Image2<float> GaussianBlur(const Image2<float>&, const PdeOptions<2>&);
template Image3<float> GaussianBlur(const Image3<float>&, const PdeOptions<3>&);
template Image2<float> CurvatureFlow(const Image2<float>&, const PdeOptions<2>&);
template Image3<float> CurvatureFlow(const Image3<float>&, const PdeOptions<3>&);
template Image2<float> AnisotropicDiffusion(const Image2<float>&, float, const PdeOptions<2>&);
template Image3<float> AnisotropicDiffusion(const Image3<float>&, float, const PdeOptions<3>&);
} // namespace wm
