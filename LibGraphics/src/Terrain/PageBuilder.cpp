#include "Terrain/PageBuilder.h"

#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>

namespace wm
{
namespace
{
struct PageVertex
{
    Float3 position, normal;
    Float4 tangent;
    Float2 texCoord;
};

using GridPoint = Vector2<int>;
} // namespace

Float3 PlaceSample(const HeightSource& heights, const TerrainOptions& options, std::int32_t column, std::int32_t row)
{
    if (const std::optional<HeightSize> size = heights.GetSize())
    {
        column = std::max(std::min(column, size->columns - 1), 0);
        row = std::max(std::min(row, size->rows - 1), 0);
    }
    const float height = heights.GetHeight(column, row) * options.heightScale;
    if (!std::isfinite(height))
        throw Error("the heights '{}' are {} at column {} and row {}", heights.GetName(), height, column, row);
    return {static_cast<float>(column) * options.spacing, height, static_cast<float>(row) * options.spacing};
}

PageBuilder::PageBuilder(HeightSourcePtr heights, const TerrainOptions& options)
    : mHeights(std::move(heights)), mOptions(options), mCells(static_cast<int>(options.pageCells))
{
    for (int step = 1; step <= mCells; step *= 2)
    {
        const std::vector<std::uint16_t> indices = Triangulate(step);
        Level& level = mLevels.emplace_back();
        level.indices = Make<IndexBuffer>(std::span(indices));
        if (step == 1)
            continue;
        level.gauges = GaugeVertices(indices);
        for (std::size_t i = 0; i < indices.size(); ++i)
        {
            if (const std::uint16_t next = indices[i - i % 3 + (i + 1) % 3]; indices[i] < next)
                GaugeCrossings(indices[i], next, level.gauges);
        }
    }
}

GeometryPtr PageBuilder::Build(PageKey page) const
{
    const std::size_t rimmed = mOptions.pageCells + std::size_t{3}; // normals need a sample beyond each edge
    std::vector<Float3> samples;
    for (int row = -1; row <= mCells + 1; ++row)
    {
        for (int column = -1; column <= mCells + 1; ++column)
            samples.push_back(
                PlaceSample(*mHeights, mOptions, page.first * mCells + column, page.second * mCells + row));
    }
    std::vector<PageVertex> vertices;
    for (std::size_t row = 1; row + 1 < rimmed; ++row)
    {
        for (std::size_t i = row * rimmed + 1; i + 1 < (row + 1) * rimmed; ++i)
        {
            const auto towards = [&](std::size_t apart, const Float3& axis) {
                const Float3 way = samples[i + apart] - samples[i - apart];
                return way == Float3() ? axis : Normalize(way);
            };
            const Float3 east = towards(1, {1.0f, 0.0f, 0.0f});
            vertices.push_back({samples[i],
                                Normalize(Cross(towards(rimmed, {0.0f, 0.0f, 1.0f}), east)),
                                {east.x, east.y, east.z, 1.0f},
                                Float2{samples[i].x, samples[i].z} / mOptions.textureSize});
        }
    }

    const VertexFormat format{{VertexSemantic::Position, AttributeType::Float32x3},
                              {VertexSemantic::Normal, AttributeType::Float32x3},
                              {VertexSemantic::Tangent, AttributeType::Float32x4},
                              {VertexSemantic::TexCoord0, AttributeType::Float32x2}};
    GeometryOptions options{.vertices = {Make<VertexBuffer>(format, std::as_bytes(std::span(vertices)))},
                            .bound = Bound::FromPoints(samples)};
    std::vector<DetailLevel> coarser;
    float error = 0.0f;
    for (const auto& [indices, gauges] : std::span(mLevels).subspan(1))
    {
        for (const auto& [corners, shares] : gauges)
        {
            Float3 gap;
            for (std::size_t i = 1; i < corners.size(); ++i)
                gap += (vertices[corners[i]].position - vertices[corners[0]].position) * shares[i];
            error = std::max(error, Length(gap));
        }
        options.indices = indices;
        coarser.push_back({Make<Geometry>(options), error});
    }
    options.indices = mLevels.front().indices;
    options.levels = std::move(coarser);
    return Make<Geometry>(std::move(options));
}

// A coarse cell at the page's edge is a fan from its middle.
std::vector<std::uint16_t> PageBuilder::Triangulate(int step) const
{
    std::vector<std::uint16_t> indices;
    const auto add = [&](std::initializer_list<GridPoint> corners) {
        for (const auto [column, row] : corners)
            indices.push_back(static_cast<std::uint16_t>(row * (mCells + 1) + column));
    };
    const auto isOnEdge = [&](const GridPoint& point) { return point.x % mCells == 0 || point.y % mCells == 0; };
    const int across = mCells / step;
    for (int cell = 0; cell < across * across; ++cell)
    {
        const GridPoint first{cell % across * step, cell / across * step};
        const std::array corners{first, first + GridPoint{0, step}, first + GridPoint{step, step},
                                 first + GridPoint{step, 0}};
        if (step == 1 || std::ranges::none_of(corners, isOnEdge))
        {
            add({corners[0], corners[1], corners[3], corners[3], corners[1], corners[2]});
            continue;
        }
        for (std::size_t side = 0; side < corners.size(); ++side)
        {
            const GridPoint end = corners[(side + 1) % corners.size()];
            const GridPoint way = (end - corners[side]) / (isOnEdge((corners[side] + end) / 2) ? step : 1);
            for (GridPoint start = corners[side]; start != end; start += way)
                add({first + GridPoint{step, step} / 2, start, start + way});
        }
    }
    return indices;
}

std::vector<PageBuilder::Gauge> PageBuilder::GaugeVertices(std::span<const std::uint16_t> indices) const
{
    const int side = mCells + 1;
    std::vector<Gauge> gauges(static_cast<std::size_t>(side) * static_cast<std::size_t>(side));
    const auto locate = [&](int vertex) { return GridPoint{vertex % side, vertex / side}; };
    const auto area = [](const GridPoint& a, const GridPoint& b) { return static_cast<float>(a.y * b.x - a.x * b.y); };
    for (; !indices.empty(); indices = indices.subspan(3))
    {
        const auto [a, b, c] = std::array{locate(indices[0]), locate(indices[1]), locate(indices[2])};
        for (int row = std::min({a.y, b.y, c.y}); row <= std::max({a.y, b.y, c.y}); ++row)
        {
            for (int column = std::min({a.x, b.x, c.x}); column <= std::max({a.x, b.x, c.x}); ++column)
            {
                const GridPoint p{column, row};
                const Float3 shares =
                    Float3{area(b - p, c - p), area(c - p, a - p), area(a - p, b - p)} / area(b - a, c - a);
                const auto vertex = static_cast<std::uint16_t>(row * side + column);
                if (std::min({shares.x, shares.y, shares.z}) >= 0.0f)
                    gauges[vertex] = {{vertex, indices[0], indices[1], indices[2]},
                                      {-1.0f, shares.x, shares.y, shares.z}};
            }
        }
    }
    return gauges;
}

// The finest edges run along three families of lines: columns, rows and diagonals.
void PageBuilder::GaugeCrossings(std::uint16_t from, std::uint16_t to, std::vector<Gauge>& gauges) const
{
    const int side = mCells + 1;
    const GridPoint start{from % side, from / side};
    const GridPoint way = GridPoint{to % side, to / side} - start;
    const auto number = [&](const GridPoint& point) { return static_cast<std::uint16_t>(point.y * side + point.x); };
    for (const GridPoint& along : {GridPoint{0, 1}, GridPoint{1, 0}, GridPoint{1, -1}})
    {
        const int lines = std::abs(way.x * along.y - way.y * along.x);
        for (int line = 1; line < lines; ++line)
        {
            const GridPoint place = start * lines + way * line; // in parts of a cell
            const int beyond = (along.x != 0 ? place.x : place.y) % lines;
            if (beyond == 0)
                continue;
            const GridPoint first = (place - along * beyond) / lines;
            const float coarse = static_cast<float>(line) / static_cast<float>(lines);
            const float fine = static_cast<float>(beyond) / static_cast<float>(lines);
            gauges.push_back(
                {{from, to, number(first), number(first + along)}, {1.0f - coarse, coarse, fine - 1.0f, -fine}});
        }
    }
}
} // namespace wm
