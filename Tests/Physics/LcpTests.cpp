#include "Solids.h"

#include "Support/TestSupport.h"
#include <Wildmere/Mathematics/Numerics/LinearSystems.h>
#include <Wildmere/Physics/RigidBodies/Lcp.h>

#include <algorithm>

namespace wm::test
{
namespace
{
/// Each row is held to the size of its own terms.
testing::AssertionResult IsComplementary(const GMatrix& m, const GVector& q, const LcpSolution& solution)
{
    if (solution.status != LcpStatus::Solved)
        return testing::AssertionFailure() << "its status is " << static_cast<int>(solution.status);
    const auto& [status, z, w] = solution;
    const GVector expected = m * z + q;
    for (std::size_t i = 0; i < q.size(); ++i)
    {
        double size = std::abs(q[i]) + 1e-4 * Length(q);
        for (std::size_t j = 0; j < q.size(); ++j)
            size += std::abs(m(i, j) * z[j]);
        if (!(z[i] >= 0 && w[i] >= 0 && z[i] * w[i] == 0 && std::abs(w[i] - expected[i]) <= 1e-9 * size))
            return testing::AssertionFailure() << "row " << i << ": " << z[i] << ", " << w[i] << ", " << expected[i];
    }
    return testing::AssertionSuccess();
}

/// With whole numbers, many pivots tie.
GMatrix PickMatrix(Dice& dice, std::size_t rows, std::size_t columns, bool isWhole)
{
    GMatrix m(rows, columns);
    for (double& value : m.GetValues())
        value = isWhole ? std::round(dice.Between(-1.5, 1.5)) : dice.Between(-1, 1);
    return m;
}

/// Tries each choice of the rows in which z may be other than 0.
bool HasBasicSolution(const GMatrix& m, const GVector& q)
{
    for (std::size_t choice = 0; choice < std::size_t{1} << q.size(); ++choice)
    {
        GMatrix basis = GMatrix::Identity(q.size());
        for (std::size_t i = 0; i < q.size(); ++i)
        {
            if ((choice >> i & 1U) != 0)
                basis.SetColumn(i, -m.GetColumn(i));
        }
        if (const auto values = Solve(basis, q); values && *std::ranges::min_element(*values) > -1e-9)
            return true;
    }
    return false;
}

TEST(Lcp, SolutionsAreComplementaryAtAnyRankAndScale)
{
    Dice dice;
    for (int trial = 0; trial < 600; ++trial)
    {
        const std::size_t size = 1 + dice.Below(trial % 50 < 2 ? 80 : 16);
        const bool isWhole = trial % 2 == 0;
        const GMatrix jacobian = PickMatrix(dice, size, 1 + dice.Below(size + 2), isWhole);
        const GMatrix twist = PickMatrix(dice, size, size, isWhole) * (trial % 3 == 0 ? 1 : 0);
        GMatrix m = jacobian * Transpose(jacobian) + twist - Transpose(twist);

        // It is feasible, and so, being positive semidefinite, has a solution.
        GMatrix feasible = PickMatrix(dice, size, 2, isWhole);
        for (double& value : feasible.GetValues())
            value = std::max(value, 0.0);
        GVector q = feasible.GetColumn(0) - m * feasible.GetColumn(1);

        GMatrix units(size, size);
        for (std::size_t i = 0; i < size; ++i)
            units(i, i) = trial % 5 == 0 ? std::exp2(std::round(dice.Between(-10, 10))) : 1;
        m = units * m * units * dice.Placement<2>().scale;
        q = units * q * dice.Placement<2>().scale;
        ASSERT_TRUE(IsComplementary(m, q, SolveLcp(m, q))) << trial;
    }
}

TEST(Lcp, ItIsUnsolvableJustWhenNoBasisServes)
{
    Dice dice;
    std::array<int, 3> counts{};
    for (int trial = 0; trial < 600; ++trial)
    {
        const std::size_t size = 1 + dice.Below(6);
        const bool isSemidefinite = trial % 2 == 0;
        const GMatrix jacobian = PickMatrix(dice, size, isSemidefinite ? 1 + size / 3 : size, true);
        const GMatrix m = isSemidefinite ? jacobian * Transpose(jacobian) : jacobian;
        const GVector q = PickMatrix(dice, size, 1, false).GetColumn(0);
        const LcpSolution solution = SolveLcp(m, q);
        ++counts[static_cast<std::size_t>(solution.status)];
        if (solution.status == LcpStatus::Solved)
            ASSERT_TRUE(IsComplementary(m, q, solution)) << trial;
        else if (solution.status == LcpStatus::Unsolvable)
            ASSERT_FALSE(HasBasicSolution(m, q)) << trial;
        else
            ASSERT_FALSE(isSemidefinite) << trial;
    }
    EXPECT_GT(*std::ranges::min_element(counts), 20);
}

TEST(Lcp, AStackOfBoxesBearsItsWeight)
{
    // Three unit masses under unit gravity, with the contact below each.
    const LcpSolution forces = SolveLcp(GMatrix::FromRows({{1, -1, 0}, {-1, 2, -1}, {0, -1, 2}}), {-1, 0, 0});
    EXPECT_LT(Length(forces.z - GVector{3, 2, 1}), 1e-12);
}

TEST(Lcp, ARowThatIsFarFromBindingChangesNothing)
{
    Dice dice;
    for (int trial = 0; trial < 200; ++trial)
    {
        const std::size_t size = 2 + dice.Below(10);
        const GMatrix jacobian = PickMatrix(dice, size, size + 2, false);
        const GMatrix m = jacobian * Transpose(jacobian);
        GVector q = PickMatrix(dice, size, 1, false).GetColumn(0);
        const std::size_t row = dice.Below(size);
        q[row] = 1e4;
        const GVector expected = SolveLcp(m, q).z;
        q[row] = std::pow(10.0, dice.Between(10, 40));
        const LcpSolution solution = SolveLcp(m, q);
        ASSERT_EQ(solution.status, LcpStatus::Solved) << trial;
        ASSERT_LE(Length(solution.z - expected), 1e-9 * Length(expected)) << trial;
    }
}

TEST(Lcp, BadProblemsAreNamed)
{
    EXPECT_TRUE(ThrowsError([] { std::ignore = SolveLcp(GMatrix::Identity(1) * 1e-200, {-1e200}); }, {"overflows"}));
    EXPECT_EQ(SolveLcp({}, {}).status, LcpStatus::Solved);
    EXPECT_EQ(SolveLcp(GMatrix(1, 1), {-1}).status, LcpStatus::Unsolvable);
    EXPECT_TRUE(ThrowsError([] { std::ignore = SolveLcp(GMatrix(2, 3), {1, 1}); }, {"2 by 3"}));
    EXPECT_TRUE(ThrowsError([] { std::ignore = SolveLcp(GMatrix(1, 1), {gNotANumber}); }, {"vector is not finite"}));
    EXPECT_TRUE(ThrowsError([] { std::ignore = DistanceByLcp(ConvexPolygon2<float>(), {}); }, {"no vertices"}));
}

template <class Hull, std::size_t Size>
void CheckHullDistances()
{
    Dice dice;
    int touching = 0;
    for (int trial = 0; trial < 400; ++trial)
    {
        const Similarity<Size> place = trial % 4 == 0 ? Similarity<Size>() : dice.Placement<Size>();
        std::array<Hull, 2> hulls;
        for (Hull& hull : hulls)
        {
            const Vector<double, Size> center = dice.Point<Size>(trial % 7 == 0 ? 300 : 1);
            for (std::size_t count = 1 + dice.Below(14); count > 0; --count)
            {
                Vector<double, Size> point = center + dice.Point<Size>(1.5);
                for (std::size_t axis = 0; trial % 2 == 0 && axis < Size; ++axis) // parallel, repeated and touching
                    point[axis] = std::round(point[axis]);
                hull.vertices.push_back(Cast<float>(place(point)));
            }
        }
        const auto found = DistanceByLcp(hulls[0], hulls[1]);
        const double slack = 1e-5 * (place.scale + Length(found.onA) + Length(found.onB));
        ASSERT_TRUE(found.converged) << trial;
        ASSERT_NEAR(found.distance, Distance(hulls[0], hulls[1]).distance, slack) << trial;
        ASSERT_LT(Distance(found.onA, hulls[0]).distance + Distance(found.onB, hulls[1]).distance, slack) << trial;
        touching += found.distance == 0 ? 1 : 0;
    }
    EXPECT_GT(touching, 40);
    EXPECT_LT(touching, 360);
}

TEST(Lcp, DistancesAgreeWithGjk)
{
    CheckHullDistances<ConvexPolygon2<float>, 2>();
    CheckHullDistances<ConvexPolyhedron3<float>, 3>();
}
} // namespace
} // namespace wm::test
