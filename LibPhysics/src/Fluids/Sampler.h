#pragma once

#include "Fluids/Grid.h"

namespace wm::fluid
{
/// Interpolates fields linearly, at four places at once. A place is in cells, and whole at a field's values.
template <std::size_t Size>
class Sampler
{
public:
    using Place = std::array<Lanes, Size>;
    using Corners = std::array<Lanes, std::size_t{1} << Size>;

    /// The samples round four places.
    struct Spot
    {
        std::array<std::size_t, 4> first;
        Place shares;
    };

    /// Places are kept from `lowest` to `highest`, and NaN is the lowest.
    Sampler(const Grid<Size>& grid, const Vector<std::int32_t, Size>& lowest, const Vector<std::int32_t, Size>& highest)
        : mStrides(grid.strides), mOrigin(grid.GetIndex({}))
    {
        for (std::size_t axis = 0; axis < Size; ++axis)
        {
            mLowest[axis] = Splat(static_cast<float>(lowest[axis]));
            mHighest[axis] = Splat(static_cast<float>(highest[axis]));
        }
    }

    [[nodiscard]] Spot Locate(const Place& place) const noexcept
    {
        Spot spot;
        spot.first.fill(mOrigin);
        for (std::size_t axis = 0; axis < Size; ++axis)
        {
            const Lanes within = Min(Max(place[axis], mLowest[axis]), mHighest[axis]);
            const Lanes rounder = Splat(0x1.8p23f); // adding it leaves no fraction
            const Lanes whole = Max(within - Splat(0.5f) + rounder - rounder, mLowest[axis]);
            spot.shares[axis] = within - whole;
            const auto steps = detail::As<std::array<float, 4>>(whole);
            for (std::size_t lane = 0; lane < 4; ++lane)
                spot.first[lane] += static_cast<std::size_t>(static_cast<std::ptrdiff_t>(steps[lane])) * mStrides[axis];
        }
        return spot;
    }

    /// Bit i of a corner's number says that it is the higher along axis i.
    [[nodiscard]] Corners Gather(const Field& field, const Spot& spot) const noexcept
    {
        Corners corners;
        for (std::size_t row = 0; row < corners.size() / 2; ++row)
        {
            const std::size_t offset = (row & 1U) * mStrides[1] + (row >> 1U) * mStrides[Size - 1];
            corners[2 * row] = Read(field, spot.first[0] + offset);
            corners[2 * row + 1] = Read(field, spot.first[1] + offset);
            Lanes third = Read(field, spot.first[2] + offset);
            Lanes fourth = Read(field, spot.first[3] + offset);
            TransposeLanes(corners[2 * row], corners[2 * row + 1], third, fourth);
        }
        return corners;
    }

    [[nodiscard]] static Lanes Blend(Corners corners, const Spot& spot) noexcept
    {
        for (std::size_t axis = 0; axis < Size; ++axis)
        {
            for (std::size_t i = 0; i < corners.size() >> (axis + 1); ++i)
                corners[i] = corners[2 * i] + (corners[2 * i + 1] - corners[2 * i]) * spot.shares[axis];
        }
        return corners[0];
    }

    [[nodiscard]] Lanes Sample(const Field& field, const Spot& spot) const noexcept
    {
        return Blend(Gather(field, spot), spot);
    }

private:
    std::array<std::size_t, Size> mStrides;
    std::size_t mOrigin;
    Place mLowest, mHighest;
};
} // namespace wm::fluid
