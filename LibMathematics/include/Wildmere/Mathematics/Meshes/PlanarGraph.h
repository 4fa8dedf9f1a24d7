#pragma once

#include <Wildmere/Mathematics/Shapes/Polytopes.h>

#include <optional>
#include <span>

namespace wm
{
/// The outline of a region that a graph's edges enclose.
struct PlanarCycle
{
    std::vector<std::uint32_t> vertices; ///< Counter-clockwise, each once, from that of least x, and then least y.
    std::optional<std::size_t> parent;   ///< The innermost other cycle that it lies in, which comes earlier.

    bool operator==(const PlanarCycle&) const = default;
};

struct CycleBasis
{
    std::vector<PlanarCycle> cycles;
    /// The edges that are on no cycle, as paths. Each goes on until it meets a vertex that has not just two edges.
    std::vector<std::vector<std::uint32_t>> filaments;
    std::vector<std::uint32_t> isolatedVertices;

    bool operator==(const CycleBasis&) const = default;
};

/// The minimal cycles of a graph drawn with straight edges, found exactly. Repeated edges count once, and one from a
/// vertex to itself not at all. Nothing if edges cross, or a vertex is on another, or within an edge. Throws Error if
/// an index is out of range, or a vertex is not finite.
[[nodiscard]] std::optional<CycleBasis> FindCycleBasis(std::span<const Vector2<double>> vertices,
                                                       std::span<const EdgeIndices> edges);
[[nodiscard]] std::optional<CycleBasis> FindCycleBasis(std::span<const Float2> vertices,
                                                       std::span<const EdgeIndices> edges);
} // namespace wm
