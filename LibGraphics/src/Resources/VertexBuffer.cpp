#include <Wildmere/Graphics/Resources/VertexBuffer.h>

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Memory/Bytes.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
namespace
{
std::size_t CountVertexBytes(const VertexFormat& format, std::size_t count)
{
    if (count > 0 && format.GetAttributes().empty())
        throw Error("a vertex buffer's format has no attributes");
    if (count > UINT32_MAX)
        throw Error("{} vertices are too many for one buffer", count);
    return count * format.GetStride();
}

std::size_t CountWholeVertices(const VertexFormat& format, std::size_t bytes)
{
    const std::size_t count = bytes / std::max(format.GetStride(), 1U);
    if (CountVertexBytes(format, count) != bytes)
        throw Error("{} bytes are not a whole number of vertices of {} bytes", bytes, format.GetStride());
    return count;
}
} // namespace

VertexBuffer::VertexBuffer() : Resource(0, Usage::Static) {}

VertexBuffer::VertexBuffer(VertexFormat format, std::size_t count, Usage usage)
    : Resource(CountVertexBytes(format, count), usage),
      mFormat(std::move(format)),
      mCount(static_cast<std::uint32_t>(count))
{
}

VertexBuffer::VertexBuffer(VertexFormat format, std::span<const std::byte> vertices, Usage usage)
    : Resource(vertices.size(), usage),
      mFormat(std::move(format)),
      mCount(static_cast<std::uint32_t>(CountWholeVertices(mFormat, vertices.size())))
{
    detail::CopyBytes(vertices, Edit().data());
}

ByteRange VertexBuffer::GetRange(std::size_t first, std::size_t count) const
{
    WM_ASSERT(first <= mCount && count <= mCount - first, "{} vertices from {} are beyond the {} of the buffer '{}'",
              count, first, mCount, GetName());
    return {first * mFormat.GetStride(), count * mFormat.GetStride()};
}

void VertexBuffer::Serialize(Archive& archive)
{
    Resource::Serialize(archive);
    archive(mFormat);
    if (archive.IsLoading())
        mCount = static_cast<std::uint32_t>(CountWholeVertices(mFormat, GetByteCount()));
}
} // namespace wm
