#pragma once

#include <Wildmere/Mathematics/Algebra/Matrix.h>

#include <span>

namespace wm
{
/// `Dot(d, quadratic * d) + Dot(linear, d) + constant`, where d is `point - origin`.
template <class Real, std::size_t Size>
struct QuadraticFunction
{
    Vector<Real, Size> origin;
    Matrix<Real, Size> quadratic{}; ///< Symmetric.
    Vector<Real, Size> linear{};
    Real constant{};

    constexpr Real operator()(const Vector<Real, Size>& point) const noexcept
    {
        const Vector<Real, Size> offset = point - origin;
        return Dot(offset, quadratic * offset + linear) + constant;
    }
    void Fields(auto& visit) { visit(origin, quadratic, linear, constant); }
    bool operator==(const QuadraticFunction&) const = default;
};

/// The function that is nearest to zero at the points, by least squares: its zeros are a conic or a quadric through
/// them. Its origin is their mean. In the unit of their root-mean-square distance from that, the squares of its
/// entries sum to 1. Nothing if there is no point, or one is not finite.
[[nodiscard]] std::optional<QuadraticFunction<float, 2>> FitQuadratic(std::span<const Vector2<float>> points);
[[nodiscard]] std::optional<QuadraticFunction<double, 2>> FitQuadratic(std::span<const Vector2<double>> points);
[[nodiscard]] std::optional<QuadraticFunction<float, 3>> FitQuadratic(std::span<const Vector3<float>> points);
[[nodiscard]] std::optional<QuadraticFunction<double, 3>> FitQuadratic(std::span<const Vector3<double>> points);

/// The function of x and y that is nearest to z, by least squares. Nothing if there is no point, or one is not finite.
[[nodiscard]] std::optional<QuadraticFunction<float, 2>> FitParaboloid(std::span<const Vector3<float>> points);
[[nodiscard]] std::optional<QuadraticFunction<double, 2>> FitParaboloid(std::span<const Vector3<double>> points);
} // namespace wm
