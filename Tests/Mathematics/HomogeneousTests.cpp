#include "Numbers.h"

#include <algorithm>

namespace wm::test
{
namespace
{
using detail::As;
using detail::MakeLanes;

TEST(Lanes, EveryInstructionSetGivesTheSameAnswers)
{
    const detail::Lanes a = MakeLanes(1, 4, 9, 16);
    const detail::Lanes b = MakeLanes(2, 2, 18, -4);
    EXPECT_EQ(As<Float4>(a * b - a / b + b), (Float4{3.5f, 8, 179.5f, -64}));
    EXPECT_EQ(As<Float4>(Min(a, b)), (Float4{1, 2, 9, -4}));
    EXPECT_EQ(As<Float4>(Max(a, b)), (Float4{2, 4, 18, 16}));
    EXPECT_EQ(As<Float4>(Sqrt(a)), (Float4{1, 2, 3, 4}));
    EXPECT_EQ(As<Float4>(detail::Shuffle<3, 0, 2, 1>(a, b)), (Float4{16, 1, 18, 2}));
    EXPECT_EQ(LessMask(a, b), 0b0101U);
    EXPECT_EQ(Sum(a), 30.0f);
}

TEST(Lanes, NanYieldsToTheSecondArgumentAndIsNeverLess)
{
    const detail::Lanes nan = detail::Splat(gNan);
    const detail::Lanes one = detail::Splat(1.0f);
    EXPECT_EQ(First(Min(nan, one)), 1.0f);
    EXPECT_EQ(First(Max(nan, one)), 1.0f);
    EXPECT_TRUE(std::isnan(First(Min(one, nan))));
    EXPECT_TRUE(std::isnan(First(Max(one, nan))));
    EXPECT_EQ(LessMask(nan, one) | LessMask(one, nan), 0U);
}

TEST(Lanes, MoveAtAnyAlignment)
{
    alignas(16) std::array<float, 6> memory{0, 1, 2, 3, 4, 5};
    Store(&memory[2], detail::Load(&memory[1]));
    EXPECT_EQ(memory, (std::array<float, 6>{0, 1, 1, 2, 3, 4}));
}

TEST(AVector, AgreesWithDoubles)
{
    Numbers numbers;
    for (int trial = 0; trial < gTrials; ++trial)
    {
        const AVector a = numbers.NextVector();
        const AVector b = numbers.NextVector();
        ASSERT_TRUE(IsNear(Widen(-a + 3.0f * b - a / 4.0f), Widen(b) * 3 - Widen(a) * 1.25));
        ASSERT_TRUE(IsNear(Widen(Cross(a, b)), Cross(Widen(a), Widen(b))));
        ASSERT_TRUE(IsNear(Widen(Normalize(a)), Normalize(Widen(a))));
        ASSERT_NEAR(Dot(a, b), Dot(Widen(a), Widen(b)), 1e-5);
        ASSERT_NEAR(Length(a), Length(Widen(a)), 1e-5);
    }
    EXPECT_EQ(Normalize(AVector()), AVector());
}

TEST(AVector, KeepsItsFourthComponentZero)
{
    AVector v(Float3{1, 2, 3});
    v += v;
    v -= {1, 1, 1};
    v *= 4;
    v /= 2;
    EXPECT_EQ(v, AVector(2, 6, 10));
    EXPECT_EQ((v * gInfinity).w, 0.0f);
    EXPECT_EQ((v / 0.0f).w, 0.0f);

    // With fused multiplication and addition, a product less itself is its rounding error.
    Numbers numbers;
    for (int trial = 0; trial < gTrials; ++trial)
        ASSERT_EQ((numbers.NextRotation() * numbers.NextVector()).w, 0.0f);
}

TEST(APoint, MovesByVectorsAndSubtractsToThem)
{
    APoint point(Float3{1, 2, 3});
    EXPECT_EQ(point - APoint(3, 2, 1), AVector(-2, 0, 2));
    point += {10, 20, 30};
    point -= {1, 1, 1};
    EXPECT_EQ(point, APoint(10, 21, 32));
    EXPECT_EQ(point.ToFloat3(), (Float3{10, 21, 32}));
}

TEST(HPlane, MeasuresSignedDistance)
{
    const HPlane plane = HPlane::FromPoints({3, 0, 0}, {0, 3, 0}, {0, 0, 3});
    EXPECT_NEAR(plane.DistanceTo({}), -std::sqrt(3.0), 1e-6);
    EXPECT_NEAR(plane.DistanceTo({1, 1, 1}), 0.0, 1e-6);

    const HPlane scaled = HPlane::FromNormal({0, 0, 4}, {7, 8, 2});
    EXPECT_EQ(scaled.DistanceTo({0, 0, 5}), 12.0f);
    EXPECT_EQ(Normalize(scaled), (HPlane{0, 0, 1, -2}));
    EXPECT_EQ(Normalize(HPlane{0, 0, 0, 5}), (HPlane{0, 0, 0, 5}));
}

TEST(HQuaternion, AgreesWithRodriguesFormula)
{
    Numbers numbers;
    for (int trial = 0; trial < gTrials; ++trial)
    {
        const AVector axis = numbers.NextVector();
        const AVector v = numbers.NextVector();
        const float angle = numbers.Next() * 4.0f;
        const HQuaternion q = HQuaternion::FromAxisAngle(axis, angle);
        const HQuaternion first = numbers.NextRotation();
        ASSERT_TRUE(IsNear(Widen(q * v), Rotate(Widen(v), Widen(axis), angle)));
        ASSERT_TRUE(IsNear(Widen(HMatrix::Rotation(q) * v), Rotate(Widen(v), Widen(axis), angle)));
        ASSERT_TRUE(IsNear(Widen((q * first) * v), Rotate(Widen(first * v), Widen(axis), angle)));
        ASSERT_TRUE(IsNear(Widen(Conjugate(q) * (q * v)), Widen(v)));
    }
    EXPECT_EQ(HQuaternion::FromAxisAngle({}, 1.0f), HQuaternion());
    EXPECT_EQ(Normalize(HQuaternion{0, 0, 0, 0}), HQuaternion());
}

TEST(HQuaternion, IsRecoveredFromItsAxes)
{
    Numbers numbers;
    std::vector<HQuaternion> rotations{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {}};
    std::generate_n(std::back_inserter(rotations), gTrials, [&] { return numbers.NextRotation(); });
    for (const HQuaternion& q : rotations)
    {
        const auto found = HQuaternion::FromAxes(q * AVector(1, 0, 0), q * AVector(0, 1, 0), q * AVector(0, 0, 1));
        ASSERT_TRUE(IsNear(Widen(found * AVector(1, 2, 3)), Widen(q * AVector(1, 2, 3))));
    }
}

TEST(HQuaternion, LooksAlongADirectionWithoutRolling)
{
    Numbers numbers;
    for (int trial = 0; trial < gTrials; ++trial)
    {
        const AVector direction = numbers.NextVector();
        const AVector up = numbers.NextVector();
        const HQuaternion q = HQuaternion::LookAlong(direction, up);
        ASSERT_TRUE(IsNear(Widen(q * AVector(0, 0, -1)), Normalize(Widen(direction))));
        ASSERT_TRUE(IsNear(Widen(q * AVector(1, 0, 0)), Normalize(Cross(Widen(direction), Widen(up)))));
    }
    for (const AVector& along : {AVector(0, 1, 0), AVector(0, -1, 0), AVector(1, 0, 0), AVector(0, 0, 1)})
        EXPECT_TRUE(IsNear(Widen(HQuaternion::LookAlong(along, along) * AVector(0, 0, -1)), Widen(along)));
    EXPECT_EQ(HQuaternion::LookAlong({}), HQuaternion());
}

TEST(HQuaternion, SlerpTurnsAtAConstantRateTheShorterWay)
{
    const AVector axis(1, 2, 3);
    const HQuaternion start = Numbers().NextRotation();
    const AVector v(1, 0, 0);
    for (const float angle : {0.0f, 1e-4f, 0.02f, 0.04f, 1.0f, 3.0f, 4.0f, 6.0f})
    {
        const HQuaternion end = HQuaternion::FromAxisAngle(axis, angle) * start;
        const float shorter = std::remainder(angle, 2.0f * gPi);
        for (const float t : {0.0f, 0.3f, 1.0f})
            EXPECT_TRUE(IsNear(Widen(Slerp(start, end, t) * v), Rotate(Widen(start * v), Widen(axis), shorter * t)));
    }
}

Matrix4<double> WidenMatrix(const HMatrix& m)
{
    Matrix4<double> wide;
    for (std::size_t i = 0; i < 16; ++i)
        wide(i / 4, i % 4) = m(i / 4, i % 4);
    return wide;
}

/// Relative to the size of `expected`.
double GetDifference(const HMatrix& found, const Matrix4<double>& expected)
{
    double difference = 0.0;
    double size = 0.0;
    for (std::size_t i = 0; i < 4; ++i)
    {
        difference += Length(WidenMatrix(found).columns[i] - expected.columns[i]);
        size += Length(expected.columns[i]);
    }
    return difference / size;
}

TEST(HMatrix, MovesPointsButNotVectors)
{
    const HMatrix m = HMatrix::Translation({10, 20, 30}) * HMatrix::Scale({2, 3, 4});
    EXPECT_EQ(m, HMatrix::FromRows({2, 0, 0, 10}, {0, 3, 0, 20}, {0, 0, 4, 30}, {0, 0, 0, 1}));
    EXPECT_EQ(m * APoint(1, 1, 1), APoint(12, 23, 34));
    EXPECT_EQ(m * AVector(1, 1, 1), AVector(2, 3, 4));

    HMatrix projective;
    projective(3, 2) = -1.0f;
    EXPECT_EQ((projective * Float4{1, 2, 3, 1}), (Float4{1, 2, 3, -2}));
    EXPECT_EQ(projective * APoint(1, 2, 3), APoint(1, 2, 3));
    EXPECT_EQ(projective * AVector(1, 2, 3), AVector(1, 2, 3));
}

TEST(HMatrix, AgreesWithCofactorsInDoubles)
{
    Numbers numbers;
    for (int trial = 0; trial < gTrials; ++trial)
    {
        const HMatrix a = numbers.NextMatrix();
        const HMatrix b = numbers.NextMatrix();
        const Matrix4<double> wide = WidenMatrix(a);
        ASSERT_LT(GetDifference(a * b, wide * WidenMatrix(b)), 1e-6);
        ASSERT_EQ(WidenMatrix(Transpose(a)), Transpose(wide));
        ASSERT_FLOAT_EQ(Determinant(a), static_cast<float>(Determinant(wide)));
        ASSERT_LT(GetDifference(Inverse(a).value_or(b), Inverse(wide).value_or(wide)), 1e-6);
    }
}

TEST(HMatrix, HasAnInverseUnlessSingularOrNotFinite)
{
    EXPECT_EQ(Inverse(HMatrix::Scale({0x1p-60f, 0x1p-60f, 0x1p-60f})), HMatrix::Scale({0x1p60f, 0x1p60f, 0x1p60f}));
    for (const float bad : {0.0f, gNan, gInfinity})
        EXPECT_FALSE(Inverse(HMatrix::Scale({1, bad, 1})));
    EXPECT_FALSE(Inverse(HMatrix::Translation({gInfinity, 0, 0})));
}
} // namespace
} // namespace wm::test
