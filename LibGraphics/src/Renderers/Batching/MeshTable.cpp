#include "Renderers/Batching/MeshTable.h"

namespace wm
{
namespace
{
gpu::Topology GetTopology(PrimitiveType primitive) noexcept
{
    switch (primitive)
    {
    case PrimitiveType::Triangles:
    case PrimitiveType::TriangleFan: return gpu::Topology::Triangles;
    case PrimitiveType::TriangleStrip: return gpu::Topology::TriangleStrip;
    case PrimitiveType::Segments: return gpu::Topology::Lines;
    case PrimitiveType::SegmentStrip: return gpu::Topology::LineStrip;
    case PrimitiveType::Points: break;
    }
    return gpu::Topology::Points;
}
} // namespace

void MeshTable::Clear() noexcept
{
    mIds.Clear();
    mMeshes.clear();
    mBindingKeys.Clear();
    mBindings.clear();
    mLastGeometry = nullptr;
}

void MeshTable::Add(const Geometry& given, const Visual& visual)
{
    const bool stroked = given.GetPixelWidth() != 1.0f && given.GetPrimitiveCount() > 0;
    const Geometry& geometry = stroked ? mStores.strokes.Use(given, visual) : given;
    Mesh& mesh = mMeshes.emplace_back(Mesh{.triangles = geometry.GetTriangleCount(), .visual = &visual});
    if (geometry.GetPrimitiveCount() == 0)
        return;
    mesh.first = geometry.GetDrawRange().first;
    mesh.count = geometry.GetDrawRange().count;

    const bool isFan = geometry.GetPrimitiveType() == PrimitiveType::TriangleFan;
    BufferStore::Record indices;
    if (isFan)
    {
        mesh.first = ListFan(geometry, visual);
        mesh.count = 3 * mesh.triangles;
    }
    else if (geometry.GetIndexBuffer())
    {
        indices = mStores.buffers.Use(*geometry.GetIndexBuffer());
        mesh.first += indices.first;
    }

    // A draw has one base vertex, so only a lone stream can leave its place in a shared block to that.
    const std::span<const VertexBufferPtr> streams = geometry.GetVertexBuffers();
    constexpr std::size_t head = 2;
    constexpr std::size_t each = 3;
    mScratch.resize(head + each * streams.size());
    mScratch[0] = static_cast<std::uint32_t>(geometry.GetPrimitiveType());
    mScratch[1] = static_cast<std::uint32_t>(indices.buffer);
    for (std::size_t i = 0; i < streams.size(); ++i)
    {
        const BufferStore::Record& record = mStores.buffers.Use(*streams[i]);
        mesh.baseVertex = streams.size() == 1 ? record.first : 0;
        mScratch[head + each * i] = record.format;
        mScratch[head + each * i + 1] = static_cast<std::uint32_t>(record.buffer);
        mScratch[head + each * i + 2] = (record.first - mesh.baseVertex) * record.elementBytes;
    }

    const Interned found = mBindingKeys.Intern(mScratch);
    mesh.binding = found.id;
    if (!found.isNew)
        return;
    Binding& binding =
        mBindings.emplace_back(Binding{.topology = GetTopology(geometry.GetPrimitiveType()),
                                       .indices = indices.buffer,
                                       .indexType = indices.elementBytes == 2 ? IndexType::UInt16 : IndexType::UInt32,
                                       .generatedIndices = isFan,
                                       .stroked = stroked,
                                       .streamCount = static_cast<std::uint32_t>(streams.size())});
    for (std::size_t i = 0; i < streams.size(); ++i)
    {
        binding.formats[i] = mScratch[head + each * i];
        binding.streams[i] = {static_cast<gpu::Buffer>(mScratch[head + each * i + 1]), mScratch[head + each * i + 2]};
    }
}

std::uint32_t MeshTable::ListFan(const Geometry& geometry, const Visual& visual)
{
    if (geometry.GetIndexBuffer() && !geometry.GetIndexBuffer()->HasData())
        throw Error("{} is a triangle fan, whose indices must stay in system memory", Describe(visual));
    mScratch.clear();
    for (std::uint32_t triangle = 0; triangle < geometry.GetTriangleCount(); ++triangle)
        std::ranges::copy(geometry.GetTriangle(triangle), std::back_inserter(mScratch));
    return mData.GetOffset(mData.Intern(mScratch).id);
}
} // namespace wm
