#include <Wildmere/Mathematics/Curves/BSplineBasis.h>

#include "Curves/BasisTerms.h"
#include "Curves/Checks.h"
#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>

namespace wm
{
namespace
{
/// `extra` is how many more knots than control points were given.
void CheckBasisCount(std::size_t count, std::size_t extra, std::size_t degree)
{
    count -= std::min(count, extra);
    if (count <= degree)
        throw Error("BSplineBasis: {} control points are too few for degree {}", count, degree);
}

void CheckKnots(std::span<const double> knots)
{
    for (std::size_t i = 0; i < knots.size(); ++i)
    {
        curves::CheckFinite("BSplineBasis", "knot", i, std::isfinite(knots[i]));
        if (i > 0 && knots[i] < knots[i - 1])
            throw Error("BSplineBasis: knot {} is less than the one before it", i);
    }
}

/// From 0 to 1, with `repeats` more at each end.
std::vector<double> SpaceKnots(std::size_t pieces, std::size_t repeats)
{
    std::vector<double> knots(repeats, 0.0);
    for (std::size_t i = 0; i <= pieces + repeats; ++i)
        knots.push_back(std::min(static_cast<double>(i) / static_cast<double>(pieces), 1.0));
    return knots;
}
} // namespace

BSplineBasis::BSplineBasis(std::vector<double> knots, std::size_t degree)
    : mKnots(std::move(knots)), mDegree(degree), mDomain{mKnots[degree], mKnots[mKnots.size() - 1 - degree]}
{
    if (!(mDomain.lower < mDomain.upper))
        throw Error("BSplineBasis: the knots leave no domain but {}", mDomain.lower);
}

BSplineBasis BSplineBasis::Open(std::size_t count, std::size_t degree)
{
    CheckBasisCount(count, 0, degree);
    return {SpaceKnots(count - degree, degree), degree};
}

BSplineBasis BSplineBasis::Periodic(std::size_t count, std::size_t degree)
{
    CheckBasisCount(count, 0, degree);
    return FromPeriodicKnots(SpaceKnots(count, 0), degree);
}

BSplineBasis BSplineBasis::FromKnots(std::vector<double> knots, std::size_t degree)
{
    CheckBasisCount(knots.size(), degree + 1, degree);
    CheckKnots(knots);
    return {std::move(knots), degree};
}

BSplineBasis BSplineBasis::FromPeriodicKnots(const std::vector<double>& knots, std::size_t degree)
{
    CheckBasisCount(knots.size(), 1, degree);
    CheckKnots(knots);
    std::vector<double> extended;
    for (std::size_t i = degree; i > 0; --i)
        extended.push_back(knots.front() - (knots.back() - knots[knots.size() - 1 - i]));
    extended.insert(extended.end(), knots.begin(), knots.end());
    for (std::size_t i = 1; i <= degree; ++i)
        extended.push_back(knots.back() + (knots[i] - knots.front()));
    BSplineBasis basis(std::move(extended), degree);
    basis.mDomain.periodic = true;
    return basis;
}

double BSplineBasis::GetValue(std::size_t index, double t) const
{
    curves::CheckIndex("BSplineBasis::GetValue", index, GetCount());
    for (const auto& term : curves::BasisTerms(*this, t, 0))
    {
        if (term.index == index)
            return term.values[0];
    }
    return 0.0;
}

curves::BasisTerms::BasisTerms(const BSplineBasis& basis, double t, std::size_t order)
    : mMany(basis.GetDegree() < mFew.size() ? 0 : basis.GetDegree() + 1),
      mTerms(mMany.empty() ? mFew.data() : mMany.data(), basis.GetDegree() + 1)
{
    t = basis.GetDomain().Confine(t);
    const std::span<const double> knots = basis.GetKnots();
    const auto found =
        t < basis.GetDomain().upper ? std::ranges::upper_bound(knots, t) : std::ranges::lower_bound(knots, t);
    const auto next = static_cast<std::size_t>(found - knots.begin()); // the knot that ends the piece

    // Cox and de Boor's recurrence: each function splits into a rising share and a falling one, of the next degree.
    mTerms[0].values = {1.0};
    for (std::size_t degree = 1; degree < mTerms.size(); ++degree)
    {
        mTerms[degree].values = {};
        for (std::size_t i = degree; i-- > 0;)
        {
            const double start = knots[next + i - degree];
            const double width = knots[next + i] - start;
            const double share = (t - start) / width;
            std::array<double, 4>& values = mTerms[i].values;
            for (std::size_t k = order + 1; k-- > 0;)
            {
                const double rising =
                    share * values[k] + (k > 0 ? static_cast<double>(k) * values[k - 1] / width : 0.0);
                mTerms[i + 1].values[k] += rising;
                values[k] -= rising;
            }
        }
    }
    for (std::size_t i = 0; i < mTerms.size(); ++i)
        mTerms[i].index = (next - mTerms.size() + i) % basis.GetCount();
}
} // namespace wm
