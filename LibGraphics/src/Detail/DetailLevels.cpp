#include <Wildmere/Graphics/Detail/DetailLevels.h>

#include "Controllers/Deform.h"
#include "Resources/PackIndices.h"
#include "SceneGraph/MeshData.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/Threading/ParallelFor.h>
#include <Wildmere/Graphics/Detail/ClodMesh.h>
#include <Wildmere/Graphics/SceneGraph/FindAll.h>

#include <algorithm>
#include <map>

#ifdef WILDMERE_WITH_MESHOPTIMIZER
#include <meshoptimizer.h>
#endif

namespace wm
{
namespace
{
/// A mesh of fewer costs less than a draw of its own does.
constexpr std::uint32_t gLeastTrianglesToSimplify = 128;

/// Leaves about half of the triangles, and returns how far those stray from them.
float HalveTriangles([[maybe_unused]] std::vector<std::uint32_t>& indices,
                     [[maybe_unused]] std::span<const Float3> positions)
{
#ifdef WILDMERE_WITH_MESHOPTIMIZER
    constexpr float mostError = 0.25f; // of the mesh's size
    float error = 0.0f;
    indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(), &positions.front().x,
                                    positions.size(), sizeof(Float3), indices.size() / 6 * 3, mostError,
                                    meshopt_SimplifyLockBorder, &error));
    return error * meshopt_simplifyScale(&positions.front().x, positions.size(), sizeof(Float3));
#else
    throw Error("levels of detail need meshoptimizer, which this build of Wildmere lacks");
#endif
}

GeometryPtr WithLevels(const GeometryPtr& whole, std::string_view owner)
{
    const std::vector<Float3> positions = ReadPositions(*whole, owner);
    std::vector<std::uint32_t> indices = ReadCorners(*whole, positions.size(), owner);
    GeometryOptions options{.vertices = {whole->GetVertexBuffers().begin(), whole->GetVertexBuffers().end()},
                            .bound = whole->GetBound()};
    std::vector<DetailLevel> levels;
    for (float error = 0.0f; indices.size() / 3 >= gLeastTrianglesToSimplify;)
    {
        const std::size_t before = indices.size();
        error += HalveTriangles(indices, positions);
        if (indices.empty() || indices.size() > before / 4 * 3)
            break;
        options.indices = PackIndices(indices, positions.size());
        levels.push_back({Make<Geometry>(options), error});
    }
    if (levels.empty())
        return whole;
    options.primitive = whole->GetPrimitiveType();
    options.indices = whole->GetIndexBuffer();
    options.range = whole->GetDrawRange();
    options.levels = std::move(levels);
    const auto made = Make<Geometry>(std::move(options));
    made->SetName(whole->GetName());
    return made;
}

/// What suits a mesh at rest may not suit it when it bends; and some visuals make or choose their own geometry.
bool WantsLevels(const Visual& visual)
{
    const GeometryPtr& geometry = visual.GetGeometry();
    const VertexBufferPtr positions = geometry ? geometry->FindVertexBuffer(VertexSemantic::Position) : nullptr;
    return positions && positions->GetUsage() == Usage::Static && geometry->GetLevels().empty() &&
           !visual.GetType().IsDerived(ClodMesh::GetClassType()) &&
           geometry->GetTriangleCount() >= gLeastTrianglesToSimplify && !Deformer::Applies(visual);
}
} // namespace

void AddDetailLevels(Spatial& scene)
{
    std::map<const Geometry*, std::size_t> known;
    std::vector<std::vector<Visual*>> sharers;
    for (Visual* visual : FindAll<Visual>(scene))
    {
        if (!WantsLevels(*visual))
            continue;
        const auto [entry, isNew] = known.try_emplace(visual->GetGeometry().get(), sharers.size());
        (isNew ? sharers.emplace_back() : sharers[entry->second]).push_back(visual);
    }

    std::vector<GeometryPtr> made(sharers.size());
    ParallelFor(made.size(), 1, [&](std::size_t mesh, std::size_t /*end*/) {
        made[mesh] = WithLevels(sharers[mesh].front()->GetGeometry(), Describe(*sharers[mesh].front()));
    });
    for (std::size_t mesh = 0; mesh < made.size(); ++mesh)
    {
        for (Visual* visual : sharers[mesh])
            visual->SetGeometry(made[mesh]);
    }
}
} // namespace wm
