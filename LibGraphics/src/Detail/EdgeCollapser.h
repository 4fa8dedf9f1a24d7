#pragma once

#include <Wildmere/Graphics/Detail/CollapseRecords.h>

#include <queue>

namespace wm
{
/// Moves points onto their neighbours, the cheapest first by Garland and Heckbert's quadric error.
/// A point is a position; where a seam runs through it, it has several vertices.
class EdgeCollapser
{
public:
    explicit EdgeCollapser(const Geometry& geometry);
    void Run(CollapseRecords& records);

private:
    using Place = Vector3<double>;
    using Corners = std::array<std::uint32_t, 3>;
    using Heirs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

    /// A weighted sum of squared distances to planes.
    struct Quadric
    {
        void Add(const Place& normal, const Place& point, double area) noexcept;
        void Add(const Quadric& other) noexcept;
        [[nodiscard]] double Evaluate(const Place& place) const noexcept;

        std::array<Vector4<double>, 4> rows{};
        double weight = 0.0;
    };

    struct Point
    {
        Place place;
        Quadric quadric{};
        std::vector<std::uint32_t> triangles{};
        std::uint32_t version = 0; ///< Offers of an older one are void.
    };

    struct Offer
    {
        double cost;
        std::uint32_t from, to, version;

        auto operator<=>(const Offer&) const = default;
    };

    void Weld(std::span<const Float3> positions);
    void AddPlanes(std::uint32_t triangle);
    /// The triangle's vertex at a point, or null.
    [[nodiscard]] const std::uint32_t* FindCorner(std::uint32_t triangle, std::uint32_t point) const noexcept;
    /// Twice its area long, were the point `from` at `to`.
    [[nodiscard]] Place GetNormal(std::uint32_t triangle, std::uint32_t from, std::uint32_t to) const noexcept;
    /// Sorted, and once for each triangle that they share with it.
    [[nodiscard]] std::vector<std::uint32_t> ListNeighbors(std::uint32_t point) const;
    /// Which vertex would take the place of each of `from`'s; nothing if one has no edge to go along.
    [[nodiscard]] std::optional<Heirs> FindHeirs(std::uint32_t from, std::uint32_t to) const;
    [[nodiscard]] bool MayCollapse(std::uint32_t from, std::uint32_t to) const;
    void MakeOffer(std::uint32_t from);
    void Collapse(const Offer& offer, CollapseRecords& records);

    std::vector<Point> mPoints;
    std::vector<std::uint32_t> mPointOf; ///< For each vertex.
    std::vector<Corners> mTriangles;
    std::vector<std::uint32_t> mGone; ///< Triangles, in the order of their going.
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>> mOffers;
};
} // namespace wm
