#include <Wildmere/Graphics/Resources/VertexBufferAccessor.h>

#include "Resources/Components.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Diagnostics/Error.h>

namespace wm
{
namespace
{
const VertexAttribute& RequireAttribute(const VertexBuffer& buffer, VertexSemantic semantic)
{
    if (const VertexAttribute* attribute = buffer.GetFormat().Find(semantic))
        return *attribute;
    throw Error("the vertex buffer '{}' has no {}", buffer.GetName(), GetName(semantic));
}
} // namespace

bool VertexBufferAccessor::Has(VertexSemantic semantic) const noexcept
{
    return mBuffer->GetFormat().Find(semantic) != nullptr;
}

Float4 VertexBufferAccessor::Get(VertexSemantic semantic, std::size_t vertex) const
{
    WM_ASSERT(mBuffer->HasData(), "the vertex buffer '{}' has no copy in system memory to read", mBuffer->GetName());
    const VertexAttribute& attribute = RequireAttribute(*mBuffer, semantic);
    const std::size_t offset = mBuffer->GetRange(vertex, 1).offset + attribute.offset;
    Float4 value;
    DecodeComponents(GetInfo(attribute.type), &mBuffer->GetData()[offset], {&value, 1});
    return value;
}

void VertexBufferAccessor::Set(VertexSemantic semantic, std::size_t vertex, const Float4& value)
{
    const VertexAttribute& attribute = RequireAttribute(*mBuffer, semantic);
    const std::span<std::byte> stored = mBuffer->Edit(mBuffer->GetRange(vertex, 1));
    EncodeComponents(GetInfo(attribute.type), {&value, 1}, &stored[attribute.offset]);
}

Float3 VertexBufferAccessor::GetPosition(std::size_t vertex) const
{
    const Float4 position = Get(VertexSemantic::Position, vertex);
    return {position.x, position.y, position.z};
}

Float3 VertexBufferAccessor::GetNormal(std::size_t vertex) const
{
    const Float4 normal = Get(VertexSemantic::Normal, vertex);
    return {normal.x, normal.y, normal.z};
}

Float2 VertexBufferAccessor::GetTexCoord(std::size_t vertex) const
{
    const Float4 texCoord = Get(VertexSemantic::TexCoord0, vertex);
    return {texCoord.x, texCoord.y};
}

Float4 VertexBufferAccessor::GetColor(std::size_t vertex) const
{
    return Get(VertexSemantic::Color0, vertex);
}

void VertexBufferAccessor::SetPosition(std::size_t vertex, const Float3& position)
{
    Set(VertexSemantic::Position, vertex, {position.x, position.y, position.z, 1.0f});
}

void VertexBufferAccessor::SetNormal(std::size_t vertex, const Float3& normal)
{
    Set(VertexSemantic::Normal, vertex, {normal.x, normal.y, normal.z, 0.0f});
}

void VertexBufferAccessor::SetTexCoord(std::size_t vertex, const Float2& texCoord)
{
    Set(VertexSemantic::TexCoord0, vertex, {texCoord.x, texCoord.y, 0.0f, 1.0f});
}

void VertexBufferAccessor::SetColor(std::size_t vertex, const Float4& color)
{
    Set(VertexSemantic::Color0, vertex, color);
}
} // namespace wm
