#include <Wildmere/Mathematics/Meshes/BasicMesh.h>
#include <Wildmere/Mathematics/Meshes/SimplexMesh.h>
#include <Wildmere/Mathematics/Meshes/Weld.h>

#include "Support/TestSupport.h"
#include "Support/Trials.h"

#include <bit>
#include <limits>
#include <unordered_set>

namespace wm::test
{
namespace
{
using Numbers = std::vector<std::uint32_t>;
using Triangles = std::vector<TriangleIndices>;

template <std::size_t Size>
std::array<std::uint32_t, Size> RollCell(Dice& dice, std::size_t vertexCount)
{
    std::array<std::uint32_t, Size> cell{};
    for (std::uint32_t& vertex : cell)
        vertex = static_cast<std::uint32_t>(dice.Below(vertexCount));
    return cell;
}

/// A bit for each vertex.
unsigned ToBits(std::span<const std::uint32_t> vertices)
{
    unsigned bits = 0;
    for (const std::uint32_t vertex : vertices)
        bits |= 1U << vertex;
    return bits;
}

template <class Cells>
std::vector<unsigned> ListBits(const Cells& cells)
{
    std::vector<unsigned> list(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i)
        list[i] = ToBits(cells[i]);
    std::ranges::sort(list);
    return list;
}

/// A mesh of a few vertices, as sorted sets of bits that are searched by brute force.
struct NaiveMesh
{
    int size;
    MeshBranching branching;
    std::vector<unsigned> cells{};

    [[nodiscard]] std::vector<unsigned> GetCellsWith(unsigned vertices) const
    {
        std::vector<unsigned> found = cells;
        std::erase_if(found, [&](unsigned cell) { return (cell & vertices) != vertices; });
        return found;
    }

    [[nodiscard]] std::vector<unsigned> ListFacets(std::size_t mostCells) const
    {
        std::vector<unsigned> facets;
        for (unsigned facet = 0; facet < 128; ++facet)
        {
            const std::size_t count = std::popcount(facet) == size - 1 ? GetCellsWith(facet).size() : 0;
            if (count >= 1 && count <= mostCells)
                facets.push_back(facet);
        }
        return facets;
    }

    [[nodiscard]] std::vector<unsigned> ListNeighbors(unsigned cell) const
    {
        std::vector<unsigned> found = cells;
        std::erase_if(found, [&](unsigned other) { return std::popcount(cell & other) != size - 1; });
        return found;
    }

    /// Among the cells that have `vertices`.
    [[nodiscard]] std::size_t CountComponents(unsigned vertices) const
    {
        std::vector<unsigned> left = GetCellsWith(vertices);
        std::size_t count = 0;
        for (; !left.empty(); ++count)
        {
            std::vector<unsigned> reached{left.back()};
            for (std::size_t i = 0; i < reached.size(); ++i)
            {
                if (std::erase(left, reached[i]) != 0)
                    std::ranges::copy(ListNeighbors(reached[i]), std::back_inserter(reached));
            }
        }
        return count;
    }

