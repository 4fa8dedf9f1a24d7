#include "Numbers.h"

#include <algorithm>

namespace wm::test
{
namespace
{
static_assert(sizeof(Float3) == 12 && sizeof(Matrix3<float>) == 36 && sizeof(Quaternion<double>) == 32);
static_assert(Matrix2<float>::FromColumns({1, 2}, {3, 4}) * Float2{1, 1} == Float2{4, 6});
static_assert(std::is_same_v<decltype(Degrees(90)), float> && std::is_same_v<decltype(Degrees(90.0)), double>);

TEST(Angle, DegreesBecomeRadians)
{
    EXPECT_EQ(Degrees(180), gPi);
    EXPECT_DOUBLE_EQ(Degrees(-90.0), -std::acos(0.0));
}

TEST(Vector, ArithmeticIsByComponent)
{
    Float4 v{1, 2, 3, 4};
    EXPECT_EQ((v + Float4{10, 20, 30, 40}), (Float4{11, 22, 33, 44}));
    EXPECT_EQ(2 * v - v / 2, (Float4{1.5f, 3, 4.5f, 6}));
    EXPECT_EQ((-Float2{1, -2}), (Float2{-1, 2}));
    v += v;
    v -= Float4{1, 1, 1, 1};
    v *= 4;
    v /= 2;
    v[2] = -1;
    EXPECT_EQ(v, (Float4{2, 6, -1, 14}));
}

TEST(Vector, ProductsAndLengths)
{
    EXPECT_EQ(Dot(Float3{1, 2, 3}, Float3{4, -5, 6}), 12.0f);
    EXPECT_EQ(Cross(Float3{1, 2, 3}, Float3{4, 5, 6}), (Float3{-3, 6, -3}));
    EXPECT_EQ(Length(Double3{2, 3, 6}), 7.0);
    EXPECT_EQ(Normalize(Float2{3, 4}), (Float2{0.6f, 0.8f}));
    EXPECT_EQ(Normalize(Float3{}), Float3{});
}

TEST(Matrix, IsStoredByColumnsAndMultipliesColumnVectors)
{
    using M = Matrix2<double>;
    const M a = M::FromColumns({1, 3}, {2, 4});
    EXPECT_EQ(a(0, 1), 2.0);
    EXPECT_EQ(a * M(), a);
    EXPECT_EQ(a * M::FromColumns({5, 7}, {6, 8}), M::FromColumns({19, 43}, {22, 50}));
    EXPECT_EQ(Transpose(a), M::FromColumns({1, 2}, {3, 4}));
    EXPECT_EQ(2 * a - M() + a, M::FromColumns({2, 9}, {6, 11}));
    EXPECT_EQ(Inverse(a), M::FromColumns({-2, 1.5}, {1, -0.5}));
}

TEST(Matrix, VandermondeDeterminantsAreProductsOfDifferences)
{
    EXPECT_EQ(Determinant(Matrix3<float>::FromColumns({1, 2, 4}, {1, 3, 9}, {1, 7, 49})), 1.0f * 5 * 4);
    EXPECT_EQ(Determinant(Matrix4<double>::FromColumns({1, 1, 1, 1}, {1, 2, 4, 8}, {1, 4, 16, 64}, {1, 7, 49, 343})),
              1.0 * 3 * 6 * 2 * 5 * 3);
}

template <class Real, std::size_t Size>
void CheckInverses(double slack)
{
    Numbers numbers;
    for (int trial = 0; trial < gTrials; ++trial)
    {
        Matrix<Real, Size> m;
        for (std::size_t i = 0; i < Size * Size; ++i)
            m(i / Size, i % Size) = numbers.Next();
        const Matrix<Real, Size> error = m * Inverse(m).value_or(m) - Matrix<Real, Size>();
        for (const auto& column : error.columns)
            ASSERT_LT(Length(column), slack * std::max(1.0, 1.0 / std::abs(Determinant(m))));
    }

    Matrix<Real, Size> bad;
    bad.columns[1] = bad.columns[0];
    EXPECT_FALSE(Inverse(bad));
    for (const float value : {gNan, gInfinity})
    {
        bad = {};
        bad(0, 0) = value;
        EXPECT_FALSE(Inverse(bad));
    }
}

TEST(Matrix, TimesItsInverseIsTheIdentity)
{
    CheckInverses<float, 2>(1e-5);
    CheckInverses<float, 3>(1e-5);
    CheckInverses<float, 4>(1e-5);
    CheckInverses<double, 2>(1e-13);
    CheckInverses<double, 3>(1e-13);
    CheckInverses<double, 4>(1e-13);
}

TEST(Matrix, InvertsWhatHasADeterminantBelowAFloatsRange)
{
    EXPECT_EQ(Inverse(Matrix4<float>() * 0x1p-60f), Matrix4<float>() * 0x1p60f);
}

template <class Real>
void CheckQuaternions(double slack)
{
    using Q = Quaternion<Real>;
    Numbers numbers;
    const auto next = [&] { return Vector3<Real>{numbers.Next(), numbers.Next(), numbers.Next()}; };
    for (int trial = 0; trial < gTrials; ++trial)
    {
        const Vector3<Real> axis = next();
        const Vector3<Real> v = next();
        const Real angle = numbers.Next() * 1.5f;
        const Q q = Q::FromAxisAngle(axis, angle);
        const Q first = Q::FromAxisAngle(next(), numbers.Next());
        const Double3 turned = Rotate(Widen(v), Widen(axis), angle);
        ASSERT_TRUE(IsNear(Widen(q * v), turned, slack));
        ASSERT_TRUE(IsNear(Widen(q.ToMatrix() * v), turned, slack));
        ASSERT_TRUE(IsNear(Widen(Q::FromMatrix(q.ToMatrix()) * v), turned, slack));
        ASSERT_TRUE(IsNear(Widen(Conjugate(q) * (q * v)), Widen(v), slack));

        const Q end = q * first;
        const Q sameEnd{-end.x, -end.y, -end.z, -end.w};
        ASSERT_TRUE(IsNear(Widen(end * v), Rotate(Widen(first * v), Widen(axis), angle), slack));
        const Double3 quarter = Rotate(Widen(first * v), Widen(axis), angle / 4);
        ASSERT_TRUE(IsNear(Widen(Slerp(first, end, 0.25f) * v), quarter, slack));
        ASSERT_TRUE(IsNear(Widen(Slerp(first, sameEnd, 0.25f) * v), quarter, slack));
    }
    EXPECT_EQ(Slerp(Q(), Q(), 0.5f), Q());
    EXPECT_EQ(Normalize(Q{0, 0, 0, 0}), Q());
}

TEST(Quaternion, AgreesWithRodriguesFormula)
{
    CheckQuaternions<float>(1e-5);
    CheckQuaternions<double>(1e-13);
}
} // namespace
} // namespace wm::test
