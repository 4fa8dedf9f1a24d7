#include "CurvesSurfaces/Reshape.h"

#include "SceneGraph/MeshBuilder.h"

#include <algorithm>

namespace wm
{
namespace
{
bool HaveSameIndices(const IndexBufferPtr& a, const IndexBufferPtr& b)
{
    if (a == b || !a || !b)
        return a == b;
    return a->GetIndexType() == b->GetIndexType() && std::ranges::equal(a->GetData(), b->GetData());
}

bool DiffersOnlyInFirstStream(const Geometry& old, const GeometryOptions& shape)
{
    const std::span<const VertexBufferPtr> streams = old.GetVertexBuffers();
    const VertexBuffer& first = *shape.vertices.front();
    const DrawRange whole{0, shape.indices ? shape.indices->GetCount() : first.GetCount()};
    return !streams.empty() && streams.front()->GetFormat() == first.GetFormat() &&
           streams.front()->GetCount() == first.GetCount() &&
           std::ranges::equal(streams.subspan(1), std::span(shape.vertices).subspan(1)) &&
           old.GetPrimitiveType() == shape.primitive && old.GetDrawRange() == shape.range.value_or(whole) &&
           old.GetLevels().empty() && HaveSameIndices(old.GetIndexBuffer(), shape.indices);
}
} // namespace

void Reshape(Visual& visual, GeometryOptions shape)
{
    if (const GeometryPtr& old = visual.GetGeometry())
    {
        const VertexBufferPtr fresh = shape.vertices.front();
        if (DiffersOnlyInFirstStream(*old, shape))
        {
            const VertexBufferPtr& stream = old->GetVertexBuffers().front();
            if (stream->GetUsage() == Usage::Streaming && stream->HasData() && stream.use_count() == 1 &&
                old.use_count() == 1)
            {
                std::ranges::copy(fresh->GetData(), stream->Edit().begin());
                visual.UpdateModelBound();
                return;
            }
            // A shape that is made only once stays static, and so can be drawn with others.
            shape.vertices.front() = Make<VertexBuffer>(fresh->GetFormat(), fresh->GetData(), Usage::Streaming);
        }
        if (shape.primitive > PrimitiveType::TriangleFan)
            shape.pixelWidth = old->GetPixelWidth();
    }
    visual.SetGeometry(Make<Geometry>(std::move(shape)));
}

void Reshape(Visual& visual, const MeshBuilder& builder, bool insideOut)
{
    const GeometryPtr built = builder.Build(insideOut)->GetGeometry();
    Reshape(visual, {.vertices = {built->GetVertexBuffers().front()}, .indices = built->GetIndexBuffer()});
}
} // namespace wm
