#pragma once

#include <Wildmere/Mathematics/Curves/BSplineCurve.h>
#include <Wildmere/Mathematics/Curves/BSplineRectangle.h>

namespace wm
{
// The fits are by least squares. They give nothing if the samples are not finite, or are too few or too bunched to
// settle every control point. Unless their parameters are given, samples are evenly spaced over the domain: from end to
// end, or round a periodic one with no repeat of the first.

[[nodiscard]] std::optional<BSplineCurve2<float>> FitBSplineCurve(std::span<const Vector2<float>> samples,
                                                                  const BSplineBasis& basis,
                                                                  std::span<const double> parameters = {});
[[nodiscard]] std::optional<BSplineCurve2<double>> FitBSplineCurve(std::span<const Vector2<double>> samples,
                                                                   const BSplineBasis& basis,
                                                                   std::span<const double> parameters = {});
[[nodiscard]] std::optional<BSplineCurve3<float>> FitBSplineCurve(std::span<const Vector3<float>> samples,
                                                                  const BSplineBasis& basis,
                                                                  std::span<const double> parameters = {});
[[nodiscard]] std::optional<BSplineCurve3<double>> FitBSplineCurve(std::span<const Vector3<double>> samples,
                                                                   const BSplineBasis& basis,
                                                                   std::span<const double> parameters = {});

/// The samples are a grid, in rows of `columns` that run along u.
[[nodiscard]] std::optional<BSplineRectangle<float>> FitBSplineRectangle(std::span<const Vector3<float>> samples,
                                                                         std::size_t columns, const BSplineBasis& u,
                                                                         const BSplineBasis& v);
[[nodiscard]] std::optional<BSplineRectangle<double>> FitBSplineRectangle(std::span<const Vector3<double>> samples,
                                                                          std::size_t columns, const BSplineBasis& u,
                                                                          const BSplineBasis& v);

/// A curve of the same degree and domain, with even knots and few control points, that is within `distance` of `curve`
/// at closely sampled parameters. Nothing if it finds none that has fewer points than `curve`.
template <class Real, std::size_t Size>
[[nodiscard]] std::optional<BasicBSplineCurve<Real, Size>> ReduceControlPoints(
    const BasicBSplineCurve<Real, Size>& curve, double distance);
} // namespace wm
