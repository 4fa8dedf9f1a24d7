#include <Wildmere/Mathematics/Curves/NaturalSpline.h>

#include "Curves/PointRows.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Mathematics/Base/Cast.h>
#include <Wildmere/Mathematics/Numerics/LinearSystems.h>

namespace wm
{
namespace
{
std::vector<Vector2<double>> PutOnXAxis(const std::vector<double>& values)
{
    std::vector<Vector2<double>> points(values.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        points[i].x = values[i];
    return points;
}

std::optional<Vector2<double>> PutOnXAxis(std::optional<double> value)
{
    return value ? std::optional(Vector2<double>{*value, 0.0}) : std::nullopt;
}
} // namespace

template <class Real, std::size_t Size>
BasicNaturalSpline<Real, Size>::BasicNaturalSpline(std::vector<Vector<Real, Size>> points, SplineTiming timing,
                                                   const SplineClamps<Vector<Real, Size>>& clamps)
    : BasicCubicSpline<Real, Size>(std::move(points), std::move(timing)), mClamps(clamps)
{
    if (this->GetDomain().periodic && (clamps.start || clamps.end))
        throw Error("NaturalSpline: a closed one has no ends to clamp");
    SolveVelocities();
}

template <class Real, std::size_t Size>
void BasicNaturalSpline<Real, Size>::SetControlPoint(std::size_t index, const Vector<Real, Size>& point)
{
    BasicNaturalSpline edited = *this;
    edited.ControlPoints<Real, Size>::SetControlPoint(index, point);
    edited.SolveVelocities();
    *this = std::move(edited);
}

template <class Real, std::size_t Size>
Vector<double, Size> BasicNaturalSpline<Real, Size>::ChooseVelocity(std::size_t point, Passage /*passage*/) const
{
    return mVelocities[point];
}

template <class Real, std::size_t Size>
void BasicNaturalSpline<Real, Size>::SolveVelocities()
{
    // A point's equation says that the accelerations of the pieces beside it agree, or else gives its clamp.
    const std::size_t count = this->GetControlPoints().size();
    const auto findClamp = [&](std::size_t point) {
        return point == 0 ? mClamps.start : (point + 1 == count ? mClamps.end : std::nullopt);
    };
    SparseMatrix system{count};
    GMatrix sides(count, Size);
    for (std::size_t piece = 0; piece + 1 < this->GetBreaks().size(); ++piece)
    {
        const double stiffness = 1.0 / this->GetDuration(piece);
        const std::size_t next = (piece + 1) % count;
        for (const auto& [point, other] : {std::pair(piece, next), std::pair(next, piece)})
        {
            system.entries.push_back({point, point, 2.0 * stiffness});
            if (const auto clamp = findClamp(point))
            {
                curves::AddToRow(sides, point, Cast<double>(*clamp) * (2.0 * stiffness));
                continue;
            }
            curves::AddToRow(sides, point, this->GetChord(piece) * (3.0 * stiffness * stiffness));
            if (const auto clamp = findClamp(other))
                curves::AddToRow(sides, point, Cast<double>(*clamp) * -stiffness);
            else
                system.entries.push_back({point, other, stiffness});
        }
    }
    const std::optional<GMatrix> velocities = SolvePositiveDefinite(system, sides);
    if (!velocities)
        throw Error("NaturalSpline: its velocities are not finite");
    mVelocities = curves::ListRows<double, Size>(*velocities);
}

NaturalSpline1::NaturalSpline1(const std::vector<double>& values, SplineTiming timing,
                               const SplineClamps<double>& clamps)
    : mSpline(PutOnXAxis(values), std::move(timing), {PutOnXAxis(clamps.start), PutOnXAxis(clamps.end)})
{
}

std::array<double, 4> NaturalSpline1::Evaluate(double t) const
{
    const CurveJet<2> jet = mSpline.Evaluate(t);
    return {jet[0].x, jet[1].x, jet[2].x, jet[3].x};
}

template class BasicNaturalSpline<float, 2>;
template class BasicNaturalSpline<float, 3>;
template class BasicNaturalSpline<double, 2>;
template class BasicNaturalSpline<double, 3>;
} // namespace wm
