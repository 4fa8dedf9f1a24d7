#include "Support/Trials.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Mathematics/Base/Cast.h>
#include <Wildmere/Mathematics/Numerics/Decompositions.h>
#include <Wildmere/Mathematics/Numerics/LinearSystems.h>

#include <algorithm>

namespace wm::test
{
namespace
{
GMatrix RollMatrix(Dice& dice, std::size_t rows, std::size_t columns)
{
    GMatrix a(rows, columns);
    for (double& value : a.GetValues())
        value = dice.Between(-1, 1);
    return a;
}

double Norm(const GMatrix& a)
{
    return Length(GVector(a.GetValues()));
}

GMatrix Diagonal(const GVector& values)
{
    GMatrix a(values.size(), values.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        a(i, i) = values[i];
    return a;
}

double MissOrthonormal(const GMatrix& a)
{
    return Norm(Transpose(a) * a - GMatrix::Identity(a.GetColumnCount()));
}

constexpr std::array gMatrixScales{1e-200, 1e-3, 1.0, 1e3, 1e200};

TEST(GMatrix, ArithmeticHasItsWorkedValuesAndNamesAWrongSize)
{
    const GMatrix a = GMatrix::FromRows({{1, 2, 3}, {4, 5, 6}});
    EXPECT_EQ(a(1, 0), 4);
    EXPECT_EQ(a * GVector({1, 0, -1}), GVector({-2, -2}));
    EXPECT_EQ(a * Transpose(a), GMatrix::FromRows({{14, 32}, {32, 77}}));
    EXPECT_EQ(a + a - 3 * a, a * -1);
    EXPECT_EQ(Dot(GVector{1, 2}, 2 * GVector{3, 4} - GVector{1, 1}), 19);
    EXPECT_DOUBLE_EQ(Length(GVector{3e200, 4e200}), 5e200);
    EXPECT_NEAR(Determinant(a * Transpose(a)), 54, 1e-12);
    EXPECT_THROW((void)(a * a), Error);
    EXPECT_THROW((void)Solve(a, GVector(2)), Error);
    EXPECT_THROW((void)GMatrix::FromRows({{1, 2}, {3}}), Error);
}

TEST(LinearSystems, DenseOnesGiveBackThePlantedAnswerWhateverTheUnits)
{
    Dice dice;
    for (std::size_t size = 0; size < 40; ++size)
    {
        const GMatrix a = RollMatrix(dice, size, size);
        const GMatrix x = RollMatrix(dice, size, 2);
        GVector units(size);
        for (double& unit : units)
            unit = gMatrixScales[dice.Below(gMatrixScales.size())];
        EXPECT_LT(Norm(Solve(Diagonal(units) * a, Diagonal(units) * a * x).value() - x), 1e-10);
        EXPECT_LT(Norm(Inverse(a).value() * a - GMatrix::Identity(size)), 1e-10);
    }
    EXPECT_EQ(Solve(GMatrix::FromRows({{1, 0x1p-80}, {1, -0x1p-80}}), GVector{2, 0}), GVector({1, 0x1p80}));
}

TEST(LinearSystems, SingularAndUnfiniteOnesGiveNothing)
{
    const double nan = std::nan("");
    for (const GMatrix& a :
         {GMatrix(3, 3), GMatrix::FromRows({{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}),
          GMatrix::FromRows({{0.1, 0.2, 0.3}, {0.4, 0.5, 0.6}, {0.7, 0.8, 0.9}}), Diagonal({1, nan, 1})})
    {
        BandedMatrix banded(3, 2, 2);
        for (std::size_t i = 0; i < 9; ++i)
            banded(i / 3, i % 3) = a(i / 3, i % 3);
        EXPECT_FALSE(Solve(a, GVector{1, 0, 0}));
        EXPECT_FALSE(Solve(banded, GVector{1, 0, 0}));
        EXPECT_FALSE(Inverse(a));
    }
    EXPECT_FALSE(Solve(GMatrix::Identity(1), GVector{nan}));
    EXPECT_FALSE(SolveLeastSquares(Diagonal({nan}), GVector{1}));
    EXPECT_FALSE(DecomposeSymmetric(Diagonal({nan, 1})));
    EXPECT_FALSE(DecomposeSingular(Diagonal({nan, 1})));
    EXPECT_FALSE(DecomposeCholesky(Diagonal({1, -1})));
    const SparseMatrix indefinite{2, {{0, 0, 1}, {1, 1, -1}}};
    EXPECT_FALSE(SolvePositiveDefinite(indefinite, GVector{1, 1}));
    EXPECT_FALSE(SolveByConjugateGradients(indefinite, {1, 1}).converged);
    EXPECT_THROW((void)SolvePositiveDefinite({2, {{0, 2, 1}}}, GVector(2)), Error);
}

TEST(LinearSystems, AChainOfSpringsHasAnAnswerOnlyIfItIsHeld)
{
    Dice dice;
    constexpr std::size_t size = 100;
    GVector pull(size);
    pull[size - 1] = 1;
    for (int trial = 0; trial < 100; ++trial)
    {
        BandedMatrix banded(size, 1, 1);
        SparseMatrix sparse{size};
        const auto add = [&](std::size_t row, std::size_t column, double value) {
            banded(row, column) += value;
            sparse.entries.push_back({row, column, value});
        };
        double stretch = 0;
        for (std::size_t i = 1; i < size; ++i)
        {
            const double stiffness = dice.Between(0.5, 5);
            for (const std::size_t end : {i - 1, i})
            {
                add(end, end, stiffness);
                add(end, 2 * i - 1 - end, -stiffness);
            }
            stretch += 1 / stiffness;
        }
        EXPECT_FALSE(Solve(banded, pull));
        EXPECT_FALSE(SolvePositiveDefinite(sparse, pull));
        add(0, 0, 1e-6);
        EXPECT_NEAR(Solve(banded, pull).value()[size - 1], 1e6 + stretch, 0.1);
        EXPECT_NEAR(SolvePositiveDefinite(sparse, pull).value()[size - 1], 1e6 + stretch, 0.1);
    }
}

TEST(LinearSystems, ABandedOnesUnknownsMayHaveAnyUnits)
{
    BandedMatrix a(2, 1, 1);
    a(0, 0) = a(1, 0) = 1;
    a(0, 1) = 1e-20;
    a(1, 1) = -1e-20;
    const GVector x = Solve(a, GVector{3, 1}).value();
    EXPECT_DOUBLE_EQ(x[0], 2);
    EXPECT_DOUBLE_EQ(x[1], 1e20);
}

TEST(LinearSystems, BandedOnesAgreeWithDenseOnesThoughTheDiagonalIsZero)
{
    Dice dice;
    for (int trial = 0; trial < 100; ++trial)
    {
        const std::size_t size = 2 * (1 + dice.Below(8));
        BandedMatrix banded(size, 1 + dice.Below(3), 1 + dice.Below(3));
        GMatrix dense(size, size);
        const double scale = gMatrixScales[dice.Below(gMatrixScales.size())];
        for (std::size_t i = 0; i < size * size; ++i)
        {
            const std::size_t row = i / size;
            const std::size_t column = i % size;
            if (row != column && row <= column + banded.GetBandsBelow() && column <= row + banded.GetBandsAbove())
                dense(row, column) = banded(row, column) = scale * dice.Between(-1, 1);
        }
        const GMatrix b = RollMatrix(dice, size, 3);
        const GMatrix x = Solve(dense, b).value();
        EXPECT_LT(Norm(Solve(banded, b).value() - x), 1e-9 * Norm(x));
    }
}

TEST(LinearSystems, SparseOnesGiveTheParabolaOfALoadedString)
{
    constexpr std::size_t size = 99;
    SparseMatrix string{size};
    GVector sag(size);
    for (std::size_t i = 0; i < size; ++i)
    {
        string.entries.insert(string.entries.end(), {{i, i, 1.5}, {i, i, 0.5}});
        if (i > 0)
            string.entries.insert(string.entries.end(), {{i, i - 1, -1}, {i - 1, i, -1}});
        sag[i] = 0.5 * static_cast<double>((i + 1) * (size - i));
    }
    for (const double scale : gMatrixScales)
    {
        GVector load(size);
        std::ranges::fill(load, scale);
        const Estimate<GVector> iterated = SolveByConjugateGradients(string, load);
        EXPECT_TRUE(iterated.converged);
        EXPECT_LT(Length(iterated.value - sag * scale), 1e-8 * scale);
        EXPECT_LT(Length(SolvePositiveDefinite(string, load).value() - sag * scale), 1e-8 * scale);
        EXPECT_FALSE(SolveByConjugateGradients(string, load, {.maxIterations = 3}).converged);
    }
}

TEST(LinearSystems, LeastSquaresLeaveAPerpendicularResidualAndAreShortest)
{
    Dice dice;
    for (const double scale : gMatrixScales)
    {
        const GMatrix tall = RollMatrix(dice, 9, 4);
        const GMatrix b = RollMatrix(dice, 9, 2);
        EXPECT_LT(Norm(Transpose(tall) * (tall * scale * SolveLeastSquares(tall * scale, b).value() - b)), 1e-12);
    }
    const GMatrix twins = GMatrix::FromRows({{1, 1}, {1, 1}, {1, 1}});
    EXPECT_LT(Length(SolveLeastSquares(twins, GVector{1, 2, 3}).value() - GVector{1, 1}), 1e-14);
    EXPECT_LT(Length(SolveLeastSquares(GMatrix::FromRows({{3, 4}}), GVector{25}).value() - GVector{3, 4}), 1e-14);
    EXPECT_EQ(SolveLeastSquares(GMatrix(2, 3), GVector{1, 1}), GVector(3));
}

TEST(Decompositions, MultiplyBackForEveryShapeRankAndScale)
{
    Dice dice;
    for (int trial = 0; trial < 150; ++trial)
    {
        const std::size_t rank = dice.Below(8);
        const GMatrix unit = RollMatrix(dice, dice.Below(7), rank) * RollMatrix(dice, rank, dice.Below(7));
        const double scale = gMatrixScales[dice.Below(gMatrixScales.size())];
        const GMatrix a = unit * scale;

        const auto [u, values, v] = DecomposeSingular(a).value();
        EXPECT_LT(Norm(u * Diagonal(values) * Transpose(v) - a), 1e-13 * scale);
        EXPECT_LT(MissOrthonormal(u) + MissOrthonormal(v), 1e-13);
        EXPECT_TRUE(std::ranges::is_sorted(values, std::greater()) &&
                    (values.size() == 0 || std::ranges::min(values) >= 0));

        const auto [q, r] = DecomposeQR(a).value();
        EXPECT_LT(Norm(q * r - a) / scale + MissOrthonormal(q), 1e-13);
        EXPECT_TRUE(r.GetRowCount() < 2 || r(r.GetRowCount() - 1, 0) == 0);

        const GMatrix definite = a * Transpose(unit) + GMatrix::Identity(a.GetRowCount()) * scale;
        const auto [eigenvalues, vectors] = DecomposeSymmetric(definite).value();
        EXPECT_LT(Norm(definite * vectors - vectors * Diagonal(eigenvalues)) / scale + MissOrthonormal(vectors), 1e-12);
        EXPECT_TRUE(std::ranges::is_sorted(eigenvalues));
        const GMatrix lower = DecomposeCholesky(definite).value();
        EXPECT_LT(Norm(lower * Transpose(lower) - definite), 1e-13 * scale);
        EXPECT_TRUE(lower.GetRowCount() < 2 || lower(0, 1) == 0);
    }
}

TEST(Decompositions, OfSmallMatricesFindThePlantedAxes)
{
    Dice dice;
    for (int trial = 0; trial < 50; ++trial)
    {
        const auto [turn, scale, offset] = dice.Placement<3>();
        const Matrix3<double> stretch = Matrix3<double>::FromColumns({2, 0, 0}, {0, -5, 0}, {0, 0, 2}) * scale;
        const Matrix3<float> a = Cast<float>(turn * stretch * Transpose(turn));
        const auto [values, vectors] = DecomposeSymmetric(a).value();
        EXPECT_TRUE(IsWithin(Cast<double>(values) / scale, {-5, 2, 2}, 1e-5));
        EXPECT_NEAR(std::abs(Dot(Cast<double>(vectors.columns[0]), turn.columns[1])), 1, 1e-6);
        EXPECT_NEAR(Determinant(vectors), 1, 1e-6);
        const Matrix3<double> other = dice.Rotation<3>();
        const auto singular = DecomposeSingular(other * stretch * Transpose(turn)).value();
        EXPECT_TRUE(IsWithin(singular.values / scale, {5, 2, 2}, 1e-13));
        EXPECT_NEAR(Dot(singular.u.columns[0], other.columns[1]) * Dot(singular.v.columns[0], turn.columns[1]), -1,
                    1e-13);
    }
}
} // namespace
} // namespace wm::test
