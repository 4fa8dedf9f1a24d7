#include <Wildmere/Mathematics/Interpolation/GridInterpolator.h>

#include "Fields.h"

#include <algorithm>
#include <limits>

namespace wm::test
{
namespace
{
using Axes = std::array<GridAxis, 3>;
using Line = GridInterpolator<double, 1>;
using Volume = GridInterpolator<double, 3>;

struct Method
{
    GridOptions options;
    int exactDegree; ///< Of the polynomials that it reproduces on a uniform grid.
    int smoothness;  ///< Its continuous derivatives.
};

const std::vector<Method> gMethods{{{GridMethod::Linear}, 1, 0},
                                   {{GridMethod::Cubic}, 2, 1},
                                   {{GridMethod::Akima}, 2, 1},
                                   {{GridMethod::BSpline, 1}, 1, 0},
                                   {{GridMethod::BSpline, 2}, 2, 1},
                                   {{GridMethod::BSpline, 3}, 3, 2},
                                   {{GridMethod::BSpline, 4}, 4, 3},
                                   {{GridMethod::BSpline, 5}, 5, 4},
                                   {{GridMethod::SmoothingBSpline, 2}, 1, 1},
                                   {{GridMethod::SmoothingBSpline, 5}, 1, 4}};

std::string Describe(const Method& method)
{
    return Format("method {}, degree {}", method.options.method, method.options.degree);
}

/// Over 0 to `scale`; unevenly, if the method allows that and `jitter` is not 0.
Axes RollAxes(Dice& dice, const Method& method, double scale, double jitter)
{
    const auto roll = [&](std::size_t count) {
        const double spacing = scale / static_cast<double>(count - 1);
        if (jitter == 0.0 || method.options.method >= GridMethod::BSpline)
            return GridAxis::Uniform(count, 0.0, spacing);
        std::vector<double> positions(count, scale);
        for (std::size_t i = 0; i + 1 < count; ++i)
            positions[i] = spacing * (static_cast<double>(i) + (i == 0 ? 0.0 : dice.Between(-jitter, jitter)));
        return GridAxis::FromPositions(positions);
    };
    return {roll(7), roll(6), roll(8)};
}

std::vector<Point3> ListNodes(const Axes& axes)
{
    std::vector<Point3> nodes;
    for (const double z : axes[2].GetPositions())
    {
        for (const double y : axes[1].GetPositions())
        {
            for (const double x : axes[0].GetPositions())
                nodes.push_back({x, y, z});
        }
    }
    return nodes;
}

std::vector<double> Sample(const Axes& axes, const std::function<double(const Point3&)>& function)
{
    return Map(ListNodes(axes), function);
}

Point3 RollInside(Dice& dice)
{
    return dice.Point<3>(0.499) + Point3{0.5, 0.5, 0.5};
}

TEST(GridInterpolation, PassesThroughItsSamplesOrStaysInTheirRange)
{
    Dice dice;
    for (const Method& method : gMethods)
    {
        SCOPED_TRACE(Describe(method));
        const Axes axes = RollAxes(dice, method, 1.0, 0.3);
        const auto samples = Sample(axes, [&](const Point3&) { return dice.Below(2) == 0 ? -1.0 : 1.0; });
        const Volume volume(axes, samples, method.options);
        const GridInterpolator<float, 3> narrow(axes, Cast<float>(samples), method.options);
        const auto nodes = ListNodes(axes);
        for (std::size_t i = 0; i < nodes.size(); ++i)
        {
            const Point3 point = RollInside(dice);
            if (method.options.method != GridMethod::SmoothingBSpline)
            {
                ASSERT_NEAR(volume.Evaluate(nodes[i]), samples[i], 1e-10);
            }
            if (method.exactDegree == 1)
            {
                ASSERT_LE(std::abs(volume.Evaluate(point)), 1 + 1e-14);
            }
            ASSERT_NEAR(narrow.Evaluate(Cast<float>(point)), volume.Evaluate(point), 1e-4);
        }
    }
}

TEST(GridInterpolation, ReproducesPolynomialsAtAnyScaleAndExtendsThem)
{
    Dice dice;
    for (Method method : gMethods)
    {
        SCOPED_TRACE(Describe(method));
        method.options.outside = GridOutside::Extend;
        const double scale = dice.Placement<3>().scale;
        const Point3 slope = dice.Direction<3>();
        const double n = method.exactDegree;
        const auto base = [&](const Point3& p) { return 3 + Dot(slope, p); };
        const Axes axes = RollAxes(dice, method, scale, method.options.method == GridMethod::Akima ? 0.0 : 0.3);
        const auto exact = [&](const Point3& p) { return std::pow(base(p), n) + p.x * p.y * p.z; };
        const Volume volume(axes, Sample(axes, [&](const Point3& p) { return exact(p / scale); }), method.options);
        for (int trial = 0; trial < 30; ++trial)
        {
            const Point3 p = RollInside(dice) * 1.2 - Point3{0.1, 0.1, 0.1};
            const auto found = volume.Differentiate(p * scale);
            const double slack = 1e-9 * exact(p);
            EXPECT_NEAR(found.value, exact(p), slack);
            EXPECT_TRUE(IsWithin(found.gradient * scale,
                                 slope * (n * std::pow(base(p), n - 1)) + Point3{p.y * p.z, p.x * p.z, p.x * p.y},
                                 slack));
            EXPECT_TRUE(IsWithin(found.hessian.columns[1] * scale * scale,
                                 slope * (slope.y * n * (n - 1) * std::pow(base(p), n - 2)) + Point3{p.z, 0, p.x},
                                 100 * slack));
        }
    }
}

TEST(GridInterpolation, HasTheDerivativesOfItsValuesAndIsSmoothAcrossCells)
{
    Dice dice;
    for (const Method& method : gMethods)
    {
        SCOPED_TRACE(Describe(method));
        const Axes axes = RollAxes(dice, method, 1.0, 0.3);
        const Volume volume(axes, Sample(axes, [&](const Point3&) { return dice.Between(-1, 1); }), method.options);
        for (std::size_t trial = 0; trial < 60; ++trial)
        {
            const std::size_t axis = trial % 3;
            Point3 p = RollInside(dice);
            Point3 step;
            step[axis] = 1e-6;
            const auto here = volume.Differentiate(p);
            EXPECT_NEAR(here.gradient[axis], (volume.Evaluate(p + step) - volume.Evaluate(p - step)) / 2e-6, 1e-6);
            EXPECT_TRUE(IsWithin(
                here.hessian.columns[axis],
                (volume.Differentiate(p + step).gradient - volume.Differentiate(p - step).gradient) / 2e-6, 1e-4));

            // Knots are at the samples, or halfway between them.
            const auto x = axes[axis].GetPositions().subspan(1 + dice.Below(4));
            p[axis] = trial % 2 == 0 ? x[0] : (x[0] + x[1]) / 2;
            const auto before = volume.Differentiate(p - step * 1e-6);
            const auto after = volume.Differentiate(p + step * 1e-6);
            EXPECT_NEAR(before.value, after.value, 1e-8);
            EXPECT_TRUE(method.smoothness < 1 || IsWithin(before.gradient, after.gradient, 1e-7));
            EXPECT_TRUE(method.smoothness < 2 ||
                        IsWithin(before.hessian.columns[axis], after.hessian.columns[axis], 1e-6));
        }
    }
}

TEST(GridInterpolation, ConvergesAtItsOrder)
{
    for (const Method& method : gMethods)
    {
        std::array<double, 2> errors{};
        for (std::size_t level = 0; level < 2; ++level)
        {
            const GridAxis axis = GridAxis::Uniform(1 + (32U << level), 0.0, 1.0 / (32U << level));
            std::vector<double> samples;
            for (const double x : axis.GetPositions())
                samples.push_back(std::exp(2 * x));
            const Line line({axis}, samples, method.options);
            for (int i = 0; i <= 1000; ++i)
                errors[level] = std::max(errors[level], std::abs(line.Evaluate(i / 1000.0) - std::exp(i / 500.0)));
        }
        EXPECT_NEAR(std::log2(errors[0] / errors[1]), method.exactDegree + 1, 0.25) << Describe(method);
    }
}

TEST(GridInterpolation, MatchesClosedForms)
{
    const std::array<GridAxis, 1> axis{GridAxis::Uniform(7, -3.0)};
    const std::vector<double> spike{0, 0, 0, 1, 0, 0, 0};
    EXPECT_DOUBLE_EQ(Line(axis, spike).Evaluate(0.5), 9.0 / 16);
    EXPECT_DOUBLE_EQ(Line(axis, spike).Evaluate(1.5), -1.0 / 16);
    EXPECT_DOUBLE_EQ(Line(axis, spike, {GridMethod::SmoothingBSpline}).Evaluate(0.0), 2.0 / 3);
    EXPECT_DOUBLE_EQ(Line(axis, spike, {GridMethod::SmoothingBSpline}).Evaluate(-1.5), 1.0 / 48);
    EXPECT_EQ(Line(axis, spike, {GridMethod::BSpline, 0}).Evaluate(0.49), 1.0);
    EXPECT_EQ(Line(axis, spike, {GridMethod::BSpline, 0}).Evaluate(0.51), 0.0);

    // The cells' slopes are 1, 2, 5 and 3, and go on as 0 and -1 before, and 1 and -1 after.
    const std::vector<double> positions{0, 1, 3, 4, 7};
    const Line akima({GridAxis::FromPositions(positions)}, std::vector<double>{0, 1, 5, 10, 19}, {GridMethod::Akima});
    const std::array slopes{0.5, (3 * 1 + 1 * 2) / 4.0, (2 * 2 + 1 * 5) / 3.0, (2 * 5 + 3 * 3) / 5.0, 2.0};
    for (std::size_t i = 0; i < 5; ++i)
        EXPECT_NEAR(akima.Differentiate(positions[i]).gradient, slopes[i], 1e-14);
}

TEST(GridInterpolation, AkimaDoesNotRingAtAStep)
{
    const Axes axes{GridAxis::Uniform(4), GridAxis::Uniform(8), GridAxis::Uniform(3)};
    const auto samples = Sample(axes, [](const Point3& p) { return p.y > 3.5 ? 1.0 : 0.0; });
    EXPECT_LT(Volume(axes, samples).Evaluate({1.5, 2.7, 0.5}), -0.05);
    for (const double y : {0.3, 1.5, 2.7, 4.2, 6.9})
        EXPECT_NEAR(Volume(axes, samples, {GridMethod::Akima}).Evaluate({1.5, y, 0.5}), y > 3.5 ? 1 : 0, 1e-15);
}

TEST(GridInterpolation, LowersItsDegreeOnShortAxesAndClampsOutside)
{
    const Axes axes{GridAxis::Uniform(2), GridAxis::Uniform(1, 5.0), GridAxis::Uniform(3)};
    const auto samples = Sample(axes, [](const Point3& p) { return (1 + p.x) * (2 + p.z); });
    for (const Method& method : gMethods)
    {
        SCOPED_TRACE(Describe(method));
        const Volume volume(axes, samples, method.options);
        EXPECT_NEAR(volume.Evaluate({0.25, 5.0, 1.5}), 1.25 * 3.5, 1e-14);
        const auto beyond = volume.Differentiate({0.25, -7.0, std::numeric_limits<double>::infinity()});
        EXPECT_NEAR(beyond.value, 5.0, 1e-14);
        EXPECT_TRUE(IsWithin(beyond.gradient, {4, 0, 0}, 1e-14));
        EXPECT_TRUE(IsWithin(beyond.hessian.columns[0], {}, 1e-13));
        EXPECT_TRUE(std::isnan(volume.Evaluate({0.0, std::nan(""), 0.0})));
    }
}

TEST(GridInterpolation, KeepsItsSlopeAtABorderThatIsRounded)
{
    for (std::vector<float> ramp{0, 1}; ramp.size() < 40; ramp.push_back(ramp.back() + 1))
    {
        const GridInterpolator<float, 1> line({GridAxis::Uniform(ramp.size(), -0.3, 0.1)}, ramp);
        const float end = ramp.back() * 0.1f - 0.3f;
        EXPECT_NEAR(line.Differentiate(-0.3f).gradient, 10, 1e-5);
        EXPECT_NEAR(line.Differentiate(end).gradient, 10, 1e-5);
        EXPECT_EQ(line.Differentiate(end + 1e-5f).gradient, 0);
    }
}

TEST(GridInterpolation, ServesOtherDimensions)
{
    const GridAxis three = GridAxis::Uniform(3);
    std::vector<float> samples(243); // x y² + z w + v
    for (std::size_t i = 0; i < samples.size(); ++i)
    {
        const std::size_t value = i % 3 * (i / 3 % 3) * (i / 3 % 3) + i / 9 % 3 * (i / 27 % 3) + i / 81;
        samples[i] = static_cast<float>(value);
    }
    for (const GridMethod method : {GridMethod::Cubic, GridMethod::Akima, GridMethod::BSpline})
    {
        const GridInterpolator<float, 2> two({three, three}, std::span(samples).first(9), {method});
        const GridInterpolator<float, 4> four({three, three, three, three}, std::span(samples).first(81), {method});
        const GridInterpolator<float, 5> five({three, three, three, three, three}, samples, {method});
        EXPECT_FLOAT_EQ(two.Differentiate({0.5f, 1.5f}).hessian(0, 1), 3.0f);
        EXPECT_FLOAT_EQ(four.Differentiate({0.5f, 1.5f, 0.25f, 2.0f}).gradient.w, 0.25f);
        const auto found = five.Differentiate({0.5f, 1.5f, 0.25f, 2.0f, 0.5f});
        EXPECT_FLOAT_EQ(found.value, 2.125f);
        EXPECT_FLOAT_EQ(found.gradient[4], 1.0f);
        EXPECT_FLOAT_EQ(found.hessian[2][3], 1.0f);
    }

    std::vector<double> powers(30);
    for (std::size_t i = 0; i < powers.size(); ++i)
        powers[i] = std::pow(static_cast<double>(i) / 29, 9);
    EXPECT_NEAR(Line({GridAxis::Uniform(30, 0.0, 1.0 / 29)}, powers, {GridMethod::BSpline, 9}).Evaluate(0.99),
                std::pow(0.99, 9), 1e-11);
}

TEST(GridInterpolation, RefusesInconsistentData)
{
    const std::vector<double> two{1, 2};
    const GridAxis even = GridAxis::Uniform(2);
    EXPECT_TRUE(ThrowsError([] { (void)GridAxis::Uniform(0); }, {"GridAxis", "no positions"}));
    EXPECT_TRUE(ThrowsError([] { (void)GridAxis::Uniform(2, 0.0, 0.0); }, {"position 1", "above"}));
    EXPECT_TRUE(ThrowsError([] { (void)GridAxis::FromPositions({0, std::nan("")}); }, {"position 1", "not finite"}));
    EXPECT_TRUE(ThrowsError([&] { Line({GridAxis::Uniform(3)}, two); }, {"2 samples", "grid of 3"}));
    EXPECT_TRUE(ThrowsError([&] { Line({even}, std::array{0.0, std::nan("")}); }, {"sample 1 is not finite"}));
    EXPECT_TRUE(ThrowsError([&] { Line({even}, two, {GridMethod::BSpline, 10}); }, {"degree is 10"}));
    EXPECT_TRUE(ThrowsError([&] { Line({GridAxis::FromPositions(two)}, two, {GridMethod::BSpline}); }, {"uniform"}));
}
} // namespace
} // namespace wm::test
