#pragma once

#include <Wildmere/Graphics/Resources/VertexBuffer.h>
#include <Wildmere/Mathematics/Algebra/Vector.h>

namespace wm
{
/// Reads and writes a vertex buffer by semantic, converting from and to whatever type an attribute is stored as.
/// It borrows the buffer, which needs its copy in system memory. The next draw uploads what was written.
/// Naming a semantic that the format lacks throws Error.
class VertexBufferAccessor
{
public:
    explicit VertexBufferAccessor(VertexBuffer& buffer) noexcept : mBuffer(&buffer) {}

    [[nodiscard]] std::uint32_t GetCount() const noexcept { return mBuffer->GetCount(); }
    [[nodiscard]] bool Has(VertexSemantic semantic) const noexcept;

    /// Components that the attribute lacks read as (0, 0, 0, 1), as in a shader.
    [[nodiscard]] Float4 Get(VertexSemantic semantic, std::size_t vertex) const;
    /// Normalised types clamp and round.
    void Set(VertexSemantic semantic, std::size_t vertex, const Float4& value);

    [[nodiscard]] Float3 GetPosition(std::size_t vertex) const;
    [[nodiscard]] Float3 GetNormal(std::size_t vertex) const;
    [[nodiscard]] Float2 GetTexCoord(std::size_t vertex) const;
    [[nodiscard]] Float4 GetColor(std::size_t vertex) const;
    void SetPosition(std::size_t vertex, const Float3& position);
    void SetNormal(std::size_t vertex, const Float3& normal);
    void SetTexCoord(std::size_t vertex, const Float2& texCoord);
    void SetColor(std::size_t vertex, const Float4& color);

private:
    VertexBuffer* mBuffer;
};
} // namespace wm
