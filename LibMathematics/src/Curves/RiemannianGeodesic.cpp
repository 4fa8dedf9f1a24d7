#include <Wildmere/Mathematics/Curves/Geodesic.h>

#include "Numerics/Stopping.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Mathematics/Numerics/Integrate.h>
#include <Wildmere/Mathematics/Numerics/LinearSystems.h>

#include <algorithm>
#include <numbers>

namespace wm::curves
{
namespace
{
using Polyline = std::vector<GVector>;

/// Simpson's rule, as shares of a segment and their weights. As it sees the ends, a segment cannot look short by
/// reaching far into where the metric is small.
constexpr std::array<std::pair<double, double>, 3> gSegmentRule{{{0.0, 1.0 / 6.0}, {0.5, 4.0 / 6.0}, {1.0, 1.0 / 6.0}}};

/// With so many segments of equal steps in the old one's index.
Polyline Resample(const Polyline& path, std::size_t segments)
{
    Polyline points;
    for (std::size_t i = 0; i < segments; ++i)
    {
        const std::size_t scaled = i * (path.size() - 1);
        const std::size_t first = scaled / segments;
        const double share = static_cast<double>(scaled % segments) / static_cast<double>(segments);
        points.push_back(path[first] + (path[first + 1] - path[first]) * share);
    }
    points.push_back(path.back());
    return points;
}

/// Minimises a polyline's energy, the sum of its segments' squared lengths, by Newton's method with damping. That makes
/// it both short and evenly spaced. The unknowns are the coordinates of the points between its ends.
class PathTightener
{
public:
    PathTightener(const RiemannianSpace& space, Polyline path)
        : mSpace(space), mSize(path.front().size()), mPath(std::move(path)), mEnergy(GetEnergy(mPath)), mUnits(mSize)
    {
        GMatrix sum(mSize, mSize);
        for (std::size_t i = 1; i < mPath.size(); ++i)
            sum = sum + GetMetric((mPath[i - 1] + mPath[i]) * 0.5);
        for (std::size_t axis = 0; axis < mSize; ++axis)
            mUnits[axis] = std::sqrt(mEnergy / sum(axis, axis));
    }

    [[nodiscard]] const Polyline& GetPath() const noexcept { return mPath; }

    [[nodiscard]] double Measure() const
    {
        double length = 0.0;
        for (std::size_t i = 1; i < mPath.size(); ++i)
        {
            const GVector step = mPath[i] - mPath[i - 1];
            const auto speed = [&](double t) {
                return std::sqrt(std::max(Dot(step, GetMetric(mPath[i - 1] + step * t) * step), 0.0));
            };
            length += IntegrateByGauss(speed, {0.0, 1.0}, 3);
        }
        return length;
    }

    /// Returns whether it converged.
    bool Tighten(const numerics::Stopping& stop)
    {
        if (mEnergy == 0.0 || mPath.size() == 2)
            return std::isfinite(mEnergy);
        if (!std::ranges::all_of(mUnits, [](double unit) { return std::isfinite(unit); }))
            return false;
        Bow();
        double damping = 0.0;
        for (int iteration = 0; iteration < stop.maxIterations; ++iteration)
        {
            Linearize();
            const Progress progress = Descend(damping);
            if (progress.promise <= stop.tolerance)
                return true;
            if (!progress.moved) // at a kink of the metric, no step keeps its promise
                return progress.promise <= std::sqrt(stop.tolerance);
        }
        return false;
    }

private:
    struct Progress
    {
        double promise =
            std::numeric_limits<double>::infinity(); ///< The share of the energy that a bold step would take.
        bool moved = false;
    };

    [[nodiscard]] GMatrix GetMetric(GVector point) const
    {
        for (std::size_t axis = 0; axis < mSpace.domain.size(); ++axis)
            point[axis] = mSpace.domain[axis].Confine(point[axis]);
        GMatrix metric = mSpace.metric(point);
        if (metric.GetRowCount() != mSize || metric.GetColumnCount() != mSize)
            throw Error("FindGeodesic: the metric is {} by {}, for {} coordinates", metric.GetRowCount(),
                        metric.GetColumnCount(), mSize);
        return metric;
    }

    [[nodiscard]] double GetEnergy(const Polyline& path) const
    {
        double energy = 0.0;
        for (std::size_t i = 1; i < path.size(); ++i)
        {
            const GVector step = path[i] - path[i - 1];
            for (const auto& [share, weight] : gSegmentRule)
                energy += weight * Dot(step, GetMetric(path[i - 1] + step * share) * step);
        }
        return energy;
    }

    [[nodiscard]] bool HasLimits(std::size_t axis) const
    {
        return !mSpace.domain.empty() && !mSpace.domain[axis].periodic;
    }

