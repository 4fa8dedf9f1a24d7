#include <Wildmere/Mathematics/Meshes/SimplexMesh.h>

#include <numeric>

namespace wm
{
namespace meshes
{
namespace
{
/// The cell's vertices but one, in their order.
template <std::size_t Size>
std::array<std::uint32_t, Size - 1> Without(const std::array<std::uint32_t, Size>& cell, std::size_t corner)
{
    std::array<std::uint32_t, Size - 1> facet{};
    for (std::size_t i = 0; i + 1 < Size; ++i)
        facet[i] = cell[i < corner ? i : i + 1];
    return facet;
}

template <std::size_t Size>
SimplexKey<Size - 1> GetFacetKey(const SimplexKey<Size>& cell, std::size_t corner)
{
    return SimplexKey<Size - 1>(Without(cell.GetVertices(), corner));
}

/// Whether the cell gives the facet the orientation of its key.
template <std::size_t Size>
bool RunsForward(const std::array<std::uint32_t, Size>& cell, const SimplexKey<Size - 1>& facet)
{
    std::size_t corner = 0;
    while (std::ranges::count(facet.GetVertices(), cell[corner]) != 0)
        ++corner;
    return IsEvenPermutation(Without(cell, corner)) == (corner % 2 == 0);
}

template <class T>
std::size_t FindSorted(const std::vector<T>& sorted, const T& value)
{
    return static_cast<std::size_t>(std::lower_bound(sorted.begin(), sorted.end(), value) - sorted.begin());
}

template <class Map>
std::vector<typename Map::key_type> ListKeys(const Map& map)
{
    std::vector<typename Map::key_type> keys;
    keys.reserve(map.size());
    for (const auto& entry : map)
        keys.push_back(entry.first);
    return keys;
}

/// Disjoint sets, each named by its least member.
class Partition
{
public:
    explicit Partition(std::size_t count) : mParents(count) { std::iota(mParents.begin(), mParents.end(), 0U); }

    std::size_t Find(std::size_t member)
    {
        while (mParents[member] != member)
        {
            mParents[member] = mParents[mParents[member]];
            member = mParents[member];
        }
        return member;
    }