    MeshInsertion Insert(unsigned cell)
    {
        if (std::popcount(cell) != size)
            return MeshInsertion::RepeatsVertex;
        if (!GetCellsWith(cell).empty())
            return MeshInsertion::AlreadyPresent;
        for (unsigned bit = 1; bit < 128 && branching == MeshBranching::Refused; bit *= 2)
        {
            if ((cell & bit) != 0 && GetCellsWith(cell ^ bit).size() == 2)
                return MeshInsertion::WouldBranch;
        }
        cells.insert(std::ranges::lower_bound(cells, cell), cell);
        return MeshInsertion::Inserted;
    }
};

template <std::size_t Size, MeshBranching Branching>
void ExpectRandomEditsAgree()
{
    Dice dice(Size);
    SimplexMesh<Size, Branching> mesh;
    NaiveMesh naive{Size, Branching};
    for (int edit = 0; edit < 400; ++edit)
    {
        const auto cell = RollCell<Size>(dice, 7);
        if (dice.Below(4) < (edit % 200 < 100 ? 3U : 1U))
            ASSERT_EQ(mesh.Insert(cell), naive.Insert(ToBits(cell)));
        else
            ASSERT_EQ(mesh.Remove(cell), std::erase(naive.cells, ToBits(cell)) == 1);

        ASSERT_EQ(ListBits(mesh.ListCells()), naive.cells);
        ASSERT_EQ(mesh.Contains(cell), std::ranges::count(naive.cells, ToBits(cell)) == 1);
        ASSERT_EQ(ListBits(mesh.ListFacets()), naive.ListFacets(99));
        ASSERT_EQ(ListBits(mesh.ListBoundary()), naive.ListFacets(1));
        ASSERT_EQ(mesh.IsClosed(), naive.ListFacets(1).empty());
        ASSERT_EQ(ListBits(mesh.ListNeighbors(cell)), naive.ListNeighbors(ToBits(cell)));
        ASSERT_EQ(mesh.ListComponents().size(), naive.CountComponents(0));
        Numbers pinched{0, 1, 2, 3, 4, 5, 6};
        std::erase_if(pinched, [&](std::uint32_t vertex) { return naive.CountComponents(1U << vertex) < 2; });
        ASSERT_EQ(mesh.ListPinchedVertices(), pinched);
        auto turned = mesh;
        const bool isOrientable = turned.Orient();
        ASSERT_EQ(isOrientable, turned.IsOriented());
        ASSERT_EQ(turned.ListCells() == mesh.ListCells(), mesh.IsOriented() || !isOrientable);
    }
}

template <class Mesh>
Mesh Build(const std::vector<typename Mesh::Cell>& cells)
{
    Mesh mesh;
    for (const auto& cell : cells)
        EXPECT_EQ(mesh.Insert(cell), MeshInsertion::Inserted);
    return mesh;
}

Numbers ToList(std::span<const std::uint32_t> numbers)
{
    return {numbers.begin(), numbers.end()};
}

/// The numbers of those that have all of `vertices`, and repeat none.
template <std::size_t Size>
Numbers FindHolders(std::span<const std::array<std::uint32_t, Size>> cells, unsigned vertices)
{
    Numbers holders;
    for (std::uint32_t i = 0; i < cells.size(); ++i)
    {
        if ((ToBits(cells[i]) & vertices) == vertices && std::popcount(ToBits(cells[i])) == Size)
            holders.push_back(i);
    }
    return holders;
}

TEST(SimplexKeys, IgnoreOrderWhichParityTells)
{
    TetrahedronIndices vertices{2, 5, 7, 9};
    const std::array<Vector3<double>, 10> places{{{}, {}, {}, {}, {}, {1, 0, 0}, {}, {0, 1, 0}, {}, {0, 0, 1}}};
    std::unordered_set<TetrahedronKey> keys;
    do
    {
        keys.emplace(vertices);
        const auto edge = [&](std::size_t i) { return places[vertices[i]] - places[vertices[0]]; };
        EXPECT_EQ(IsEvenPermutation(vertices), Dot(Cross(edge(1), edge(2)), edge(3)) > 0);
    } while (std::ranges::next_permutation(vertices).found);
    ASSERT_EQ(keys.size(), 1U);
    EXPECT_EQ(keys.begin()->GetVertices(), (TetrahedronIndices{2, 5, 7, 9}));
    EXPECT_TRUE(EdgeKey({9, 1}) < EdgeKey({2, 3}));
    EXPECT_TRUE(TriangleKey({4, 1, 4}).RepeatsVertex());
}

TEST(SimplexMeshes, AgreeWithBruteForceUnderRandomEdits)
{
    ExpectRandomEditsAgree<2, MeshBranching::Refused>();
    ExpectRandomEditsAgree<3, MeshBranching::Refused>();
    ExpectRandomEditsAgree<4, MeshBranching::Refused>();
    ExpectRandomEditsAgree<3, MeshBranching::Allowed>();
}

TEST(SimplexMeshes, ListInTheOrderOfTheKeys)
{
    const auto mesh = Build<ETNonmanifoldMesh>({{7, 6, 5}, {4, 1, 0}, {0, 1, 2}, {1, 0, 3}});
    const Triangles fin{{0, 1, 2}, {1, 0, 3}, {4, 1, 0}};
    EXPECT_EQ(mesh.GetCellCount(), 4U);
    EXPECT_EQ(mesh.ListCellsAt({1, 0}), fin);
    EXPECT_EQ(mesh.ListComponents(), (std::vector<Triangles>{fin, {{7, 6, 5}}}));
    EXPECT_TRUE(mesh.ListCellsAt({2, 3}).empty());
}

TEST(SimplexMeshes, BoundariesFaceOutward)
{
    EXPECT_EQ(Build<ETManifoldMesh>({{0, 1, 2}, {0, 2, 3}}).ListBoundary(),
              (std::vector<EdgeIndices>{{0, 1}, {3, 0}, {1, 2}, {2, 3}}));

    // A cube, whose vertices' bits are their coordinates, in six tetrahedra of which three are inside out.
    auto cube =
        Build<TSManifoldMesh>({{0, 1, 3, 7}, {0, 1, 5, 7}, {0, 2, 3, 7}, {0, 2, 6, 7}, {0, 4, 5, 7}, {0, 4, 6, 7}});
    EXPECT_FALSE(cube.IsOriented());
    ASSERT_TRUE(cube.Orient());
    const auto place = [](std::uint32_t v) { return Vector3<double>{1.0 * (v & 1U), 0.5 * (v & 2U), 0.25 * (v & 4U)}; };
    const Triangles skin = cube.ListBoundary();
    EXPECT_EQ(skin.size(), 12U);
    for (const auto& [a, b, c] : skin)
        EXPECT_EQ(Dot(Cross(place(b) - place(a), place(c) - place(a)), place(a) - place(7) / 2.0), 0.5);
    EXPECT_TRUE(Build<ETManifoldMesh>(skin).IsClosed());
    EXPECT_TRUE(Build<ETManifoldMesh>(skin).IsOriented());
}

TEST(SimplexMeshes, OrientALoopButNotAMobiusStrip)
{
    auto loop = Build<VEManifoldMesh>({{1, 0}, {1, 2}, {3, 2}, {3, 0}});
    ASSERT_TRUE(loop.Orient());
    EXPECT_EQ(loop.ListCells(), (std::vector<EdgeIndices>{{1, 0}, {0, 3}, {2, 1}, {3, 2}}));

    auto strip = Build<ETManifoldMesh>({{0, 1, 2}, {1, 2, 3}, {2, 3, 4}, {3, 4, 0}, {4, 0, 1}});
    EXPECT_FALSE(strip.Orient());
    EXPECT_TRUE(strip.Remove({1, 0, 4}));
    EXPECT_TRUE(strip.Orient());
}

TEST(BasicMeshes, AgreeWithBruteForce)
{
    Dice dice;
    Triangles triangles(40);
    for (TriangleIndices& triangle : triangles)
        triangle = RollCell<3>(dice, 11);
    const BasicMesh mesh(12, triangles);
    for (std::uint32_t a = 0; a < 12; ++a)
    {
        Numbers neighbors;
        bool isOnBoundary = false;
        for (std::uint32_t b = 0; b < 12; ++b)
        {
            const Numbers sharers = a == b ? Numbers{} : FindHolders<3>(triangles, 1U << a | 1U << b);
            const auto edge = mesh.FindEdge(a, b);
            ASSERT_EQ(edge.has_value(), !sharers.empty());
            if (!edge)
                continue;
            EXPECT_EQ(mesh.GetEdges()[*edge], EdgeKey({a, b}).GetVertices());
            EXPECT_EQ(ToList(mesh.GetEdgeTriangles(*edge)), sharers);
            neighbors.push_back(b);
            isOnBoundary = isOnBoundary || sharers.size() == 1;
        }
        EXPECT_EQ(ToList(mesh.GetVertexNeighbors(a)), neighbors);
        EXPECT_EQ(ToList(mesh.GetVertexEdges(a)), FindHolders(mesh.GetEdges(), 1U << a));
        EXPECT_EQ(ToList(mesh.GetVertexTriangles(a)), FindHolders<3>(triangles, 1U << a));
        EXPECT_EQ(mesh.IsOnBoundary(a), isOnBoundary);
    }
    for (std::uint32_t side = 0; side < 120; ++side)
    {
        const TriangleIndices& triangle = triangles[side / 3];
        Numbers others = FindHolders<3>(triangles, ToBits(triangle) ^ 1U << triangle[side % 3]);
        const bool isShared = std::erase(others, side / 3) == 1 && others.size() == 1;
        EXPECT_EQ(mesh.FindTriangleNeighbor(side / 3, side % 3), isShared ? std::optional(others[0]) : std::nullopt);
    }
    EXPECT_FALSE(mesh.FindEdge(99, 0));
    EXPECT_EQ(BasicMesh(0, {}).GetVertexCount(), 0U);
    EXPECT_TRUE(ThrowsError([] { BasicMesh(2, Triangles{{0, 1, 2}}); }, {"BasicMesh", "index 2", "2 vertices"}));
}

TEST(Welding, KeepsTheFirstOfEachVertex)
{
    Dice dice;
    std::vector<Float3> soup(200);
    std::vector<Float3> firsts;
    for (Float3& vertex : soup)
    {
        for (std::size_t axis = 0; axis < 3; ++axis)
            vertex[axis] = 0.1f * static_cast<float>(dice.Below(4));
        if (std::ranges::count(firsts, vertex) == 0)
            firsts.push_back(vertex);
    }
    const auto welded = WeldVertices(soup);
    EXPECT_TRUE(welded.vertices == firsts);
    for (std::size_t i = 0; i < soup.size(); ++i)
        EXPECT_TRUE(welded.vertices.at(welded.places.at(i)) == soup[i]);
}

TEST(Welding, RenumbersTrianglesAndDropsThoseThatCollapse)
{
    const double nan = std::numeric_limits<double>::quiet_NaN();
    const std::vector<Vector2<double>> vertices{{0, 0}, {1, 0}, {nan, 0}, {-0.0, 0}, {0, 1}, {nan, 0}, {1, 0}};
    const auto welded = WeldVertices(vertices, Triangles{{0, 3, 4}, {3, 6, 4}});
    EXPECT_EQ(welded.places, (Numbers{0, 1, 2, 0, 3, 4, 1}));
    EXPECT_EQ(welded.triangles, (Triangles{{0, 1, 3}}));
    EXPECT_TRUE(WeldVertices(std::vector<Float2>{}).vertices.empty());
    EXPECT_TRUE(ThrowsError([&] { (void)WeldVertices(vertices, Triangles{{0, 1, 7}}); }, {"WeldVertices", "index 7"}));
}
} // namespace
} // namespace wm::test
