#pragma once

#include "ComputationalGeometry/Simplices.h"

namespace wm::triangulation
{
/// A triangulation of the plane, kept Delaunay by flips: the core of all those in 2D.
/// An edge is two halves, which have their triangles on their left. It keeps its numbers when it is flipped.
class PlanarMesh
{
public:
    enum class Contact : std::uint8_t
    {
        Inside, ///< The half's triangle.
        OnEdge,
        AtOrigin,
        Outside ///< The half's triangle is a ghost, and the point is strictly on that side.
    };

    struct Place
    {
        Index half;
        Contact contact;
    };

    /// Takes the order's points, which span the plane. Returns the vertex for each place in its input.
    std::vector<Index> InsertAll(InsertionOrder<2>& order);

    /// Gives a vertex its point. It may not be in the triangulation.
    void SetPoint(Index vertex, const Point2& point);
    /// Forgets all edges, and makes a triangle of three vertices that are not in line.
    void Start(Index a, Index b, Index c);
    /// Returns `vertex`, or one that was already at its point. The search begins at the vertex `start`.
    Index Insert(Index vertex, Index start);
    /// Returns false if the rest are in line, after which the mesh must be started again.
    [[nodiscard]] bool Remove(Index vertex);
    /// Like Insert, only while no edge is fixed.
    [[nodiscard]] Place Locate(const Point2& point, Index start) const;

    /// Makes a chain of fixed edges between two vertices, unless it would cross one.
    [[nodiscard]] bool Constrain(Index from, Index to);
    /// For each half, whether an odd number of constraints is between its triangle and infinity.
    [[nodiscard]] std::vector<bool> FindEnclosed() const;

    /// All the finite triangles, or those whose halves are `chosen`.
    [[nodiscard]] Simplices<2> Extract(const std::vector<bool>& chosen = {}) const;

    [[nodiscard]] std::span<const Point2> GetPoints() const noexcept { return mPoints; }
    [[nodiscard]] Index GetAnyVertex() const noexcept { return mAnyVertex; }
    [[nodiscard]] std::array<Index, 3> GetCorners(Index half) const { return {Origin(half), End(half), Apex(half)}; }

private:
    struct Half
    {
        Index origin; ///< gNoIndex if the edge is gone.
        Index next;
    };

    /// How many constraints lie along an edge.
    enum class Cover : std::uint8_t
    {
        Free,
        Odd,
        Even
    };

    /// A part of a constraint that ends at the first vertex on its way.
    struct Stretch
    {
        Index end;
        Index along; ///< The half that it already is, or gNoIndex if it crosses those in mCrossed.
    };

    [[nodiscard]] static Index Twin(Index half) { return half ^ 1U; }
    [[nodiscard]] Index Next(Index half) const { return mHalves[half].next; }
    [[nodiscard]] Index Previous(Index half) const { return Next(Next(half)); }
    /// The next one counter-clockwise from the same origin.
    [[nodiscard]] Index Swing(Index half) const { return Twin(Previous(half)); }
    [[nodiscard]] Index Origin(Index half) const { return mHalves[half].origin; }
    [[nodiscard]] Index End(Index half) const { return Origin(Twin(half)); }
    [[nodiscard]] Index Apex(Index half) const { return End(Next(half)); }
    [[nodiscard]] bool IsFixed(Index half) const { return mCovers[half / 2] != Cover::Free; }
    [[nodiscard]] int Turn(Index a, Index b, Index c) const;

    Index AddEdge(Index from, Index to);
    void Link(Index first, Index second, Index third);
    /// Joins a vertex to the corners of the half's triangle.
    void Split(Index half, Index vertex);
    /// Afterwards the half runs from its twin's apex to its own.
    void Flip(Index half);
    [[nodiscard]] bool IsIllegal(Index half) const;
    /// Adds the edge, and the four round it, to mSuspects.
    void Suspect(Index half);
    void FlipSuspects();

    /// Flips edges away from an origin while that leaves triangles that are the right way round. Returns one that
    /// stays.
    Index ClipEars(Index spoke, std::size_t& degree);
    /// Takes away an origin that has three edges.
    void Unsplit(Index spoke);

    [[nodiscard]] bool HasMoreEdges(Index vertex, Index other) const;
    Stretch Trace(Index from, Index to);
    /// Flips those in mCrossed until one joins the vertices, and returns it.
    Index Uncross(Index from, Index to);

    std::vector<Point2> mPoints;
    std::vector<Index> mLeaving; ///< A half from each vertex.
    std::vector<Half> mHalves;
    std::vector<Cover> mCovers;
    std::vector<Index> mFreeHalves;
    std::vector<Index> mSuspects; ///< Halves that may not be Delaunay.
    std::vector<Index> mCrossed;
    Index mAnyVertex = gNoIndex;
};
} // namespace wm::triangulation
