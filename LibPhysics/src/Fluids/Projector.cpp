#include "Fluids/Projector.h"

namespace wm::fluid
{
namespace
{
/// Of Jacobi's sweeps. Chebyshev's two damp most the ripples that a coarser grid cannot hold, whose eigenvalues are
/// from 1 / Size to 2.
template <std::size_t Size>
constexpr std::array<float, 2> gSweepWeights = [] {
    constexpr float middle = 1.0f + 0.5f / Size;
    constexpr float reach = 0.7071f * (2.0f - middle);
    return std::array{1.0f / (middle + reach), 1.0f / (middle - reach)};
}();

/// 1 in the cells that take part.
Lanes ToMask(Lanes inverse) noexcept
{
    return Min(inverse * Splat(1e30f), Splat(1.0f));
}
} // namespace

template <std::size_t Size>
Projector<Size>::Level::Level(const Grid<Size>& layout, std::array<Field, Size> faces)
    : grid(layout),
      openings(std::move(faces)),
      inverse(layout.MakeField()),
      wanted(inverse),
      guess(inverse),
      spare(inverse)
{
    grid.ForEachCell({}, grid.GetSize(), [&](const auto&, std::size_t index) {
        float sum = 0.0f;
        for (std::size_t axis = 0; axis < Size; ++axis)
            sum += openings[axis][index] + openings[axis][index + grid.strides[axis]];
        inverse[index] = sum > 0.0f ? 1.0f / sum : 0.0f;
    });
}

/// A coarse face is as open as its fine ones together, over twice the distance.
template <std::size_t Size>
auto Projector<Size>::Level::Coarsen() const -> Level
{
    const Grid<Size> coarse((grid.GetSize() + grid.Fill(1)) / 2);
    std::array<Field, Size> faces = MakeFields(coarse);
    for (std::size_t axis = 0; axis < Size; ++axis)
    {
        const std::int32_t last = grid.GetSize()[axis];
        grid.ForEachFace(axis, [&](const auto& cell, std::size_t index) {
            if (cell[axis] % 2 == 0 || cell[axis] == last)
                faces[axis][coarse.GetIndex((cell + grid.Unit(axis)) / 2)] +=
                    openings[axis][index] / (last > 1 ? 2 : 1);
        });
    }
    return {coarse, std::move(faces)};
}

template <std::size_t Size>
inline Lanes Projector<Size>::Level::GetOutflow(const Field& pressure, std::size_t index) const noexcept
{
    const Lanes own = Read(pressure, index);
    Lanes outflow = Splat(0.0f);
    for (std::size_t axis = 0; axis < Size; ++axis)
    {
        const std::size_t stride = grid.strides[axis];
        outflow = outflow + (Read(openings[axis], index) * (own - Read(pressure, index - stride)) +
                             Read(openings[axis], index + stride) * (own - Read(pressure, index + stride)));
    }
    return outflow * ToMask(Read(inverse, index));
}

template <std::size_t Size>
void Projector<Size>::Level::Relax(float weight)
{
    grid.ForEachFour([&](std::size_t i) {
        const Lanes lack = Read(wanted, i) - GetOutflow(guess, i);
        Write(spare, i, Read(guess, i) + Splat(weight) * Read(inverse, i) * lack);
    });
    guess.swap(spare);
}

template <std::size_t Size>
Projector<Size>::Projector(const Grid<Size>& grid, const std::array<Field, Size>& openings)
    : mPressure(grid.MakeField()), mDirection(mPressure)
{
    mLevels.emplace_back(grid, openings);
    while (mLevels.back().grid.GetSize() != grid.Fill(1))
        mLevels.push_back(mLevels.back().Coarsen());
}

/// Makes a level's guess. It is linear and symmetric in what is wanted, as conjugate gradients need.
template <std::size_t Size>
void Projector<Size>::Cycle(std::size_t depth)
{
    Level& fine = mLevels[depth];
    const bool isLoneCell = depth + 1 == mLevels.size();
    const Lanes firstWeight = Splat(isLoneCell ? 1.0f : gSweepWeights<Size>[0]);
    fine.grid.ForEachFour(
        [&](std::size_t i) { Write(fine.guess, i, firstWeight * Read(fine.inverse, i) * Read(fine.wanted, i)); });
    if (isLoneCell)
        return;
    fine.Relax(gSweepWeights<Size>[1]);
    fine.grid.ForEachFour(
        [&](std::size_t i) { Write(fine.spare, i, Read(fine.wanted, i) - fine.GetOutflow(fine.guess, i)); });

    Level& coarse = mLevels[depth + 1];
    const auto& strides = fine.grid.strides;
    coarse.grid.ForEachRow({}, coarse.grid.GetSize(), [&](const auto& first) {
        const float* from = &fine.spare[fine.grid.GetIndex(first * 2)];
        float* to = &coarse.wanted[coarse.grid.GetIndex(first)];
        const auto sumSquare = [&](const float* at) { return (at[0] + at[1]) + (at[strides[1]] + at[strides[1] + 1]); };
        for (std::int32_t x = 0; x < coarse.grid.GetSize().x; ++x, from += 2)
            to[x] = Size == 2 ? sumSquare(from) : sumSquare(from) + sumSquare(from + strides[Size - 1]);
    });
    Cycle(depth + 1);
    fine.grid.ForEachRow({}, fine.grid.GetSize(), [&](const auto& first) {
        const float* from = &coarse.guess[coarse.grid.GetIndex(first / 2)];
        const std::size_t row = fine.grid.GetIndex(first);
        for (std::size_t x = 0; x + 1 < strides[1] - 2; x += 4)
        {
            const Lanes pairs = detail::Swizzle<0, 0, 1, 1>(detail::Load(from + x / 2));
            Write(fine.guess, row + x, Read(fine.guess, row + x) + pairs * ToMask(Read(fine.inverse, row + x)));
        }
    });

    for (const float weight : gSweepWeights<Size>)
        fine.Relax(weight);
}

template <std::size_t Size>
FluidStep Projector<Size>::Project(std::array<Field, Size>& velocity, float tolerance)
{
    Level& top = mLevels.front();
    const Grid<Size>& grid = top.grid;
    Field& residual = top.wanted;
    const double squaredSpeed = grid.SumEachFour([&](std::size_t i) {
        Lanes inflow = Splat(0.0f);
        Lanes squares = Splat(0.0f);
        for (std::size_t axis = 0; axis < Size; ++axis)
        {
            const Lanes low = Read(velocity[axis], i);
            inflow = inflow + (low - Read(velocity[axis], i + grid.strides[axis]));
            squares = squares + low * low;
        }
        Write(residual, i, inflow * ToMask(Read(top.inverse, i)));
        Write(mPressure, i, Splat(0.0f));
        Write(mDirection, i, Splat(0.0f));
        return squares;
    });
    const auto dot = [&](const Field& a, const Field& b) {
        return grid.SumEachFour([&](std::size_t i) { return Read(a, i) * Read(b, i); });
    };

    constexpr int mostIterations = 100;
    FluidStep result;
    double squaredResidual = dot(residual, residual);
    const double goal = squaredSpeed * tolerance * tolerance;
    for (double lastAgreement = 0.0; squaredResidual > goal && result.iterations < mostIterations; ++result.iterations)
    {
        Cycle(0);
        const double agreement = dot(residual, top.guess);
        const Lanes kept = Splat(result.iterations == 0 ? 0.0f : static_cast<float>(agreement / lastAgreement));
        lastAgreement = agreement;
        grid.ForEachFour([&](std::size_t i) { Write(mDirection, i, Read(top.guess, i) + kept * Read(mDirection, i)); });
        const double curvature = grid.SumEachFour([&](std::size_t i) {
            const Lanes outflow = top.GetOutflow(mDirection, i);
            Write(top.spare, i, outflow);
            return outflow * Read(mDirection, i);
        });
        if (!(curvature > 0.0 && agreement > 0.0)) // only rounding is left
            break;
        const Lanes length = Splat(static_cast<float>(agreement / curvature));
        squaredResidual = grid.SumEachFour([&](std::size_t i) {
            Write(mPressure, i, Read(mPressure, i) + length * Read(mDirection, i));
            const Lanes left = Read(residual, i) - length * Read(top.spare, i);
            Write(residual, i, left);
            return left * left;
        });
    }
    result.converged = squaredResidual <= goal;

    grid.ForEachFour([&](std::size_t i) {
        for (std::size_t axis = 0; axis < Size; ++axis)
        {
            const Lanes rise = Read(mPressure, i) - Read(mPressure, i - grid.strides[axis]);
            Write(velocity[axis], i, Read(velocity[axis], i) - Read(top.openings[axis], i) * rise);
        }
    });
    return result;
}

template class Projector<2>;
template class Projector<3>;
} // namespace wm::fluid
