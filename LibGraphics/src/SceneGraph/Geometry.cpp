#include <Wildmere/Graphics/SceneGraph/Geometry.h>

#include "SceneGraph/GeometryCache.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>
#include <Wildmere/Graphics/Resources/VertexBufferAccessor.h>

#include <algorithm>

namespace wm
{
namespace
{
/// The vertices that every stream has.
std::uint32_t CountVertices(std::span<const VertexBufferPtr> streams) noexcept
{
    std::uint32_t count = streams.empty() ? 0 : UINT32_MAX;
    for (const VertexBufferPtr& stream : streams)
        count = std::min(count, stream->GetCount());
    return count;
}

void CheckStreams(std::span<const VertexBufferPtr> streams)
{
    if (std::ranges::find(streams, nullptr) != streams.end())
        throw Error("a geometry's vertex buffer is null");
    if (streams.size() > gMaxVertexStreams)
        throw Error("a geometry has {} vertex buffers; the most is {}", streams.size(), gMaxVertexStreams);
}

template <class Index>
std::uint32_t FindHighest(std::span<const std::byte> indices) noexcept
{
    // Blocks of a fixed size, which the compiler takes many indices at a time.
    Index highest = 0;
    for (std::array<Index, 64> block{}; !indices.empty();
         indices = indices.subspan(std::min(indices.size(), sizeof block)))
    {
        std::memcpy(block.data(), indices.data(), std::min(indices.size(), sizeof block));
        for (const Index index : block)
            highest = std::max(highest, index);
    }
    return highest;
}

/// Returns the least range of vertices that holds those marked.
template <class Index>
DrawRange MarkUsed(std::span<const std::byte> indices, std::span<std::uint8_t> used) noexcept
{
    Index lowest = std::numeric_limits<Index>::max();
    Index highest = 0;
    for (Index index = 0; !indices.empty(); indices = indices.subspan(sizeof index))
    {
        std::memcpy(&index, indices.data(), sizeof index);
        used[index] = 1;
        lowest = std::min(lowest, index);
        highest = std::max(highest, index);
    }
    return {lowest, std::uint32_t{highest} - lowest + 1};
}
} // namespace

Geometry::Geometry(GeometryOptions options)
    : mVertices(std::move(options.vertices)),
      mIndices(std::move(options.indices)),
      mPixelWidth(options.pixelWidth),
      mPrimitive(options.primitive),
      mLevels(std::move(options.levels))
{
    if (std::ranges::any_of(mLevels, [](const DetailLevel& level) { return !level.geometry; }))
        throw Error("one of a geometry's levels is null");
    CheckStreams(mVertices);
    CheckPixelWidth(mPixelWidth);
    mRange = options.range.value_or(DrawRange{0, mIndices ? mIndices->GetCount() : CountVertices(mVertices)});
    CheckRange(mRange);
    mBound = options.bound ? *options.bound : ComputeBound(mRange);
    if (!options.bound)
        mBoundedRange = mRange;
}

Geometry::~Geometry()
{
    delete mCache.load();
}

VertexBufferPtr Geometry::FindVertexBuffer(VertexSemantic semantic) const noexcept
{
    for (const VertexBufferPtr& stream : mVertices)
    {
        if (stream->GetFormat().Find(semantic) != nullptr)
            return stream;
    }
    return nullptr;
}

std::uint32_t Geometry::GetPrimitiveCount() const noexcept
{
    switch (mPrimitive)
    {
    case PrimitiveType::Triangles: return mRange.count / 3;
    case PrimitiveType::TriangleStrip:
    case PrimitiveType::TriangleFan: return std::max(mRange.count, 2U) - 2;
    case PrimitiveType::Segments: return mRange.count / 2;
    case PrimitiveType::SegmentStrip: return std::max(mRange.count, 1U) - 1;
    case PrimitiveType::Points: break;
    }
    return mRange.count;
}

std::uint32_t Geometry::GetTriangleCount() const noexcept
{
    return mPrimitive <= PrimitiveType::TriangleFan ? GetPrimitiveCount() : 0;
}

std::array<std::uint32_t, 3> Geometry::GetTriangle(std::uint32_t triangle) const
{
    WM_ASSERT(triangle < GetTriangleCount(), "triangle {} of {}", triangle, GetTriangleCount());
    std::array<std::uint32_t, 3> corners{3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
    if (mPrimitive == PrimitiveType::TriangleStrip)
        corners = {triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2};
    if (mPrimitive == PrimitiveType::TriangleFan)
        corners = {triangle + 1, triangle + 2, 0};
    for (std::uint32_t& corner : corners)
        corner = mIndices ? mIndices->Get(mRange.first + corner) : mRange.first + corner;
    return corners;
}

std::array<std::uint32_t, 2> Geometry::GetSegment(std::uint32_t segment) const
{
    WM_ASSERT(mPrimitive > PrimitiveType::TriangleFan && segment < GetPrimitiveCount(), "segment {} of {}", segment,
              GetPrimitiveCount() - GetTriangleCount());
    const std::uint32_t first = mRange.first + segment * (mPrimitive == PrimitiveType::Segments ? 2 : 1);
    const std::uint32_t second = first + (mPrimitive == PrimitiveType::Points ? 0 : 1);
    return mIndices ? std::array{mIndices->Get(first), mIndices->Get(second)} : std::array{first, second};
}

void Geometry::Serialize(Archive& archive)
{
    Object::Serialize(archive);
    archive(mPrimitive, mVertices, mIndices, mRange, mBound, mBoundedRange, mPixelWidth, mLevels);
    // Indices that are still in a package are not read for this: they were checked as they were saved.
    const IndexCheck check = mIndices && mIndices->IsResident() ? IndexCheck::Values : IndexCheck::CountOnly;
    if (archive.IsSaving())
        CheckRange(mRange, check);
    if (!archive.IsLoading())
        return;
    std::erase_if(mLevels, [](const DetailLevel& level) { return !level.geometry; });
    if (mPrimitive > PrimitiveType::Points)
        throw Error("a geometry has the unknown primitive type {}", mPrimitive);
    for (const VertexBufferPtr& stream : mVertices)
        archive.Require(stream, "vertex buffer");
    CheckStreams(mVertices);
    CheckPixelWidth(mPixelWidth);
    CheckRange(mRange, check);
    try
    {
        if (mBoundedRange && *mBoundedRange != mRange)
            CheckRange(*mBoundedRange, check);
    }
    catch (const Error&)
    {
        mBoundedRange = mRange; // indices that are no longer drawn may have been overwritten with anything
    }
}

void Geometry::CheckRange(DrawRange range, IndexCheck check) const
{
    if (mVertices.empty() && !mIndices)
        return; // the shader makes its vertices from gl_VertexIndex
    const std::uint32_t vertices = CountVertices(mVertices);
    const std::uint32_t available = mIndices ? mIndices->GetCount() : vertices;
    if (range.first > available || range.count > available - range.first)
        throw Error("a draw range of {} from {} is beyond the {} {}", range.count, range.first, available,
                    mIndices ? "indices" : "vertices");
    if (check == IndexCheck::CountOnly || !mIndices || !mIndices->HasData() || mVertices.empty())
        return;
    const ByteRange used = mIndices->GetRange(range.first, range.count);
    const std::span<const std::byte> bytes = mIndices->GetData().subspan(used.offset, used.size);
    const bool narrow = mIndices->GetIndexType() == IndexType::UInt16;
    if ((narrow ? FindHighest<std::uint16_t>(bytes) : FindHighest<std::uint32_t>(bytes)) < vertices)
        return;
    for (std::uint32_t position = range.first; position < range.first + range.count; ++position)
    {
        if (const std::uint32_t index = mIndices->Get(position); index >= vertices)
            throw Error("index {} is {}, and there are only {} vertices", position, index, vertices);
    }
}

void Geometry::CheckPixelWidth(float pixels) const
{
    if (!(pixels > 0.0f) || !std::isfinite(pixels))
        throw Error("a geometry cannot be {} pixels wide", pixels);
    if (pixels != 1.0f && mPrimitive <= PrimitiveType::TriangleFan)
        throw Error("only segments and points have a width in pixels, and this geometry is of triangles");
}

Bound Geometry::ComputeBound(DrawRange range) const
{
    if (range.count == 0)
        return {};
    const VertexBufferPtr stream = FindVertexBuffer(VertexSemantic::Position);
    if (!stream || !stream->HasData())
        throw Error("a geometry with no POSITION in system memory needs its bound to be given");

    // Indices may use only part of a shared buffer.
    const bool picked = mIndices && mIndices->HasData();
    DrawRange span = mIndices ? DrawRange{0, stream->GetCount()} : range;
    std::vector<std::uint8_t> used(picked ? stream->GetCount() : 0);
    if (picked)
    {
        const ByteRange bytes = mIndices->GetRange(range.first, range.count);
        const std::span indices = mIndices->GetData().subspan(bytes.offset, bytes.size);
        span = mIndices->GetIndexType() == IndexType::UInt16 ? MarkUsed<std::uint16_t>(indices, used)
                                                             : MarkUsed<std::uint32_t>(indices, used);
    }

    const VertexBufferAccessor accessor(*stream);
    const VertexAttribute& position = *stream->GetFormat().Find(VertexSemantic::Position);
    const std::span positions = stream->GetData().subspan(position.offset);
    const std::size_t stride = stream->GetFormat().GetStride();
    std::vector<Float3> points;
    points.reserve(std::min(span.count, range.count));
    for (std::uint32_t vertex = span.first; vertex < span.first + span.count; ++vertex)
    {
        if (picked && used[vertex] == 0)
            continue;
        if (position.type == AttributeType::Float32x3)
            std::memcpy(static_cast<void*>(&points.emplace_back()), &positions[vertex * stride], sizeof(Float3));
        else
            points.push_back(accessor.GetPosition(vertex));
    }
    return Bound::FromPoints(points);
}
} // namespace wm
