// The level curves on a cell's faces join into loops, and each loop is filled with triangles. A face's curves depend
// only on that face, so neighbouring cells meet without a gap. No other side of a triangle lies in a face, where the
// neighbour might use it too, so every side has exactly two triangles.
#include "Extraction/CubeCases.h"

#include <Wildmere/Core/Diagnostics/Assert.h>

#include <algorithm>

namespace wm::imagics
{
namespace
{
/// A piece of a loop, which goes counter-clockwise as seen from outside the surface.
struct LoopPiece
{
    CellEdge from, to;
    std::size_t face;
};

/// Removes one loop from `pieces`, and returns it in order.
std::vector<LoopPiece> TakeLoop(std::vector<LoopPiece>& pieces)
{
    std::vector<LoopPiece> loop;
    for (auto next = pieces.begin(); next != pieces.end();
         next = std::ranges::find(pieces, loop.back().to, &LoopPiece::from))
    {
        loop.push_back(*next);
        pieces.erase(next);
    }
    return loop;
}

/// A fan from a vertex whose two faces the loop crosses only once, or else from a hub.
void FillLoop(std::vector<LoopPiece> loop, CubePatch& patch)
{
    const auto isAloneOnFace = [&](const LoopPiece& piece) {
        return std::ranges::count(loop, piece.face, &LoopPiece::face) == 1;
    };
    for (std::size_t turns = 0; turns < loop.size(); ++turns)
    {
        if (isAloneOnFace(loop.front()) && isAloneOnFace(loop.back()))
        {
            for (std::size_t i = 1; i + 1 < loop.size(); ++i)
                patch.triangles.insert(patch.triangles.end(), {loop.front().from, loop[i].from, loop[i].to});
            return;
        }
        std::ranges::rotate(loop, loop.begin() + 1);
    }
    WM_ASSERT(patch.hubRim.empty(), "a cube has too few edges for two loops that need a hub");
    for (const LoopPiece& piece : loop)
    {
        patch.triangles.insert(patch.triangles.end(), {gHubVertex, piece.from, piece.to});
        patch.hubRim.push_back(piece.from);
    }
}

/// `joiningFaces` has a bit for each saddle that joins its inside corners.
template <class Faces>
void FillCell(const Faces& faces, unsigned inside, unsigned joiningFaces, CubePatch& patch)
{
    std::vector<LoopPiece> pieces;
    for (std::size_t face = 0; face < faces.size(); ++face)
        ForEachCurvePiece(faces[face], inside, (joiningFaces >> face & 1U) != 0,
                          [&](CellEdge from, CellEdge to) { pieces.push_back({to, from, face}); });
    while (!pieces.empty())
        FillLoop(TakeLoop(pieces), patch);
}

CubeCase DeriveWholeCube(unsigned inside)
{
    CubeCase cube;
    for (std::size_t face = 0; face < gCubeFaces.size(); ++face)
    {
        if (IsSaddle(gCubeFaces[face], inside))
            cube.saddles.push_back(face);
    }
    for (unsigned choices = 0; choices < 1U << cube.saddles.size(); ++choices)
    {
        unsigned joiningFaces = 0;
        for (std::size_t i = 0; i < cube.saddles.size(); ++i)
            joiningFaces |= (choices >> i & 1U) << cube.saddles[i];
        FillCell(gCubeFaces, inside, joiningFaces, cube.patches.emplace_back());
    }
    return cube;
}

/// Each tetrahedron has the diagonal from corner 0 to 7, and two neighbours from the ring of the other corners.
CubeCase DeriveSixTetrahedra(unsigned inside)
{
    constexpr std::array ring{1U, 3U, 2U, 6U, 4U, 5U};
    CubePatch patch;
    for (std::size_t i = 0; i < ring.size(); ++i)
    {
        const unsigned a = ring[i];
        const unsigned b = ring[(i + 1) % ring.size()];
        const std::array<std::array<unsigned, 3>, 4> faces{{{0, b, a}, {0, a, 7}, {0, 7, b}, {a, b, 7}}};
        FillCell(faces, inside, 0, patch);
    }
    return {{}, {patch}};
}

std::array<CubeCase, 256> DeriveCases(CubeCase (*derive)(unsigned inside))
{
    std::array<CubeCase, 256> cases;
    for (unsigned inside = 0; inside < cases.size(); ++inside)
        cases[inside] = derive(inside);
    return cases;
}
} // namespace

const std::array<CubeCase, 256>& GetCubeCases(LevelCells cells)
{
    if (cells == LevelCells::Boxes)
    {
        static const auto cubes = DeriveCases(DeriveWholeCube);
        return cubes;
    }
    static const auto tetrahedra = DeriveCases(DeriveSixTetrahedra);
    return tetrahedra;
}
} // namespace wm::imagics
