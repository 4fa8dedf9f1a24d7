#include "Fluids/Solver.h"

#include "Checks.h"

namespace wm::fluid
{
namespace
{
Lanes Mean(Lanes a, Lanes b) noexcept
{
    return (a + b) * Splat(0.5f);
}

/// Half the difference between two opposite neighbours.
Lanes Slope(const Field& field, std::size_t index, std::size_t stride) noexcept
{
    return (Read(field, index + stride) - Read(field, index - stride)) * Splat(0.5f);
}

/// Rounds what has all but faded to zero, before it is subnormal and many times slower.
Lanes Flush(Lanes a) noexcept
{
    return a + Splat(1e-9f) - Splat(1e-9f);
}
} // namespace

template <std::size_t Size>
Solver<Size>::Solver(const FluidTank<Size>& tank, Field fluid)
    : mGrid(tank.cells),
      mBoundaries(mGrid, tank, std::move(fluid)),
      mProjector(mGrid, mBoundaries.openings),
      mMotion(MakeFields(mGrid)),
      mTravel(mMotion)
{
    mScratch.fill(mGrid.MakeField());
}

template <std::size_t Size>
FluidStep Solver<Size>::Step(Flow<Size>& flow, const FluidSettings<Size>& settings, float seconds)
{
    Center(flow);
    Trace(seconds);
    constexpr float mostConfinement = 0.5f; // with more in one step, eddies grow faster than carrying smooths them
    if (settings.confinement > 0.0f)
        Confine(flow, std::min(settings.confinement * seconds, mostConfinement));
    for (Field& density : flow.densities)
    {
        Carry(density, std::nullopt, std::exp(-settings.fading * seconds));
        Diffuse(density, mBoundaries.cells, settings.diffusion, seconds, "its diffusion is too great for its cells");
    }
    for (std::size_t axis = 0; axis < Size; ++axis)
    {
        Carry(flow.velocity[axis], axis, 1.0f);
        LetIn(flow.velocity[axis], axis, settings.wind, seconds);
        Diffuse(flow.velocity[axis], mBoundaries.faces[axis], settings.viscosity, seconds,
                "its viscosity is too great for its cells");
    }
    Lift(flow, settings.buoyancy * seconds);
    const FluidStep result = mProjector.Project(flow.velocity, settings.tolerance);

    const double squares = mGrid.SumEachFour([&](std::size_t i) {
        Lanes sum = Splat(0.0f);
        for (const Field& field : flow.velocity)
            sum = sum + Read(field, i) * Read(field, i);
        for (const Field& field : flow.densities)
            sum = sum + Read(field, i) * Splat(0.0f);
        return sum;
    });
    if (!std::isfinite(squares))
        throw Error("Fluid: its velocity or a density would overflow in this step");
    return result;
}

template <std::size_t Size>
void Solver<Size>::Center(const Flow<Size>& flow)
{
    mGrid.ForEachFour([&](std::size_t i) {
        for (std::size_t axis = 0; axis < Size; ++axis)
        {
            const Field& faces = flow.velocity[axis];
            Write(mMotion[axis], i, Mean(Read(faces, i), Read(faces, i + mGrid.strides[axis])));
        }
    });
}

/// By the midpoint rule. A ghost gets what its real neighbour does, or nearly.
template <std::size_t Size>
void Solver<Size>::Trace(float seconds)
{
    const Sampler<Size> sampler(mGrid, {}, mGrid.GetSize() - mGrid.Fill(1));
    mGrid.ForEachFourPlaces([&](std::size_t i, std::array<Lanes, Size> place) {
        for (std::size_t axis = 0; axis < Size; ++axis)
            place[axis] = place[axis] - Read(mMotion[axis], i) * Splat(0.5f * seconds);
        const auto spot = sampler.Locate(place);
        for (std::size_t axis = 0; axis < Size; ++axis)
            Write(mTravel[axis], i, sampler.Sample(mMotion[axis], spot) * Splat(seconds));
    });
}

/// MacCormack's method, as Selle and others (2008) use it: carrying the result back shows the error of carrying it
/// forward. The values that it came from limit the correction, which keeps it stable.
template <std::size_t Size>
void Solver<Size>::Carry(Field& field, std::optional<std::size_t> faceAxis, float kept)
{
    const Domain<Size>& domain = faceAxis ? mBoundaries.faces[*faceAxis] : mBoundaries.cells;
    const Sampler<Size>& sampler = domain.sampler;
    const std::size_t behind = faceAxis ? mGrid.strides[*faceAxis] : 0;
    const auto follow = [&](std::size_t i, std::array<Lanes, Size> place, float way) {
        for (std::size_t axis = 0; axis < Size; ++axis)
            place[axis] = place[axis] + (Read(mTravel[axis], i) + Read(mTravel[axis], i - behind)) * Splat(0.5f * way);
        return sampler.Locate(place);
    };
    Field& rough = mScratch[0];
    Field& least = mScratch[1];
    Field& most = mScratch[2];
    mGrid.ForEachFourPlaces([&](std::size_t i, const std::array<Lanes, Size>& place) {
        const auto spot = follow(i, place, -1.0f);
        const auto corners = sampler.Gather(field, spot);
        Lanes low = corners[0];
        Lanes high = corners[0];
        for (const Lanes corner : corners)
        {
            low = Min(low, corner);
            high = Max(high, corner);
        }
        Write(rough, i, sampler.Blend(corners, spot) * Read(domain.mask, i));
        Write(least, i, low);
        Write(most, i, high);
    });
    mGrid.ForEachFourPlaces([&](std::size_t i, const std::array<Lanes, Size>& place) {
        const Lanes error = (Read(field, i) - sampler.Sample(rough, follow(i, place, 1.0f))) * Splat(0.5f);
        const Lanes corrected = Min(Max(Read(rough, i) + error, Read(least, i)), Read(most, i));
        Write(field, i, Flush(corrected * Splat(kept)) * Read(domain.mask, i));
    });
}

/// Gives the wind's velocity to what has come in by an open side in this step, drawn or blown. If it had that of the
/// fluid inside, it would bring energy from nowhere, and a draught would grow without end.
template <std::size_t Size>
void Solver<Size>::LetIn(Field& velocity, std::size_t faceAxis, const Vector<float, Size>& wind, float seconds)
{
    const Field& mask = mBoundaries.faces[faceAxis].mask;
    const auto counts = mGrid.GetSize() + mGrid.Unit(faceAxis);
    for (const OpenSide& side : mBoundaries.openSides)
    {
        const std::size_t axis = side.axis;
        const float inward = side.isHigh ? -1.0f : 1.0f;
        auto begin = mGrid.Fill(0);
        auto end = counts;
        begin[axis] = side.isHigh ? counts[axis] - 1 : 0;
        end[axis] = begin[axis] + 1;
        mGrid.ForEachCell(begin, end, [&](const auto&, std::size_t i) {
            // From the side inwards, as far as the fluid is new.
            for (std::int32_t depth = 0; depth < counts[axis] && mask[i] != 0.0f; ++depth)
            {
                const float drawn = 0.5f * (mTravel[axis][i] + mTravel[axis][i - mGrid.strides[faceAxis]]);
                const float share = std::max(inward * drawn, inward * wind[axis] * seconds) - static_cast<float>(depth);
                if (!(share > 0.0f))
                    break;
                velocity[i] = std::lerp(velocity[i], wind[faceAxis], std::min(share, 1.0f));
                i = side.isHigh ? i - mGrid.strides[axis] : i + mGrid.strides[axis];
            }
        });
    }
}

template <std::size_t Size>
void Solver<Size>::Diffuse(Field& field, const Domain<Size>& domain, float spread, float seconds,
                           std::string_view cause)
{
    if (spread == 0.0f)
        return;
    const int parts = physics::CountParts("Fluid", seconds, 0.25 / Size / spread, cause); // so that nothing overshoots
    const Lanes share = Splat(spread * seconds / static_cast<float>(parts));
    for (int part = 0; part < parts; ++part)
    {
        mGrid.ForEachFour([&](std::size_t i) {
            Lanes laplacian = Splat(0.0f) - Read(field, i) * Read(domain.leaking, i);
            for (const std::size_t stride : mGrid.strides)
                laplacian = laplacian + (Read(field, i - stride) + Read(field, i + stride));
            Write(mScratch[0], i, Flush(Read(field, i) + share * laplacian) * Read(domain.mask, i));
        });
        field.swap(mScratch[0]);
    }
}

/// Vorticity confinement (Fedkiw, Stam and Jensen 2001) gives back the eddies that a coarse grid smooths away.
/// It overwrites mMotion.
template <std::size_t Size>
void Solver<Size>::Confine(Flow<Size>& flow, float strength)
{
    constexpr std::size_t firstTurn = Size == 2 ? 2 : 0; // in a plane, the curl is along z
    Field& swirl = mScratch[3];
    mGrid.ForEachFour([&](std::size_t i) {
        Lanes squares = Splat(0.0f);
        for (std::size_t axis = firstTurn; axis < 3; ++axis)
        {
            const std::size_t a = (axis + 1) % 3;
            const std::size_t b = (axis + 2) % 3;
            const Lanes curl = (Slope(mMotion[b], i, mGrid.strides[a]) - Slope(mMotion[a], i, mGrid.strides[b])) *
                               Read(mBoundaries.inner, i);
            Write(mScratch[axis], i, curl);
            squares = squares + curl * curl;
        }
        Write(swirl, i, Sqrt(squares));
    });
    std::array<Field, Size>& push = mMotion;
    mGrid.ForEachFour([&](std::size_t i) {
        std::array<Lanes, 3> toEddy{Splat(0.0f), Splat(0.0f), Splat(0.0f)};
        std::array<Lanes, 3> curl = toEddy;
        Lanes squares = Splat(0.0f);
        for (std::size_t axis = 0; axis < Size; ++axis)
        {
            toEddy[axis] = Slope(swirl, i, mGrid.strides[axis]);
            squares = squares + toEddy[axis] * toEddy[axis];
        }
        for (std::size_t axis = firstTurn; axis < 3; ++axis)
            curl[axis] = Read(mScratch[axis], i);
        // It fades out at an eddy's very middle, where there is no way towards it.
        const Lanes scale = Splat(strength) / (Sqrt(squares) + Read(swirl, i) * Splat(0.02f) + Splat(1e-12f));
        for (std::size_t axis = 0; axis < Size; ++axis)
        {
            const std::size_t a = (axis + 1) % 3;
            const std::size_t b = (axis + 2) % 3;
            Write(push[axis], i, (toEddy[a] * curl[b] - toEddy[b] * curl[a]) * scale);
        }
    });
    mGrid.ForEachFour([&](std::size_t i) {
        for (std::size_t axis = 0; axis < Size; ++axis)
        {
            const Lanes gain = Mean(Read(push[axis], i), Read(push[axis], i - mGrid.strides[axis]));
            Write(flow.velocity[axis], i, Read(flow.velocity[axis], i) + gain * Read(mBoundaries.faces[axis].mask, i));
        }
    });
}

template <std::size_t Size>
void Solver<Size>::Lift(Flow<Size>& flow, const Vector<float, Size>& gain)
{
    const Field& density = flow.densities.front();
    for (std::size_t axis = 0; axis < Size; ++axis)
    {
        if (gain[axis] == 0.0f)
            continue;
        // On an open side, the opening of 2 makes the mean with a ghost the real cell's density.
        mGrid.ForEachFour([&](std::size_t i) {
            const Lanes mean = Mean(Read(density, i), Read(density, i - mGrid.strides[axis]));
            Write(flow.velocity[axis], i,
                  Read(flow.velocity[axis], i) + mean * Splat(gain[axis]) * Read(mBoundaries.openings[axis], i));
        });
    }
}

template class Solver<2>;
template class Solver<3>;
} // namespace wm::fluid
