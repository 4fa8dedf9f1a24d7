#pragma once

#include "Resources/Compression/Bptc.h"
#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <functional>

/// The encoders' search for end colours. Colours are in the whole numbers that the format interpolates.
namespace wm::bc
{
using Segment = std::array<Float4, 2>;
/// Gives the nearest ends that a format can store, as its decoder sees them.
using Snap = std::function<Segment(const Segment&)>;

struct Fit
{
    std::array<Segment, 2> segments{}; ///< Of each subset.
    Tile<std::uint8_t> indices{};      ///< Each anchor's is in the lower half.
    float error = 0.0f;                ///< The sum of squares.
};

/// For a partition of one or two subsets. Starts from each one's principal axis, and refines by least squares.
[[nodiscard]] Fit FitBlock(const Tile<Float4>& colors, const Partition& partition,
                           std::span<const std::uint8_t> weights, const Snap& snap);

/// Of the first `count` partitions into two subsets, those whose colours lie nearest to two lines; the best first.
[[nodiscard]] std::array<std::uint32_t, 3> FindBestPartitions(const Tile<Float4>& colors, std::uint32_t count);

[[nodiscard]] Float4 ToColor(const Rgba8& texel) noexcept;

/// The nearest byte that is widened from so many bits.
[[nodiscard]] float SnapByte(float value, std::uint32_t bits) noexcept;
} // namespace wm::bc