    [[nodiscard]] Polyline Displace(const GVector& moves) const
    {
        Polyline path = mPath;
        for (std::size_t i = 0; i < moves.size(); ++i)
        {
            double& coordinate = path[1 + i / mSize][i % mSize];
            coordinate += moves[i];
            if (HasLimits(i % mSize))
                coordinate = mSpace.domain[i % mSize].Confine(coordinate);
        }
        return path;
    }

    /// A little, and in no special direction: a path straight over a hill is in balance, and would stay there.
    void Bow()
    {
        GVector moves((mPath.size() - 2) * mSize);
        for (std::size_t i = 0; i < moves.size(); ++i)
        {
            const std::size_t point = 1 + i / mSize;
            const double along = static_cast<double>(point) / static_cast<double>(mPath.size() - 1);
            moves[i] = 0.1 * mUnits[i % mSize] * std::sin(std::numbers::pi * along) *
                       std::cos(static_cast<double>(1 + i % mSize));
        }
        mPath = Displace(moves);
        mEnergy = GetEnergy(mPath);
    }

    /// The metric's derivatives at a point, by central differences.
    struct MetricJet
    {
        GMatrix value;
        std::vector<GMatrix> slopes{};
        std::vector<GMatrix> bends{}; ///< By pairs of axes.
    };

    [[nodiscard]] MetricJet Differentiate(const GVector& point) const
    {
        const GVector steps = mUnits * 1e-2;
        const auto sample = [&](std::size_t a, double aSteps, std::size_t b, double bSteps) {
            GVector moved = point;
            moved[a] += aSteps * steps[a];
            moved[b] += bSteps * steps[b];
            return GetMetric(std::move(moved));
        };
        MetricJet jet{.value = GetMetric(point), .bends = std::vector<GMatrix>(mSize * mSize)};
        std::vector<GMatrix> rises; // the second differences along each axis
        for (std::size_t a = 0; a < mSize; ++a)
        {
            const GMatrix ahead = sample(a, 1.0, a, 0.0);
            const GMatrix behind = sample(a, -1.0, a, 0.0);
            jet.slopes.push_back((ahead - behind) * (0.5 / steps[a]));
            rises.push_back(ahead + behind - jet.value * 2.0);
            jet.bends[a * mSize + a] = rises[a] * (1.0 / (steps[a] * steps[a]));
            for (std::size_t b = 0; b < a; ++b)
            {
                const GMatrix diagonal = sample(a, 1.0, b, 1.0) + sample(a, -1.0, b, -1.0) - jet.value * 2.0;
                jet.bends[a * mSize + b] = jet.bends[b * mSize + a] =
                    (diagonal - rises[a] - rises[b]) * (0.5 / (steps[a] * steps[b]));
            }
        }
        return jet;
    }

    /// Adds the derivatives of one term of the energy of the segment that begins at the point `first`.
    void AddTerm(std::size_t first, double share, double weight)
    {
        const GVector step = mPath[first + 1] - mPath[first];
        const MetricJet metric = Differentiate(mPath[first] + step * share);
        const GVector pull = metric.value * step;
        std::vector<GVector> pullSlopes(mSize);
        for (std::size_t axis = 0; axis < mSize; ++axis)
            pullSlopes[axis] = metric.slopes[axis] * step;

        // Over the coordinates of its two ends, but for those of the path's ends.
        const std::size_t begin = std::max(first, std::size_t{1}) * mSize;
        const std::size_t end = std::min(first + 2, mPath.size() - 1) * mSize;
        const auto getSign = [&](std::size_t coordinate) { return coordinate / mSize == first ? -1.0 : 1.0; };
        const auto getSway = [&](std::size_t coordinate) { return coordinate / mSize == first ? 1.0 - share : share; };
        for (std::size_t row = begin; row < end; ++row)
        {
            const std::size_t a = row % mSize;
            mGradient[row - mSize] += weight * (2.0 * getSign(row) * pull[a] + getSway(row) * Dot(step, pullSlopes[a]));
            for (std::size_t column = begin; column < end; ++column)
            {
                const std::size_t b = column % mSize;
                const double value = 2.0 * getSign(row) * getSign(column) * metric.value(a, b) +
                                     2.0 * getSign(row) * getSway(column) * pullSlopes[b][a] +
                                     2.0 * getSway(row) * getSign(column) * pullSlopes[a][b] +
                                     getSway(row) * getSway(column) * Dot(step, metric.bends[a * mSize + b] * step);
                mHessian.entries.push_back({row - mSize, column - mSize, weight * value});
            }
        }
    }

