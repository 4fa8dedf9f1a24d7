#include <Wildmere/Graphics/SceneGraph/Primitives.h>

namespace wm
{
namespace
{
GeometryPtr MakeOneStreamGeometry(PrimitiveType primitive, VertexBufferPtr vertices, IndexBufferPtr indices)
{
    return Make<Geometry>(GeometryOptions{primitive, {std::move(vertices)}, std::move(indices)});
}
} // namespace

TriMesh::TriMesh(VertexBufferPtr vertices, IndexBufferPtr indices)
    : Visual(MakeOneStreamGeometry(PrimitiveType::Triangles, std::move(vertices), std::move(indices)))
{
}

TriStrip::TriStrip(VertexBufferPtr vertices, IndexBufferPtr indices)
    : Visual(MakeOneStreamGeometry(PrimitiveType::TriangleStrip, std::move(vertices), std::move(indices)))
{
}

TriFan::TriFan(VertexBufferPtr vertices, IndexBufferPtr indices)
    : Visual(MakeOneStreamGeometry(PrimitiveType::TriangleFan, std::move(vertices), std::move(indices)))
{
}

Polysegment::Polysegment(VertexBufferPtr vertices, Joining joining, IndexBufferPtr indices)
    : Visual(MakeOneStreamGeometry(joining == Joining::Pairs ? PrimitiveType::Segments : PrimitiveType::SegmentStrip,
                                   std::move(vertices), std::move(indices)))
{
}

Polypoint::Polypoint(VertexBufferPtr vertices, IndexBufferPtr indices)
    : Visual(MakeOneStreamGeometry(PrimitiveType::Points, std::move(vertices), std::move(indices)))
{
}
} // namespace wm
