#include "Renderers/StrokeStore.h"

#include "SceneGraph/SceneStorage.h"
#include <Wildmere/Core/Memory/Bytes.h>

#include <Wildmere/Graphics/Resources/VertexBufferAccessor.h>

namespace wm
{
namespace
{
constexpr std::uint32_t gCorners = 4;

IndexBufferPtr ListQuads(const Geometry& source)
{
    // A strip's quads are joined as well, which fills the wedge on the outside of each bend.
    const std::uint32_t vertices = gCorners * source.GetPrimitiveCount();
    const std::uint32_t step = source.GetPrimitiveType() == PrimitiveType::SegmentStrip ? 2 : gCorners;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t first = 0; first + gCorners <= vertices; first += step)
        indices.insert(indices.end(), {first, first + 1, first + 2, first + 2, first + 1, first + 3});
    return Make<IndexBuffer>(std::span<const std::uint32_t>(indices));
}

GeometryPtr MakeQuads(const Geometry& source)
{
    const std::size_t count = std::size_t{gCorners} * source.GetPrimitiveCount();
    GeometryOptions options{.indices = ListQuads(source), .bound = Bound()};
    for (const VertexBufferPtr& stream : source.GetVertexBuffers())
        options.vertices.push_back(Make<VertexBuffer>(stream->GetFormat(), count, stream->GetUsage()));
    options.vertices.push_back(Make<VertexBuffer>(VertexFormat{{VertexSemantic::Stroke, AttributeType::Float32x4}},
                                                  count, options.vertices.front()->GetUsage()));
    return Make<Geometry>(std::move(options));
}

/// A quad's corners are the left and the right of its start, and then of its end.
void FillQuads(const Geometry& source, const Visual& visual, const Geometry& quads)
{
    const VertexBufferAccessor positions(*source.FindVertexBuffer(VertexSemantic::Position));
    const std::span streams = source.GetVertexBuffers();
    const std::uint32_t count = source.GetPrimitiveCount();
    for (std::size_t i = 0; i < streams.size(); ++i)
    {
        const std::size_t stride = streams[i]->GetFormat().GetStride();
        const std::span<const std::byte> from = streams[i]->GetData();
        std::byte* to = quads.GetVertexBuffers()[i]->Edit().data();
        for (std::uint32_t primitive = 0; primitive < count; ++primitive)
        {
            const auto [start, end] = source.GetSegment(primitive);
            if (std::max(start, end) >= streams[i]->GetCount())
                throw Error("{} has the index {}, and {} vertices", Describe(visual), std::max(start, end),
                            streams[i]->GetCount());
            for (const std::uint32_t vertex : {start, start, end, end})
                to = detail::CopyBytes(from.subspan(vertex * stride, stride), to);
        }
    }

    const float half = 0.5f * source.GetPixelWidth();
    std::array<Float4, gCorners> strokes{{{-half, half}, {-half, -half}, {half, half}, {half, -half}}};
    std::byte* to = quads.GetVertexBuffers().back()->Edit().data();
    for (std::uint32_t primitive = 0; primitive < count; ++primitive)
    {
        if (source.GetPrimitiveType() != PrimitiveType::Points)
        {
            const auto [start, end] = source.GetSegment(primitive);
            const Float3 a = positions.GetPosition(start);
            const Float3 b = positions.GetPosition(end);
            strokes = {{{b.x, b.y, b.z, half}, {b.x, b.y, b.z, -half}, {a.x, a.y, a.z, -half}, {a.x, a.y, a.z, half}}};
        }
        to = detail::CopyBytes(std::as_bytes(std::span(strokes)), to);
    }
}
} // namespace

const Geometry& StrokeStore::Use(const Geometry& source, const Visual& visual)
{
    const VertexBufferPtr positions = source.FindVertexBuffer(VertexSemantic::Position);
    if (SceneStorage::FindPose(visual) != nullptr)
        throw Error("{} is {} pixels wide, so it cannot be skinned or morphed", Describe(visual),
                    source.GetPixelWidth());
    if (!positions)
        throw Error("{} is {} pixels wide, which needs a POSITION", Describe(visual), source.GetPixelWidth());
    mShape = {static_cast<std::uint64_t>(source.GetPrimitiveType()), source.GetDrawRange().first,
              source.GetDrawRange().count, std::bit_cast<std::uint32_t>(source.GetPixelWidth())};
    mVersions.clear();
    const auto note = [&](const Resource& buffer) {
        if (!buffer.HasData())
            throw Error("{} is {} pixels wide, so its buffers must stay in system memory", Describe(visual),
                        source.GetPixelWidth());
        mShape.push_back(ResourceTracker::GetId(buffer).serial);
        mVersions.push_back(ResourceTracker::CountEdits(buffer));
    };
    for (const VertexBufferPtr& stream : source.GetVertexBuffers())
        note(*stream);
    if (source.GetIndexBuffer())
        note(*source.GetIndexBuffer());

    const ResourceId id = ResourceTracker::GetId(*positions);
    std::vector<Entry>* const known = mRecords.Find(id);
    std::vector<Entry>& entries = known != nullptr ? *known : mRecords.Add(id, {});
    auto entry = std::ranges::find(entries, mShape, &Entry::shape);
    if (entry == entries.end())
    {
        std::erase_if(entries, [&](const Entry& old) { return old.lastFrame + 1 < mTimeline.GetFrame(); });
        entry = entries.insert(entries.end(), {mShape, {}, MakeQuads(source)});
    }
    if (entry->versions != mVersions)
        FillQuads(source, visual, *entry->quads);
    entry->versions = mVersions;
    entry->lastFrame = mTimeline.GetFrame();
    return *entry->quads;
}
} // namespace wm
