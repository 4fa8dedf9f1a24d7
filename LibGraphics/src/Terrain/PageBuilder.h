#pragma once

#include <Wildmere/Graphics/Terrain/Terrain.h>

namespace wm
{
/// A page's column and row.
using PageKey = std::pair<std::int32_t, std::int32_t>;

/// A sample's place in the terrain's space. Beyond the source's end it is the last one's. Throws Error for a height
/// that is not finite.
[[nodiscard]] Float3 PlaceSample(const HeightSource& heights, const TerrainOptions& options, std::int32_t column,
                                 std::int32_t row);

/// Makes pages. Every level keeps all the vertices of the page's edges, and all pages are in the terrain's space, so
/// neighbours have the very same edges whichever levels they are drawn at.
class PageBuilder
{
public:
    PageBuilder(HeightSourcePtr heights, const TerrainOptions& options);

    [[nodiscard]] GeometryPtr Build(PageKey page) const;

private:
    /// A sum of vertices that gives the gap between a level and the finest, at one place. The shares add up to 0.
    struct Gauge
    {
        std::array<std::uint16_t, 4> vertices{};
        Float4 shares;
    };

    /// What all pages share.
    struct Level
    {
        IndexBufferPtr indices;
        std::vector<Gauge> gauges; ///< At each vertex, and where edges cross: the widest gap is at one of those.
    };

    [[nodiscard]] std::vector<std::uint16_t> Triangulate(int step) const;
    [[nodiscard]] std::vector<Gauge> GaugeVertices(std::span<const std::uint16_t> indices) const;
    void GaugeCrossings(std::uint16_t from, std::uint16_t to, std::vector<Gauge>& gauges) const;

    HeightSourcePtr mHeights;
    TerrainOptions mOptions;
    int mCells;
    std::vector<Level> mLevels; ///< The finest first.
};
} // namespace wm
