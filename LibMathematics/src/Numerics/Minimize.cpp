#include <Wildmere/Mathematics/Numerics/Minimize.h>

#include "Numerics/Stopping.h"
#include "Numerics/Values.h"

#include <array>
#include <utility>

namespace wm
{
namespace numerics
{
namespace
{
template <class Place>
struct Probe
{
    Place place{};
    double value = gInfinity;
};

template <class Place>
Probe<Place> TakeProbe(const auto& function, Place place)
{
    const double value = function(place);
    return {std::move(place), std::isnan(value) ? gInfinity : value};
}

/// Brent's method: parabolas through the three best probes, and golden sections where those do badly.
class LineSearch
{
public:
    LineSearch(const Interval<double>& bracket, const Probe<double>& best)
        : mBracket(bracket), mProbes{best, best, best}
    {
    }

    Estimate<double> Run(const ScalarFunction& function, double tolerance, int maxIterations)
    {
        for (int iteration = 0;; ++iteration)
        {
            const double best = mProbes[0].place;
            const double least = std::max(0.5 * tolerance, 2.0 * gEpsilon * std::abs(best));
            const bool converged = std::max(best - mBracket.lower, mBracket.upper - best) <= 2.0 * least;
            if (converged || iteration >= maxIterations)
                return {best, converged && std::isfinite(mProbes[0].value)};
            Take(TakeProbe(function, best + ChooseStep(least)));
        }
    }

private:
    double ChooseStep(double least)
    {
        constexpr double goldenSection = 0.3819660112501051;
        const auto& [best, second, third] = mProbes;
        const double toSecond = second.place - best.place;
        const double toThird = third.place - best.place;
        const double r = toSecond * (third.value - best.value);
        const double q = toThird * (second.value - best.value);
        const double guess = 0.5 * (toSecond * r - toThird * q) / (r - q);
        const double longerSide = best.place - mBracket.lower < mBracket.upper - best.place
                                      ? mBracket.upper - best.place
                                      : mBracket.lower - best.place;
        const bool isGood = std::abs(guess) < 0.5 * std::abs(mEarlierStep) && std::abs(mEarlierStep) > least &&
                            best.place + guess > mBracket.lower && best.place + guess < mBracket.upper;
        mEarlierStep = isGood ? mStep : longerSide;
        mStep = isGood ? guess : goldenSection * longerSide;
        const double room = std::min(best.place + mStep - mBracket.lower, mBracket.upper - best.place - mStep);
        if (std::abs(mStep) < least || (isGood && room < 2.0 * least))
            mStep = std::copysign(least, longerSide);
        return mStep;
    }

    void Take(const Probe<double>& probe)
    {
        auto& [best, second, third] = mProbes;
        if (probe.value < best.value)
        {
            (probe.place < best.place ? mBracket.upper : mBracket.lower) = best.place;
            mProbes = {probe, best, second};
            return;
        }
        (probe.place < best.place ? mBracket.lower : mBracket.upper) = probe.place;
        if (probe.value <= second.value || second.place == best.place)
            third = std::exchange(second, probe);
        else if (probe.value <= third.value || third.place == best.place || third.place == second.place)
            third = probe;
    }

    Interval<double> mBracket;
    std::array<Probe<double>, 3> mProbes; ///< From the best.
    double mStep = 0.0;
    double mEarlierStep = 0.0;
};

/// Nelder and Mead's.
class SimplexSearch
{
public:
    SimplexSearch(const std::function<double(const GVector&)>& function, const GVector& start, const GVector& steps)
        : mFunction(&function), mCorners{TakeProbe(function, start)}
    {
        for (std::size_t axis = 0; axis < start.size(); ++axis)
        {
            GVector place = start;
            place[axis] += steps[axis];
            mCorners.push_back(TakeProbe(function, place));
        }
        Sort();
    }

    [[nodiscard]] const Probe<GVector>& GetBest() const noexcept { return mCorners.front(); }

