#include <Wildmere/Graphics/Detail/ClodMesh.h>

#include "SceneGraph/SceneStorage.h"
#include "SceneGraph/Selection.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Memory/Bytes.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
namespace
{
/// What one view last drew.
struct ClodView
{
    CollapseRecordsPtr records;
    std::size_t step = 0;
    GeometryPtr geometry;
};

void Refill(ClodView& view, const Geometry& whole)
{
    const std::vector<std::uint32_t> list = view.records->ListTriangles(view.step);
    IndexBufferPtr indices = view.geometry ? view.geometry->GetIndexBuffer() : nullptr;
    if (!indices || indices->GetCount() < list.size())
        indices = Make<IndexBuffer>(IndexType::UInt32, list.size() + list.size() / 2, Usage::Streaming);
    detail::CopyBytes(std::as_bytes(std::span(list)), indices->Edit(indices->GetRange(0, list.size())).data());
    view.geometry =
        Make<Geometry>(GeometryOptions{.vertices = {whole.GetVertexBuffers().begin(), whole.GetVertexBuffers().end()},
                                       .indices = indices,
                                       .range = DrawRange{0, static_cast<std::uint32_t>(list.size())},
                                       .bound = whole.GetBound()});
}
} // namespace

ClodMesh::ClodMesh() noexcept
{
    SceneStorage::MakeSelecting(*this);
}

ClodMesh::ClodMesh(GeometryPtr geometry, VisualEffectInstancePtr effect, CollapseRecordsPtr records)
    : Visual(std::move(geometry), std::move(effect)), mRecords(std::move(records))
{
    WM_ASSERT(GetGeometry(), "a ClodMesh needs geometry");
    if (!mRecords)
        mRecords = Make<CollapseRecords>(*GetGeometry());
    if (!FitsRecords())
        throw Error("the collapse records are for {} vertices, which the geometry '{}' has not",
                    mRecords->GetVertexCount(), GetGeometry()->GetName());
    SceneStorage::MakeSelecting(*this);
}

void ClodMesh::Serialize(Archive& archive)
{
    Visual::Serialize(archive);
    archive(mRecords, triangleCount);
}

void ClodMesh::Select(Selection& selection) const
{
    if (selection.viewpoint == nullptr || !FitsRecords() || triangleCount >= GetGeometry()->GetTriangleCount())
        return;
    const std::span steps = mRecords->GetSteps();
    const float allowed = selection.GetAllowedError(*this);
    const auto isTaken = [&](const CollapseRecords::Step& step) {
        return triangleCount ? step.triangles > *triangleCount : step.error < allowed;
    };
    const auto taken = static_cast<std::size_t>(std::ranges::partition_point(steps, isTaken) - steps.begin());
    const std::size_t count = std::min(triangleCount ? taken + 1 : taken, steps.size());
    if (count == 0)
        return;

    const auto [memory, isSettled] = selection.viewpoint->Recall(*this);
    auto* view = std::any_cast<ClodView>(&memory);
    if (view == nullptr)
        view = &memory.emplace<ClodView>();
    if (!view->geometry ||
        (!isSettled && (view->records != mRecords || view->step != count - 1 ||
                        !std::ranges::equal(view->geometry->GetVertexBuffers(), GetGeometry()->GetVertexBuffers()))))
    {
        view->records = mRecords;
        view->step = count - 1;
        Refill(*view, *GetGeometry());
    }
    selection.geometry = view->geometry.get();
}

bool ClodMesh::FitsRecords() const noexcept
{
    const VertexBufferPtr positions =
        GetGeometry() ? GetGeometry()->FindVertexBuffer(VertexSemantic::Position) : nullptr;
    return mRecords && positions && positions->GetCount() == mRecords->GetVertexCount();
}
} // namespace wm