    void Join(std::size_t a, std::size_t b)
    {
        a = Find(a);
        b = Find(b);
        mParents[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<std::size_t> mParents;
};
} // namespace
} // namespace meshes

template <std::size_t Size, MeshBranching Branching>
MeshInsertion SimplexMesh<Size, Branching>::Insert(const Cell& cell)
{
    const SimplexKey<Size> key(cell);
    if (key.RepeatsVertex())
        return MeshInsertion::RepeatsVertex;
    if (mCells.contains(key))
        return MeshInsertion::AlreadyPresent;
    if constexpr (Branching == MeshBranching::Refused)
    {
        for (std::size_t corner = 0; corner < Size; ++corner)
        {
            const auto facet = mFacets.find(meshes::GetFacetKey(key, corner));
            if (facet != mFacets.end() && facet->second.size() == 2)
                return MeshInsertion::WouldBranch;
        }
    }

    mCells.emplace(key, cell);
    for (std::size_t corner = 0; corner < Size; ++corner)
    {
        auto& cells = mFacets[meshes::GetFacetKey(key, corner)];
        cells.insert(std::lower_bound(cells.begin(), cells.end(), key), key);
    }
    return MeshInsertion::Inserted;
}

template <std::size_t Size, MeshBranching Branching>
bool SimplexMesh<Size, Branching>::Remove(const Cell& cell)
{
    const SimplexKey<Size> key(cell);
    if (mCells.erase(key) == 0)
        return false;
    for (std::size_t corner = 0; corner < Size; ++corner)
    {
        const auto facet = mFacets.find(meshes::GetFacetKey(key, corner));
        std::erase(facet->second, key);
        if (facet->second.empty())
            mFacets.erase(facet);
    }
    return true;
}

template <std::size_t Size, MeshBranching Branching>
bool SimplexMesh<Size, Branching>::Contains(const Cell& cell) const
{
    return mCells.contains(SimplexKey<Size>(cell));
}

template <std::size_t Size, MeshBranching Branching>
auto SimplexMesh<Size, Branching>::ListCells() const -> std::vector<Cell>
{
    std::vector<Cell> cells;
    cells.reserve(mCells.size());
    for (const auto& [key, cell] : mCells)
        cells.push_back(cell);
    return cells;
}

template <std::size_t Size, MeshBranching Branching>
auto SimplexMesh<Size, Branching>::ListFacets() const -> std::vector<Facet>
{
    std::vector<Facet> facets;
    facets.reserve(mFacets.size());
    for (const auto& [facet, cells] : mFacets)
        facets.push_back(facet.GetVertices());
    return facets;
}

template <std::size_t Size, MeshBranching Branching>
auto SimplexMesh<Size, Branching>::ListCellsAt(const Facet& facet) const -> std::vector<Cell>
{
    std::vector<Cell> cells;
    if (const auto found = mFacets.find(SimplexKey<Size - 1>(facet)); found != mFacets.end())
    {
        for (const SimplexKey<Size>& key : found->second)
            cells.push_back(mCells.at(key));
    }
    return cells;
}

template <std::size_t Size, MeshBranching Branching>
auto SimplexMesh<Size, Branching>::ListNeighbors(const Cell& cell) const -> std::vector<Cell>
{
    const SimplexKey<Size> key(cell);
    std::map<SimplexKey<Size>, Cell> found;
    for (std::size_t corner = 0; corner < Size; ++corner)
    {
        for (const Cell& other : ListCellsAt(meshes::Without(cell, corner)))
            found.emplace(SimplexKey<Size>(other), other);
    }
    std::vector<Cell> neighbors;
    for (const auto& [otherKey, other] : found)
    {
        if (otherKey != key)
            neighbors.push_back(other);
    }
    return neighbors;
}

template <std::size_t Size, MeshBranching Branching>
auto SimplexMesh<Size, Branching>::ListComponents() const -> std::vector<std::vector<Cell>>
{
    const auto keys = meshes::ListKeys(mCells);
    meshes::Partition partition(keys.size());
    for (const auto& [facet, cells] : mFacets)
    {
        for (std::size_t i = 1; i < cells.size(); ++i)
            partition.Join(meshes::FindSorted(keys, cells[0]), meshes::FindSorted(keys, cells[i]));
    }

    std::vector<std::vector<Cell>> components;
    std::vector<std::size_t> componentOfFirst(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i)
    {
        const std::size_t first = partition.Find(i);
        if (first == i)
        {
            componentOfFirst[i] = components.size();
            components.emplace_back();
        }
        components[componentOfFirst[first]].push_back(mCells.at(keys[i]));
    }
    return components;
}

template <std::size_t Size, MeshBranching Branching>
auto SimplexMesh<Size, Branching>::ListBoundary() const -> std::vector<Facet>
{
    std::vector<Facet> boundary;
    for (const auto& [facet, cells] : mFacets)
    {
        if (cells.size() != 1)
            continue;
        boundary.push_back(facet.GetVertices());
        if (!meshes::RunsForward(mCells.at(cells[0]), facet))
            std::swap(boundary.back().front(), boundary.back().back());
    }
    return boundary;
}

template <std::size_t Size, MeshBranching Branching>
bool SimplexMesh<Size, Branching>::IsClosed() const
{
    return std::ranges::none_of(mFacets, [](const auto& facet) { return facet.second.size() == 1; });
}

template <std::size_t Size, MeshBranching Branching>
std::vector<std::uint32_t> SimplexMesh<Size, Branching>::ListPinchedVertices() const
{
    const auto keys = meshes::ListKeys(mCells);
    const auto findCorner = [&](const SimplexKey<Size>& cell, std::uint32_t vertex) {
        const auto before = std::ranges::find(cell.GetVertices(), vertex) - cell.GetVertices().begin();
        return Size * meshes::FindSorted(keys, cell) + static_cast<std::size_t>(before);
    };
    meshes::Partition fans(Size * keys.size());
    for (const auto& [facet, cells] : mFacets)
    {
        for (std::size_t i = 1; i < cells.size(); ++i)
        {
            for (const std::uint32_t vertex : facet.GetVertices())
                fans.Join(findCorner(cells[0], vertex), findCorner(cells[i], vertex));
        }
    }

    std::map<std::uint32_t, std::size_t> fanCounts;
    for (std::size_t corner = 0; corner < Size * keys.size(); ++corner)
    {
        if (fans.Find(corner) == corner)
            ++fanCounts[keys[corner / Size].GetVertices()[corner % Size]];
    }
    std::erase_if(fanCounts, [](const auto& entry) { return entry.second == 1; });
    return meshes::ListKeys(fanCounts);
}

template <std::size_t Size, MeshBranching Branching>
bool SimplexMesh<Size, Branching>::IsOriented() const
{
    return std::ranges::all_of(mFacets, [&](const auto& entry) {
        const auto& [facet, cells] = entry;
        return cells.size() != 2 ||
               meshes::RunsForward(mCells.at(cells[0]), facet) != meshes::RunsForward(mCells.at(cells[1]), facet);
    });
}

template <std::size_t Size, MeshBranching Branching>
bool SimplexMesh<Size, Branching>::Orient()
{
    // Member 2i is cell i as it is, and 2i + 1 is that cell turned over. A set's members agree with each other.
    const auto keys = meshes::ListKeys(mCells);
    meshes::Partition sides(2 * keys.size());
    for (const auto& [facet, cells] : mFacets)
    {
        if (cells.size() != 2)
            continue;
        const auto findSide = [&, &shared = facet](const SimplexKey<Size>& cell) {
            return 2 * meshes::FindSorted(keys, cell) + (meshes::RunsForward(mCells.at(cell), shared) ? 0 : 1);
        };
        const std::size_t a = findSide(cells[0]);
        const std::size_t b = findSide(cells[1]);
        sides.Join(a, b ^ 1U);
        sides.Join(a ^ 1U, b);
        if (sides.Find(a) == sides.Find(a ^ 1U))
            return false;
    }

    std::size_t i = 0;
    for (auto& [key, cell] : mCells)
    {
        if (sides.Find(2 * i++) % 2 != 0)
            std::swap(cell[Size - 2], cell[Size - 1]);
    }
    return true;
}

template class SimplexMesh<2, MeshBranching::Refused>;
template class SimplexMesh<3, MeshBranching::Refused>;
template class SimplexMesh<4, MeshBranching::Refused>;
template class SimplexMesh<3, MeshBranching::Allowed>;
} // namespace wm