    [[nodiscard]] bool IsWithin(const GVector& sizes) const noexcept
    {
        const GVector& best = GetBest().place;
        return std::ranges::all_of(mCorners, [&](const Probe<GVector>& corner) {
            for (std::size_t i = 0; i < sizes.size(); ++i)
            {
                if (!(std::abs(corner.place[i] - best[i]) <= std::abs(sizes[i]) + 4.0 * gEpsilon * std::abs(best[i])))
                    return false;
            }
            return true;
        });
    }

    void Step()
    {
        Probe<GVector>& worst = mCorners.back();
        GVector middle(worst.place.size());
        for (std::size_t i = 0; i < middle.size(); ++i)
            middle += mCorners[i].place * (1.0 / static_cast<double>(middle.size()));
        const auto beyond = [&](double share) {
            return TakeProbe(*mFunction, middle + share * (middle - worst.place));
        };

        const Probe<GVector> reflected = beyond(1.0);
        if (reflected.value < GetBest().value)
            worst = std::ranges::min(reflected, beyond(2.0), {}, &Probe<GVector>::value);
        else if (reflected.value < mCorners[middle.size() - 1].value)
            worst = reflected;
        else if (Probe<GVector> nearer = beyond(reflected.value < worst.value ? 0.5 : -0.5);
                 nearer.value < std::min(reflected.value, worst.value))
            worst = std::move(nearer);
        else
        {
            for (Probe<GVector>& corner : std::span(mCorners).subspan(1))
                corner = TakeProbe(*mFunction, 0.5 * (corner.place + GetBest().place));
        }
        Sort();
    }

private:
    /// By insertion, which keeps ties in their order.
    void Sort()
    {
        for (auto each = mCorners.begin(); each != mCorners.end(); ++each)
            std::rotate(std::ranges::upper_bound(mCorners.begin(), each, each->value, {}, &Probe<GVector>::value), each,
                        each + 1);
    }

    const std::function<double(const GVector&)>* mFunction;
    std::vector<Probe<GVector>> mCorners; ///< From the best.
};
} // namespace
} // namespace numerics

Estimate<double> Minimize(const ScalarFunction& function, const Interval<double>& range, int samples,
                          const Convergence& convergence)
{
    const numerics::Stopping stop = numerics::FillIn(convergence, {.tolerance = 1e-9});
    if (!std::isfinite(range.upper - range.lower))
        return {};
    const auto [lower, upper] = std::minmax(range.lower, range.upper);
    const int pieces = std::max(samples, 2) - 1;
    numerics::Probe<double> best{lower};
    for (int i = 0; i <= pieces; ++i)
    {
        const auto probe = numerics::TakeProbe(function, std::lerp(lower, upper, static_cast<double>(i) / pieces));
        best = probe.value < best.value ? probe : best;
    }
    const double spacing = (upper - lower) / pieces;
    return numerics::LineSearch({std::max(lower, best.place - spacing), std::min(upper, best.place + spacing)}, best)
        .Run(function, stop.tolerance * (upper - lower), stop.maxIterations);
}

Estimate<GVector> Minimize(const std::function<double(const GVector&)>& function, const GVector& start,
                           const GVector& steps, const Convergence& convergence)
{
    const numerics::Stopping stop = numerics::FillIn(convergence, {1e-9, 20000});
    numerics::CheckSizes("Minimize", start.size(), steps.size());
    const GVector tolerances = steps * stop.tolerance;
    numerics::SimplexSearch search(function, start, steps);
    // A simplex can collapse short of a minimum, so it counts only when a new one has found nothing better.
    double settled = numerics::gInfinity;
    for (int iteration = 0; iteration < stop.maxIterations; ++iteration)
    {
        const numerics::Probe<GVector> best = search.GetBest();
        if (!search.IsWithin(tolerances))
            search.Step();
        else if (!(best.value < std::exchange(settled, best.value)))
            return {best.place, std::isfinite(best.value)};
        else
            search = numerics::SimplexSearch(function, best.place, steps * 0.125);
    }
    return {numerics::AreFinite(search.GetBest().place) ? search.GetBest().place : start, false};
}
} // namespace wm
