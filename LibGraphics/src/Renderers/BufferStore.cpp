#include "Renderers/BufferStore.h"

#include "Renderers/Interning.h"

namespace wm
{
namespace
{
// Each block of a kind is as large as those before it together, within these limits.
constexpr std::size_t gSmallestBlock = std::size_t{4} << 20U;
constexpr std::size_t gLargestBlock = std::size_t{64} << 20U;
} // namespace

const BufferStore::Record& BufferStore::Use(const VertexBuffer& vertices)
{
    return Refresh(vertices, FindOrCreate(vertices));
}

const BufferStore::Record& BufferStore::Use(const IndexBuffer& indices)
{
    return Refresh(indices, FindOrCreate(indices));
}

void BufferStore::Overwrite(const VertexBuffer& vertices, std::size_t offset, std::span<const std::byte> bytes)
{
    Overwrite(vertices, FindOrCreate(vertices), offset, bytes);
}

void BufferStore::Overwrite(const IndexBuffer& indices, std::size_t offset, std::span<const std::byte> bytes)
{
    Overwrite(indices, FindOrCreate(indices), offset, bytes);
}

void BufferStore::Release(ResourceId id)
{
    mRecords.Remove(id, [&](const Record& record) { mReleased.push_back({mTimeline.GetFrame(), record}); });
}

void BufferStore::ForgetDevice() noexcept
{
    mRecords.Clear();
    mSharedBlocks.clear();
    mReleased.clear();
}

void BufferStore::Reclaim()
{
    std::erase_if(mReleased, [&](const Released& released) {
        const Record& record = released.record;
        if (record.block == nullptr)
        {
            mTimeline.Retire(record.buffer);
            return true;
        }
        if (released.frame > mTimeline.GetFinishedFrame())
            return false;
        record.block->space.Free(record.first, record.count);
        if (record.block->space.IsUnused())
        {
            mTimeline.Retire(record.buffer);
            mSharedBlocks.remove_if([&](const Block& block) { return &block == record.block; });
        }
        return true;
    });
}

BufferStore::Record& BufferStore::FindOrCreate(const VertexBuffer& vertices)
{
    if (Record* record = mRecords.Find(ResourceTracker::GetId(vertices)))
        return *record;
    const VertexFormat& format = vertices.GetFormat();
    return Create(
        vertices, gpu::BufferKind::Vertices,
        {.count = vertices.GetCount(), .elementBytes = format.GetStride(), .format = InternIn(mFormats, format)});
}

BufferStore::Record& BufferStore::FindOrCreate(const IndexBuffer& indices)
{
    if (Record* record = mRecords.Find(ResourceTracker::GetId(indices)))
        return *record;
    return Create(indices, gpu::BufferKind::Indices,
                  {.count = indices.GetCount(), .elementBytes = static_cast<std::uint32_t>(indices.GetIndexType())});
}

BufferStore::Record& BufferStore::Create(const Resource& resource, gpu::BufferKind kind, Record record)
{
    gpu::Device& device = mTimeline.GetDevice();
    const std::size_t bytes = resource.GetByteCount();
    if (resource.GetUsage() == Usage::Streaming || bytes == 0 || bytes > gSmallestBlock)
        record.buffer = device.CreateBuffer(kind, std::max<std::size_t>(bytes, 4), Describe(resource));
    else
    {
        const auto place = [&](Block& block) {
            if (const std::optional<std::uint32_t> first = block.space.Allocate(record.count))
                std::tie(record.buffer, record.first, record.block) = std::tuple(block.buffer, *first, &block);
        };
        std::size_t bytesSoFar = 0;
        for (Block& block : mSharedBlocks)
        {
            if (record.block != nullptr || block.kind != kind || block.elementBytes != record.elementBytes)
                continue;
            bytesSoFar += std::size_t{block.space.GetCapacity()} * block.elementBytes;
            place(block);
        }
        if (record.block == nullptr)
        {
            const std::size_t size = std::clamp(bytesSoFar, gSmallestBlock, gLargestBlock);
            const char* const name = kind == gpu::BufferKind::Vertices ? "static vertices" : "static indices";
            mSharedBlocks.push_back({device.CreateBuffer(kind, size, name), kind, record.elementBytes,
                                     RangeAllocator(static_cast<std::uint32_t>(size / record.elementBytes))});
            place(mSharedBlocks.back());
        }
    }
    return mRecords.Add(ResourceTracker::GetId(resource), record,
                        [&](const Record& old) { mReleased.push_back({mTimeline.GetFrame(), old}); });
}

const BufferStore::Record& BufferStore::Refresh(const Resource& resource, Record& record)
{
    if (record.version != ResourceTracker::GetVersion(resource))
    {
        RequireData(resource);
        record.version = ResourceTracker::CatchUp(resource, record.version, [&](ByteRange range) {
            Upload(record, range.offset, resource.GetData().subspan(range.offset, range.size));
        });
    }
    return record;
}

bool BufferStore::UploadPiece(const Resource& resource, Record& record)
{
    const bool hasMore = record.progress.Advance(resource, record.version, [&](ByteRange piece) {
        Upload(record, piece.offset, resource.GetData().subspan(piece.offset, piece.size));
        return piece.offset + piece.size;
    });
    if (!hasMore)
        Refresh(resource, record);
    return hasMore;
}

void BufferStore::Overwrite(const Resource& resource, Record& record, std::size_t offset,
                            std::span<const std::byte> bytes)
{
    if (bytes.size() == resource.GetByteCount())
        record.version = ResourceTracker::GetVersion(resource);
    Upload(Refresh(resource, record), offset, bytes);
}

void BufferStore::Upload(const Record& record, std::size_t offset, std::span<const std::byte> bytes)
{
    if (bytes.empty())
        return;
    mTimeline.BetweenPasses().Upload({record.buffer, std::uint64_t{record.first} * record.elementBytes + offset},
                                     bytes);
    mTimeline.Count().uploadedBytes += bytes.size();
}
} // namespace wm
