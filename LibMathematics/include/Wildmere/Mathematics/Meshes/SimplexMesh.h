#pragma once

#include <Wildmere/Mathematics/Meshes/SimplexKey.h>

#include <map>
#include <vector>

namespace wm
{
/// Whether more than two cells may share a facet.
enum class MeshBranching : std::uint8_t
{
    Refused,
    Allowed
};

/// Unless it is `Inserted`, the mesh is as it was.
enum class MeshInsertion : std::uint8_t
{
    Inserted,
    AlreadyPresent, ///< In either orientation.
    RepeatsVertex,
    WouldBranch ///< One of its facets already has two cells.
};

/// An editable mesh of cells with `Size` vertices each: edges, triangles or tetrahedra. Their facets are vertices,
/// edges or triangles. It knows indices, and no positions. Lists come in the order of their keys, whatever the order
/// of the edits. It exists in the four forms that are named below.
template <std::size_t Size, MeshBranching Branching>
class SimplexMesh
{
public:
    using Cell = std::array<std::uint32_t, Size>;
    using Facet = std::array<std::uint32_t, Size - 1>;

    [[nodiscard]] MeshInsertion Insert(const Cell& cell);
    /// Takes its vertices in any order. False if it was absent.
    bool Remove(const Cell& cell);

    [[nodiscard]] bool Contains(const Cell& cell) const;
    [[nodiscard]] std::size_t GetCellCount() const noexcept { return mCells.size(); }
    [[nodiscard]] std::vector<Cell> ListCells() const;
    /// Each once, with its vertices from the least.
    [[nodiscard]] std::vector<Facet> ListFacets() const;
    /// Those that have the facet, whose vertices may be in any order.
    [[nodiscard]] std::vector<Cell> ListCellsAt(const Facet& facet) const;
    /// The others that share a facet with it.
    [[nodiscard]] std::vector<Cell> ListNeighbors(const Cell& cell) const;

    /// The sets of cells that facets join.
    [[nodiscard]] std::vector<std::vector<Cell>> ListComponents() const;
    /// The facets that have one cell. Edges run as their triangles do. Triangles face out of a tetrahedron whose first
    /// three vertices are counter-clockwise, seen from its fourth.
    [[nodiscard]] std::vector<Facet> ListBoundary() const;
    /// Whether it has no boundary.
    [[nodiscard]] bool IsClosed() const;
    /// Those where cells meet that no chain of facets at that vertex joins, as in a bow tie. Insert allows them, as
    /// most orders of building a manifold pass through some.
    [[nodiscard]] std::vector<std::uint32_t> ListPinchedVertices() const;

    /// Whether each facet that has just two cells is run opposite ways by them.
    [[nodiscard]] bool IsOriented() const;
    /// Makes that so, by swapping the last two vertices of some cells; the first cell of each sheet stays. False, and
    /// nothing changes, if it cannot be, as on a Möbius strip.
    [[nodiscard]] bool Orient();

private:
    std::map<SimplexKey<Size>, Cell> mCells;
    std::map<SimplexKey<Size - 1>, std::vector<SimplexKey<Size>>> mFacets; ///< Their cells: sorted, and never none.
};

using VEManifoldMesh = SimplexMesh<2, MeshBranching::Refused>;
using ETManifoldMesh = SimplexMesh<3, MeshBranching::Refused>;
using TSManifoldMesh = SimplexMesh<4, MeshBranching::Refused>;
using ETNonmanifoldMesh = SimplexMesh<3, MeshBranching::Allowed>;
} // namespace wm
