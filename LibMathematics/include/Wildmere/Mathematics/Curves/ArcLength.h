#pragma once

#include <Wildmere/Mathematics/Curves/Curve.h>

#include <functional>

namespace wm
{
/// Converts between a curve's parameter and the distance along it. It borrows the curve: make another after an edit.
class ArcLength
{
public:
    /// The tolerance is of each entry of its table, over the length of that piece of the curve.
    template <class Real, std::size_t Size>
    explicit ArcLength(const BasicCurve<Real, Size>& curve, double tolerance = 1e-11)
        : ArcLength([&curve](double t) { return Length(curve.Evaluate(t)[1]); }, curve.GetDomain(),
                    DividePieces(curve, 1), tolerance)
    {
    }
    template <class Real, std::size_t Size>
    explicit ArcLength(const BasicCurve<Real, Size>&& curve, double tolerance = 0.0) = delete;

    /// False if the curve is too rough for the tolerance, or has parts that are not finite, which count for nothing.
    [[nodiscard]] bool HasConverged() const noexcept { return mConverged; }
    [[nodiscard]] double GetTotal() const noexcept { return mLengths.back(); }

    // These two confine what they are given, as ParameterRange does.
    /// From the curve's start.
    [[nodiscard]] double GetLength(double t) const;
    [[nodiscard]] double GetParameter(double length) const;

    /// The parameters, from one end to the other, that divide the curve into `parts` of one length.
    [[nodiscard]] std::vector<double> Divide(std::size_t parts) const;

private:
    ArcLength(std::function<double(double)> speed, const ParameterRange& domain, std::span<const double> breaks,
              double tolerance);
    void AddPiece(double from, double to, double tolerance);
    [[nodiscard]] double Measure(double from, double to) const;

    std::function<double(double)> mSpeed;
    ParameterRange mDomain;
    std::vector<double> mParameters; ///< So close that one quadrature measures any part between two.
    std::vector<double> mLengths;    ///< Up to each of those.
    bool mConverged = true;
};
} // namespace wm