    void Linearize()
    {
        const std::size_t unknowns = (mPath.size() - 2) * mSize;
        mGradient = GVector(unknowns);
        mHessian = {unknowns};
        for (std::size_t first = 0; first + 1 < mPath.size(); ++first)
        {
            for (const auto& [share, weight] : gSegmentRule)
                AddTerm(first, share, weight);
        }

        // What is pressed against the domain's edge stays there.
        std::vector<bool> pinned(unknowns);
        for (std::size_t i = 0; i < unknowns; ++i)
        {
            if (!HasLimits(i % mSize))
                continue;
            const ParameterRange& range = mSpace.domain[i % mSize];
            pinned[i] = mPath[1 + i / mSize][i % mSize] == (mGradient[i] > 0.0 ? range.lower : range.upper);
            if (pinned[i])
                mGradient[i] = 0.0;
        }
        std::erase_if(mHessian.entries, [&](const auto& entry) { return pinned[entry.row] || pinned[entry.column]; });
    }

    /// Raises the damping until a step lowers the energy, and leaves it lower for the next.
    Progress Descend(double& damping)
    {
        constexpr double least = 1e-9; // keeps the system regular where a coordinate is pinned or free to drift
        constexpr double bold = 1e-2;
        const double meanEnergy = mEnergy / static_cast<double>(mPath.size() - 1);
        Progress progress;
        // NOLINTNEXTLINE(bugprone-float-loop-counter): the number of rounds does not matter
        for (damping = std::max(damping, least); damping < 1e6; damping *= 4.0)
        {
            SparseMatrix damped = mHessian;
            for (std::size_t i = 0; i < damped.size; ++i)
                damped.entries.push_back({i, i, damping * meanEnergy / (mUnits[i % mSize] * mUnits[i % mSize])});
            const std::optional<GVector> moves = SolvePositiveDefinite(damped, -mGradient);
            if (!moves)
                continue;
            // Damping shrinks a promise, by at most about this much.
            progress.promise =
                std::min(progress.promise, -0.5 * Dot(mGradient, *moves) / mEnergy * (1.0 + damping / bold));
            Polyline path = Displace(*moves);
            if (const double energy = GetEnergy(path); energy < mEnergy && energy > 0.0)
            {
                mPath = std::move(path);
                mEnergy = energy;
                progress.moved = true;
                damping /= 16.0;
                break;
            }
        }
        return progress;
    }

    const RiemannianSpace& mSpace;
    std::size_t mSize; ///< The coordinates of a point.
    Polyline mPath;
    double mEnergy;
    GVector mUnits; ///< The change in each coordinate that is about a segment long.
    GVector mGradient;
    SparseMatrix mHessian;
};

/// In the domain, but for a whole number of periods that brings the second nearest to the first.
Polyline PlaceEnds(std::span<const ParameterRange> domain, GVector from, GVector to)
{
    for (std::size_t axis = 0; axis < domain.size(); ++axis)
    {
        const ParameterRange& range = domain[axis];
        from[axis] = range.Confine(from[axis]);
        to[axis] = range.Confine(to[axis]);
        if (range.periodic && std::abs(to[axis] - from[axis]) > 0.5 * range.GetWidth())
            to[axis] -= std::copysign(range.GetWidth(), to[axis] - from[axis]);
    }
    return {std::move(from), std::move(to)};
}
} // namespace
} // namespace wm::curves

namespace wm
{
Estimate<Geodesic<GVector>> FindGeodesic(const RiemannianSpace& space, const GVector& from, const GVector& to,
                                         const GeodesicOptions& options)
{
    if (to.size() != from.size() || (!space.domain.empty() && space.domain.size() != from.size()))
        throw Error("FindGeodesic: the ends have {} and {} coordinates, and the domain {}", from.size(), to.size(),
                    space.domain.size());
    if (!space.metric || options.segments == 0)
        throw Error("FindGeodesic: it needs a metric, and one segment or more");
    if (!std::isfinite(Length(to - from)))
        return {};

    // From coarse to fine, as a coarse path moves far for little work.
    Estimate<Geodesic<GVector>> found{{curves::PlaceEnds(space.domain, from, to)}};
    for (std::size_t segments = 0; segments < options.segments;)
    {
        segments = std::min(std::max(4 * segments, std::size_t{16}), options.segments);
        curves::PathTightener tightener(space, curves::Resample(found.value.points, segments));
        found.converged = tightener.Tighten(numerics::FillIn(options.convergence, {.tolerance = 1e-10}));
        found.value = {tightener.GetPath(), tightener.Measure()};
    }
    return std::isfinite(found.value.length) ? found : Estimate<Geodesic<GVector>>{};
}
} // namespace wm
