#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace wm
{
/// A polynomial's terms, each as the powers of its variables: {2, 1} is x² y.
template <std::size_t Variables>
using PowerList = std::vector<std::array<int, Variables>>;

/// Every term up to these degrees, with the power of x running fastest. Throws unless they are from 0 to 64.
[[nodiscard]] PowerList<1> ListPowers(int xDegree);
[[nodiscard]] PowerList<2> ListPowers(int xDegree, int yDegree);
[[nodiscard]] PowerList<3> ListPowers(int xDegree, int yDegree, int zDegree);

/// A polynomial in the variables' offsets from `origin`.
template <std::size_t Variables>
struct FittedPolynomial
{
    struct Term
    {
        std::array<int, Variables> powers{};
        double coefficient = 0.0;
    };

    std::array<double, Variables> origin{};
    std::vector<Term> terms{}; ///< In the order that was asked for.

    double operator()(const std::array<double, Variables>& place) const noexcept;
};

/// The sum of these terms, in a point's other coordinates, that is nearest to its last, by least squares. Along a
/// variable whose lower powers are all listed, the origin is the middle of the points; otherwise it is zero, as moving
/// it would bring in other terms. Where many fit equally well, it gives one of them.
///
/// Nothing if there is no point, or a point or a coefficient is not finite. Throws unless powers are from 0 to 64.
[[nodiscard]] std::optional<FittedPolynomial<1>> FitPolynomial(std::span<const Vector2<float>> points,
                                                               const PowerList<1>& powers);
[[nodiscard]] std::optional<FittedPolynomial<1>> FitPolynomial(std::span<const Vector2<double>> points,
                                                               const PowerList<1>& powers);
[[nodiscard]] std::optional<FittedPolynomial<2>> FitPolynomial(std::span<const Vector3<float>> points,
                                                               const PowerList<2>& powers);
[[nodiscard]] std::optional<FittedPolynomial<2>> FitPolynomial(std::span<const Vector3<double>> points,
                                                               const PowerList<2>& powers);
[[nodiscard]] std::optional<FittedPolynomial<3>> FitPolynomial(std::span<const Vector4<float>> points,
                                                               const PowerList<3>& powers);
[[nodiscard]] std::optional<FittedPolynomial<3>> FitPolynomial(std::span<const Vector4<double>> points,
                                                               const PowerList<3>& powers);
} // namespace wm
