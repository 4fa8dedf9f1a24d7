#pragma once

#include <Wildmere/Graphics/Resources/Resource.h>

namespace wm
{
/// The value is the size in bytes.
enum class IndexType : std::uint8_t
{
    UInt16 = 2,
    UInt32 = 4
};

class IndexBuffer : public Resource
{
    WM_OBJECT(IndexBuffer, Resource)
    IndexBuffer();
    /// `count` zeros.
    IndexBuffer(IndexType type, std::size_t count, Usage usage = Usage::Static);
    explicit IndexBuffer(std::span<const std::uint16_t> indices, Usage usage = Usage::Static);
    explicit IndexBuffer(std::span<const std::uint32_t> indices, Usage usage = Usage::Static);

    [[nodiscard]] IndexType GetIndexType() const noexcept { return mType; }
    [[nodiscard]] std::uint32_t GetCount() const noexcept { return mCount; }

    /// These two need the copy in system memory. An index is never cut short: it must fit the type.
    [[nodiscard]] std::uint32_t Get(std::size_t position) const;
    void Set(std::size_t position, std::uint32_t index);

    /// The bytes of some indices, for Edit and Renderer::Lock.
    [[nodiscard]] ByteRange GetRange(std::size_t first, std::size_t count) const;

    void Serialize(Archive& archive) override;

private:
    IndexType mType = IndexType::UInt16;
    std::uint32_t mCount = 0;
};

using IndexBufferPtr = std::shared_ptr<IndexBuffer>;
} // namespace wm
