#include <Wildmere/Mathematics/Curves/ControlPoints.h>

#include "Curves/Checks.h"
#include <Wildmere/Core/Diagnostics/Error.h>

namespace wm
{
namespace
{
void CheckControlWeight(std::string_view caller, std::size_t index, double weight)
{
    if (!(weight > 0.0) || !std::isfinite(weight))
        throw Error("{}: weight {} must be positive and finite, not {}", caller, index, weight);
}
} // namespace

template <class Real, std::size_t Size>
ControlPoints<Real, Size>::ControlPoints(std::vector<Vector<Real, Size>> points) : mPoints(std::move(points))
{
    curves::CheckFinite("ControlPoints", "point", GetControlPoints());
}

template <class Real, std::size_t Size>
void ControlPoints<Real, Size>::SetControlPoint(std::size_t index, const Vector<Real, Size>& point)
{
    curves::CheckIndex("SetControlPoint", index, mPoints.size());
    curves::CheckFinite("SetControlPoint", "point", index, curves::IsFinite(point));
    mPoints[index] = point;
}

ControlWeights::ControlWeights(std::vector<double> weights, std::size_t pointCount) : mWeights(std::move(weights))
{
    curves::CheckCount("ControlWeights", "weights", mWeights.size(), pointCount);
    for (std::size_t i = 0; i < pointCount; ++i)
        CheckControlWeight("ControlWeights", i, mWeights[i]);
}

void ControlWeights::SetWeight(std::size_t index, double weight)
{
    curves::CheckIndex("SetWeight", index, mWeights.size());
    CheckControlWeight("SetWeight", index, weight);
    mWeights[index] = weight;
}

template class ControlPoints<float, 2>;
template class ControlPoints<float, 3>;
template class ControlPoints<double, 2>;
template class ControlPoints<double, 3>;
} // namespace wm
