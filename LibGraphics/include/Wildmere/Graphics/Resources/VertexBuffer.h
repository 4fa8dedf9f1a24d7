#pragma once

#include <Wildmere/Graphics/Resources/Resource.h>
#include <Wildmere/Graphics/Resources/VertexFormat.h>

namespace wm
{
/// Vertices of one format. VertexBufferAccessor reads and writes them by attribute.
class VertexBuffer : public Resource
{
    WM_OBJECT(VertexBuffer, Resource)
    VertexBuffer();
    /// `count` vertices of zeros.
    VertexBuffer(VertexFormat format, std::size_t count, Usage usage = Usage::Static);
    /// Copies whole vertices: `Make<VertexBuffer>(format, std::as_bytes(std::span(vertices)))`.
    VertexBuffer(VertexFormat format, std::span<const std::byte> vertices, Usage usage = Usage::Static);

    [[nodiscard]] const VertexFormat& GetFormat() const noexcept { return mFormat; }
    [[nodiscard]] std::uint32_t GetCount() const noexcept { return mCount; }

    /// The bytes of some vertices, for Edit and Renderer::Lock.
    [[nodiscard]] ByteRange GetRange(std::size_t first, std::size_t count) const;

    void Serialize(Archive& archive) override;

private:
    VertexFormat mFormat;
    std::uint32_t mCount = 0;
};

using VertexBufferPtr = std::shared_ptr<VertexBuffer>;
} // namespace wm
