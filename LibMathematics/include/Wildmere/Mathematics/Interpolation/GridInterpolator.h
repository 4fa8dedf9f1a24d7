#pragma once

#include <Wildmere/Mathematics/Interpolation/Interpolated.h>

#include <limits>
#include <span>
#include <vector>

namespace wm
{
/// Where a grid's samples are along one axis. There is at least one, and they are finite and rise, or making it throws
/// Error.
class GridAxis
{
public:
    [[nodiscard]] static GridAxis Uniform(std::size_t count, double origin = 0.0, double spacing = 1.0);
    [[nodiscard]] static GridAxis FromPositions(std::vector<double> positions);

    [[nodiscard]] std::span<const double> GetPositions() const noexcept { return mPositions; }
    /// Whether Uniform made it.
    [[nodiscard]] bool IsUniform() const noexcept { return mUniform; }

private:
    explicit GridAxis(std::vector<double> positions);

    std::vector<double> mPositions;
    bool mUniform = false;
};

enum class GridMethod : std::uint8_t
{
    Linear,          ///< Bilinear, trilinear and so on. It is continuous, and stays within the samples' range.
    Cubic,           ///< Bicubic, tricubic and so on, with Catmull and Rom's slopes. C1.
    Akima,           ///< Cubic, with slopes that follow the straighter side, and so do not ring at steps. C1.
    BSpline,         ///< Through the samples, with not-a-knot ends. C(degree - 1). Its axes are uniform.
    SmoothingBSpline ///< Likewise, but the samples are its control points: it stays in their range, and misses them.
};

enum class GridOutside : std::uint8_t
{
    Clamp, ///< The value at the nearest point of the grid, so beyond the border there is no slope across it.
    Extend ///< The nearest cell's polynomial goes on.
};

struct GridOptions
{
    GridMethod method = GridMethod::Cubic;
    std::size_t degree = 3; ///< Of a B-spline: from 0, which gives the nearest sample, to 9.
    GridOutside outside = GridOutside::Clamp;
};

namespace detail
{
inline constexpr std::size_t gMaxGridAxes = 8;

/// A GridInterpolator of any dimension, in double.
class GridFunction
{
public:
    /// The value, and then for each axis the first derivative, and the second with each axis up to itself.
    using Jet = std::array<double, (gMaxGridAxes + 1) * (gMaxGridAxes + 2) / 2>;

    /// `epsilon` is that of the type in which points are given.
    GridFunction(std::span<const GridAxis> axes, std::vector<double> samples, const GridOptions& options,
                 double epsilon);
    [[nodiscard]] double Evaluate(std::span<const double> point) const;
    [[nodiscard]] Jet Differentiate(std::span<const double> point) const;

private:
    std::vector<GridAxis> mAxes;
    std::vector<double> mCoefficients;
    GridOptions mOptions;
    double mEpsilon;
};
} // namespace detail

/// A function through samples on a rectangular grid of 1 to 8 dimensions. Along an axis with too few samples for the
/// method, the degree is as high as they allow. Any number of threads may read one.
template <class Real, std::size_t Size>
    requires(std::is_floating_point_v<Real> && Size >= 1 && Size <= detail::gMaxGridAxes)
class GridInterpolator
{
public:
    using Point = Coordinates<Real, Size>;

    /// Copies the samples, in which the first axis runs fastest. Throws Error if their count is not the grid's, one is
    /// not finite, or the options do not suit.
    GridInterpolator(const std::array<GridAxis, Size>& axes, std::span<const Real> samples,
                     const GridOptions& options = {})
        : mFunction(axes, {samples.begin(), samples.end()}, options, std::numeric_limits<Real>::epsilon())
    {
    }

    [[nodiscard]] Real Evaluate(const Point& point) const
    {
        return static_cast<Real>(mFunction.Evaluate(Widen(point)));
    }

    /// Where a derivative jumps between cells, it is that of the later one.
    [[nodiscard]] Interpolated<Real, Size> Differentiate(const Point& point) const
    {
        const detail::GridFunction::Jet jet = mFunction.Differentiate(Widen(point));
        std::size_t taken = 0;
        const auto take = [&] { return static_cast<Real>(jet[taken++]); };
        if constexpr (Size == 1)
            return {take(), take(), take()};
        else
        {
            Interpolated<Real, Size> result{take()};
            for (std::size_t i = 0; i < Size; ++i)
            {
                result.gradient[i] = take();
                for (std::size_t j = 0; j <= i; ++j)
                {
                    if constexpr (Size <= 4)
                        result.hessian(i, j) = result.hessian(j, i) = take();
                    else
                        result.hessian[i][j] = result.hessian[j][i] = take();
                }
            }
            return result;
        }
    }

private:
    static std::array<double, Size> Widen(const Point& point)
    {
        if constexpr (Size == 1)
            return {static_cast<double>(point)};
        else
        {
            std::array<double, Size> wide{};
            for (std::size_t i = 0; i < Size; ++i)
                wide[i] = static_cast<double>(point[i]);
            return wide;
        }
    }

    detail::GridFunction mFunction;
};
} // namespace wm
