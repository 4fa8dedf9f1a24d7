#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <span>
#include <vector>

namespace wm
{
/// The points that shape a spline. In a rectangle or a volume, u runs fastest and then v. They are finite.
template <class Real, std::size_t Size>
class ControlPoints
{
public:
    virtual ~ControlPoints() = default;

    [[nodiscard]] std::span<const Vector<Real, Size>> GetControlPoints() const noexcept { return mPoints; }
    virtual void SetControlPoint(std::size_t index, const Vector<Real, Size>& point);

protected:
    explicit ControlPoints(std::vector<Vector<Real, Size>> points);
    ControlPoints(const ControlPoints&) = default;
    ControlPoints(ControlPoints&&) noexcept = default;
    ControlPoints& operator=(const ControlPoints&) = default;
    ControlPoints& operator=(ControlPoints&&) noexcept = default;

private:
    std::vector<Vector<Real, Size>> mPoints;
};

/// How strongly each control point of a rational spline pulls. They are positive and finite.
class ControlWeights
{
public:
    [[nodiscard]] std::span<const double> GetWeights() const noexcept { return mWeights; }
    void SetWeight(std::size_t index, double weight);

protected:
    ControlWeights(std::vector<double> weights, std::size_t pointCount);

private:
    std::vector<double> mWeights;
};
} // namespace wm
