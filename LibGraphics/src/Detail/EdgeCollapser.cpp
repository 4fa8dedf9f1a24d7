#include "Detail/EdgeCollapser.h"

#include "SceneGraph/MeshData.h"
#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>
#include <map>
#include <ranges>

namespace wm
{
namespace
{
/// The cosine of the most that one collapse may turn a triangle by.
constexpr double gLeastAlignment = 0.25;
} // namespace

void EdgeCollapser::Quadric::Add(const Place& normal, const Place& point, double area) noexcept
{
    const Vector4<double> plane{normal.x, normal.y, normal.z, -Dot(normal, point)};
    for (std::size_t i = 0; i < rows.size(); ++i)
        rows[i] += plane * (plane[i] * area);
    weight += area;
}

void EdgeCollapser::Quadric::Add(const Quadric& other) noexcept
{
    for (std::size_t i = 0; i < rows.size(); ++i)
        rows[i] += other.rows[i];
    weight += other.weight;
}

double EdgeCollapser::Quadric::Evaluate(const Place& place) const noexcept
{
    const Vector4<double> p{place.x, place.y, place.z, 1.0};
    const double sum = Dot(p, rows[0] * p.x + rows[1] * p.y + rows[2] * p.z + rows[3]);
    return sum > 0.0 ? sum / weight : 0.0;
}

EdgeCollapser::EdgeCollapser(const Geometry& geometry)
{
    const std::string owner = Format("the geometry '{}'", geometry.GetName());
    if (geometry.GetPrimitiveType() > PrimitiveType::TriangleFan)
        throw Error("{} is not of triangles, so it has no edges to collapse", owner);
    const std::vector<Float3> positions = ReadPositions(geometry, owner);
    if (!std::ranges::all_of(positions, [](const Float3& p) { return std::isfinite(p.x + p.y + p.z); }))
        throw Error("{} has a position that is not finite", owner);
    Weld(positions);

    const std::vector<std::uint32_t> corners = ReadCorners(geometry, positions.size(), owner);
    for (std::size_t first = 0; first < corners.size(); first += 3)
    {
        const Corners triangle{corners[first], corners[first + 1], corners[first + 2]};
        const auto [a, b, c] = Corners{mPointOf[triangle[0]], mPointOf[triangle[1]], mPointOf[triangle[2]]};
        if (a == b || b == c || c == a)
            continue;
        for (const std::uint32_t point : {a, b, c})
            mPoints[point].triangles.push_back(static_cast<std::uint32_t>(mTriangles.size()));
        mTriangles.push_back(triangle);
    }
    for (std::uint32_t triangle = 0; triangle < mTriangles.size(); ++triangle)
        AddPlanes(triangle);
}

void EdgeCollapser::Run(CollapseRecords& records)
{
    const std::vector<Corners> whole = mTriangles;
    records.mFates.resize(mPointOf.size());
    for (std::uint32_t point = 0; point < mPoints.size(); ++point)
        MakeOffer(point);
    while (!mOffers.empty() && mTriangles.size() - mGone.size() > 4)
    {
        const Offer offer = mOffers.top();
        mOffers.pop();
        if (offer.version != mPoints[offer.from].version)
            continue;
        if (MayCollapse(offer.from, offer.to))
            Collapse(offer, records);
        else
            MakeOffer(offer.from);
    }

    std::vector<bool> isGone(whole.size());
    for (const std::uint32_t triangle : mGone)
        isGone[triangle] = true;
    for (std::uint32_t triangle = 0; triangle < whole.size(); ++triangle)
    {
        if (!isGone[triangle])
            mGone.push_back(triangle);
    }
    for (const std::uint32_t triangle : std::views::reverse(mGone))
        records.mIndices.insert(records.mIndices.end(), whole[triangle].begin(), whole[triangle].end());
}

void EdgeCollapser::Weld(std::span<const Float3> positions)
{
    std::map<std::array<float, 3>, std::uint32_t> known;
    for (const auto& [x, y, z] : positions)
    {
        const auto [entry, isNew] = known.try_emplace({x, y, z}, static_cast<std::uint32_t>(mPoints.size()));
        if (isNew)
            mPoints.push_back({{x, y, z}});
        mPointOf.push_back(entry->second);
    }
}

// An edge of a border or a seam also gets a plane across the surface, which keeps it from being straightened.
void EdgeCollapser::AddPlanes(std::uint32_t triangle)
{
    const Place doubleArea = GetNormal(triangle, 0, 0);
    const Place normal = Normalize(doubleArea);
    const Corners& corners = mTriangles[triangle];
    for (std::size_t i = 0; i < 3; ++i)
    {
        Point& start = mPoints[mPointOf[corners[i]]];
        Point& end = mPoints[mPointOf[corners[(i + 1) % 3]]];
        start.quadric.Add(normal, start.place, 0.5 * Length(doubleArea));
        const auto sharesEdge = [&](std::uint32_t other) {
            return other != triangle && std::ranges::count(mTriangles[other], corners[i]) > 0 &&
                   std::ranges::count(mTriangles[other], corners[(i + 1) % 3]) > 0;
        };
        if (std::ranges::any_of(start.triangles, sharesEdge))
            continue;
        const Place edge = end.place - start.place;
        for (Point* point : {&start, &end})
            point->quadric.Add(Normalize(Cross(edge, normal)), start.place, Dot(edge, edge));
    }
}

const std::uint32_t* EdgeCollapser::FindCorner(std::uint32_t triangle, std::uint32_t point) const noexcept
{
    for (const std::uint32_t& vertex : mTriangles[triangle])
    {
        if (mPointOf[vertex] == point)
            return &vertex;
    }
    return nullptr;
}

EdgeCollapser::Place EdgeCollapser::GetNormal(std::uint32_t triangle, std::uint32_t from,
                                              std::uint32_t to) const noexcept
{
    const auto corner = [&](std::size_t i) {
        const std::uint32_t point = mPointOf[mTriangles[triangle][i]];
        return mPoints[point == from ? to : point].place;
    };
    return Cross(corner(1) - corner(0), corner(2) - corner(0));
}

std::vector<std::uint32_t> EdgeCollapser::ListNeighbors(std::uint32_t point) const
{
    std::vector<std::uint32_t> neighbors;
    neighbors.reserve(2 * mPoints[point].triangles.size());
    for (const std::uint32_t triangle : mPoints[point].triangles)
    {
        for (const std::uint32_t vertex : mTriangles[triangle])
        {
            if (mPointOf[vertex] != point)
                neighbors.push_back(mPointOf[vertex]);
        }
    }
    std::ranges::sort(neighbors);
    return neighbors;
}

std::optional<EdgeCollapser::Heirs> EdgeCollapser::FindHeirs(std::uint32_t from, std::uint32_t to) const
{
    Heirs heirs;
    for (const std::uint32_t triangle : mPoints[from].triangles)
    {
        if (const std::uint32_t* heir = FindCorner(triangle, to))
            heirs.emplace_back(*FindCorner(triangle, from), *heir);
    }
    std::ranges::sort(heirs);
    heirs.erase(std::ranges::unique(heirs).begin(), heirs.end());
    const auto hasOneHeir = [&](std::uint32_t triangle) {
        return std::ranges::count(heirs, *FindCorner(triangle, from), &Heirs::value_type::first) == 1;
    };
    return std::ranges::all_of(mPoints[from].triangles, hasOneHeir) ? std::optional(heirs) : std::nullopt;
}

bool EdgeCollapser::MayCollapse(std::uint32_t from, std::uint32_t to) const
{
    std::vector<std::uint32_t> own = ListNeighbors(from);
    const std::size_t edgeEnds = own.size();
    const std::ptrdiff_t shared = std::ranges::count(own, to);
    own.erase(std::ranges::unique(own).begin(), own.end());
    const bool isOnBorder = 2 * own.size() != edgeEnds;
    if (shared != (isOnBorder ? 1 : 2))
        return false;

    // With any further neighbour in common, the surface would be pinched.
    const std::vector<std::uint32_t> others = ListNeighbors(to);
    if (std::ranges::count_if(own, [&](std::uint32_t point) { return std::ranges::binary_search(others, point); }) !=
        shared)
        return false;
    const auto keepsItsSide = [&](std::uint32_t triangle) {
        const Place before = Normalize(GetNormal(triangle, from, from));
        return FindCorner(triangle, to) != nullptr || before == Place() ||
               Dot(before, Normalize(GetNormal(triangle, from, to))) > gLeastAlignment;
    };
    return std::ranges::all_of(mPoints[from].triangles, keepsItsSide) && FindHeirs(from, to);
}

void EdgeCollapser::MakeOffer(std::uint32_t from)
{
    Point& point = mPoints[from];
    ++point.version;
    std::vector<Offer> offers;
    for (const std::uint32_t to : ListNeighbors(from))
    {
        // Among equals, as on a plane, the shortest edge goes first. Otherwise one point would gather all the others.
        const Place edge = mPoints[to].place - point.place;
        if (offers.empty() || offers.back().to != to)
            offers.push_back(
                {point.quadric.Evaluate(mPoints[to].place) + 1e-10 * Dot(edge, edge), from, to, point.version});
    }
    std::ranges::sort(offers);
    const auto best = std::ranges::find_if(offers, [&](const Offer& offer) { return MayCollapse(from, offer.to); });
    if (best != offers.end())
        mOffers.push(*best);
}

void EdgeCollapser::Collapse(const Offer& offer, CollapseRecords& records)
{
    for (const auto& [vertex, heir] : FindHeirs(offer.from, offer.to).value_or(Heirs()))
        records.mFates[vertex] = {static_cast<std::uint32_t>(records.mSteps.size()), heir};
    std::vector<std::uint32_t> neighbors = ListNeighbors(offer.from);
    for (const std::uint32_t triangle : std::exchange(mPoints[offer.from].triangles, {}))
    {
        if (FindCorner(triangle, offer.to) != nullptr)
        {
            mGone.push_back(triangle);
            for (const std::uint32_t vertex : mTriangles[triangle])
                std::erase(mPoints[mPointOf[vertex]].triangles, triangle);
            continue;
        }
        for (std::uint32_t& vertex : mTriangles[triangle])
            vertex = mPointOf[vertex] == offer.from ? records.mFates[vertex].heir : vertex;
        mPoints[offer.to].triangles.push_back(triangle);
    }
    mPoints[offer.to].quadric.Add(mPoints[offer.from].quadric);
    ++mPoints[offer.from].version;

    const float before = records.mSteps.empty() ? 0.0f : records.mSteps.back().error;
    records.mSteps.push_back({static_cast<std::uint32_t>(mTriangles.size() - mGone.size()),
                              std::max(before, static_cast<float>(std::sqrt(offer.cost)))});
    neighbors.erase(std::ranges::unique(neighbors).begin(), neighbors.end());
    for (const std::uint32_t neighbor : neighbors)
        MakeOffer(neighbor);
}
} // namespace wm
