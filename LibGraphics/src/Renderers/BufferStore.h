#pragma once

#include "Renderers/FirstUpload.h"
#include "Renderers/RangeAllocator.h"
#include "Renderers/RecordTable.h"
#include "Renderers/Timeline.h"
#include <Wildmere/Graphics/Resources/VertexBuffer.h>

#include <list>

namespace wm
{
/// The device's copies of vertex and index buffers. Static ones with elements of one size share large blocks, so that
/// different meshes can be one multi-draw.
class BufferStore
{
    struct Block;

public:
    struct Record
    {
        gpu::Buffer buffer{};
        std::uint32_t first = 0; ///< In elements: vertices or indices.
        std::uint32_t count = 0;
        std::uint32_t elementBytes = 0;
        std::uint32_t format = 0; ///< Of vertices, for GetFormat.
        std::optional<std::uint64_t> version{};
        Block* block = nullptr; ///< Null if the buffer is its own.
        FirstUpload progress{};
    };

    BufferStore(Timeline& timeline, ResourceTracker& tracker) noexcept : mTimeline(timeline), mRecords(tracker) {}

    /// These create the copy, or bring it up to date.
    const Record& Use(const VertexBuffer& vertices);
    const Record& Use(const IndexBuffer& indices);
    /// The same, a piece at a time. They return whether there are more.
    bool UploadPiece(const VertexBuffer& vertices) { return UploadPiece(vertices, FindOrCreate(vertices)); }
    bool UploadPiece(const IndexBuffer& indices) { return UploadPiece(indices, FindOrCreate(indices)); }
    /// Changes only the device's copy, which must exist already unless these are all of its bytes.
    void Overwrite(const VertexBuffer& vertices, std::size_t offset, std::span<const std::byte> bytes);
    void Overwrite(const IndexBuffer& indices, std::size_t offset, std::span<const std::byte> bytes);

    void Release(ResourceId id);
    void ForgetDevice() noexcept;
    /// Reuses the space of released buffers that no frame in flight can be reading.
    void Reclaim();

    /// Equal formats have one number.
    [[nodiscard]] const VertexFormat& GetFormat(std::uint32_t format) const noexcept { return mFormats[format]; }

private:
    struct Block
    {
        gpu::Buffer buffer;
        gpu::BufferKind kind;
        std::uint32_t elementBytes;
        RangeAllocator space;
    };

    struct Released
    {
        std::uint64_t frame;
        Record record;
    };

    Record& FindOrCreate(const VertexBuffer& vertices);
    Record& FindOrCreate(const IndexBuffer& indices);
    Record& Create(const Resource& resource, gpu::BufferKind kind, Record record);
    const Record& Refresh(const Resource& resource, Record& record);
    bool UploadPiece(const Resource& resource, Record& record);
    void Overwrite(const Resource& resource, Record& record, std::size_t offset, std::span<const std::byte> bytes);
    void Upload(const Record& record, std::size_t offset, std::span<const std::byte> bytes);

    Timeline& mTimeline;
    RecordTable<Record> mRecords;
    std::list<Block> mSharedBlocks;
    std::vector<Released> mReleased;
    std::vector<VertexFormat> mFormats;
};
} // namespace wm
