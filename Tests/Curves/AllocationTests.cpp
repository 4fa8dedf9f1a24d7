#include "Support/CountAllocations.h"
#include <Wildmere/Mathematics/Curves/ArcLength.h>
#include <Wildmere/Mathematics/Curves/BSplineCurve.h>
#include <Wildmere/Mathematics/Curves/BSplineRectangle.h>
#include <Wildmere/Mathematics/Curves/BSplineVolume.h>
#include <Wildmere/Mathematics/Curves/CubicSplines.h>

#include <gtest/gtest.h>

namespace wm::test
{
namespace
{
TEST(Curves, EvaluationAllocatesNothing)
{
    const auto volume = BSplineVolume<float>::FromBox({{}, {1, 1, 1}}, {4, 2, 2});
    const std::vector points(volume.GetControlPoints().begin(), volume.GetControlPoints().end());
    const BezierCurve3<float> bezier(points);
    const TCBSpline3<float> spline(points);
    const BSplineRectangle<float> sheet(points, BSplineBasis::Open(4, 3), BSplineBasis::Periodic(4, 3));
    const ArcLength arc(spline);

    const std::size_t before = gAllocations;
    (void)bezier.GetFrenetFrame(0.3);
    (void)spline.GetTorsion(arc.GetParameter(1.0));
    (void)sheet.GetCurvature(0.3, 0.4);
    (void)volume.GetPosition(0.3, 0.4, 0.5);
    EXPECT_EQ(gAllocations, before);
}
} // namespace
} // namespace wm::test
