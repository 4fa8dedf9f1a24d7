#include <Wildmere/Mathematics/Curves/ArcLength.h>

#include <Wildmere/Mathematics/Numerics/Roots.h>

#include <algorithm>

namespace wm
{
ArcLength::ArcLength(std::function<double(double)> speed, const ParameterRange& domain, std::span<const double> breaks,
                     double tolerance)
    : mSpeed(std::move(speed)), mDomain(domain), mParameters{domain.lower}, mLengths{0.0}
{
    for (std::size_t i = 1; i < breaks.size(); ++i)
        AddPiece(breaks[i - 1], breaks[i], tolerance);
}

double ArcLength::GetLength(double t) const
{
    t = mDomain.Confine(t);
    const auto entry = static_cast<std::size_t>(std::ranges::upper_bound(mParameters, t) - mParameters.begin()) - 1;
    if (entry + 1 == mLengths.size())
        return GetTotal();
    return std::fmin(mLengths[entry] + Measure(mParameters[entry], t), mLengths[entry + 1]);
}

double ArcLength::GetParameter(double length) const
{
    length = ParameterRange{0.0, GetTotal(), mDomain.periodic}.Confine(length);
    if (length == 0.0 || length == GetTotal())
        return length == 0.0 ? mDomain.lower : mDomain.upper;

    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(mLengths, length) - mLengths.begin());
    const Interval<double> range{mParameters[next - 1], mParameters[next]};
    const auto excess = [&](double t) { return mLengths[next - 1] + Measure(range.lower, t) - length; };
    const auto root = FindRoot(ScalarFunction(std::cref(excess)), range);
    return root ? root->value : range.upper;
}

std::vector<double> ArcLength::Divide(std::size_t parts) const
{
    std::vector<double> parameters{mDomain.lower};
    for (std::size_t i = 1; i <= parts; ++i)
    {
        const double share = static_cast<double>(i) / static_cast<double>(parts);
        parameters.push_back(GetTotal() > 0.0 ? GetParameter(GetTotal() * share) : mDomain.GetParameter(share));
    }
    return parameters;
}

void ArcLength::AddPiece(double from, double to, double tolerance)
{
    constexpr int firstParts = 7; // a prime, which few curves' symmetries share
    constexpr int mostHalvings = 1 << 14;

    std::vector<double> ends; // of the parts that are left, with the next one last
    double roughLength = 0.0;
    for (int i = firstParts; i > 0; --i)
    {
        ends.push_back(std::lerp(from, to, static_cast<double>(i) / firstParts));
        roughLength +=
            std::fmax(Measure(std::lerp(from, to, static_cast<double>(i - 1) / firstParts), ends.back()), 0.0);
    }
    for (int halvings = 0; !ends.empty();)
    {
        const double start = mParameters.back();
        const double middle = 0.5 * (start + ends.back());
        const double length = Measure(start, ends.back());
        const double error = std::abs(Measure(start, middle) + Measure(middle, ends.back()) - length);
        if (error > tolerance * roughLength && ++halvings <= mostHalvings)
        {
            ends.push_back(middle);
            continue;
        }
        mConverged = mConverged && error <= tolerance * roughLength;
        mParameters.push_back(ends.back());
        mLengths.push_back(GetTotal() + (std::isfinite(length) ? length : 0.0));
        ends.pop_back();
    }
}

double ArcLength::Measure(double from, double to) const
{
    // Lobatto's rule of five points. Unlike Gauss's it sees the ends, and so a cusp that is close to one. The last
    // point is just inside, as a piece with another speed may begin there.
    const double middle = 0.5 * (from + to);
    const double reach = 0.5 * (to - from) * std::sqrt(3.0 / 7.0);
    const double ends = mSpeed(from) + mSpeed(std::nextafter(to, from));
    const double between = mSpeed(middle - reach) + mSpeed(middle + reach);
    return (to - from) * (9.0 * ends + 49.0 * between + 64.0 * mSpeed(middle)) / 180.0;
}
} // namespace wm
