#pragma once

#include "Import/Model/ImportContext.h"
#include "Import/WildMagic/Cursor.h"
#include <Wildmere/Graphics/SceneGraph/Visual.h>

/// What the meshes of a .wmvf and of a .wmof have in common.
namespace wm::wm5
{
inline constexpr std::uint32_t gAttributeSlots = 16;
inline constexpr std::size_t gAttributeBytes = 20;

/// One row of a vertex format, with the file's own codes.
struct StoredAttribute
{
    [[nodiscard]] static StoredAttribute Read(Cursor& cursor);
    [[nodiscard]] std::uint32_t GetBytes() const noexcept;

    std::size_t rowOffset = 0; ///< In the file.
    std::uint32_t offset = 0;  ///< In a vertex.
    std::uint32_t type = 0, usage = 0, set = 0;
};

/// A vertex or index buffer.
struct StoredBuffer
{
    Cursor data; ///< At `count` elements, which are known to be there.
    std::size_t count = 0;
    std::size_t bytesEach = 0;
    Endian order = Endian::little;

    /// Of an index buffer.
    [[nodiscard]] std::uint32_t GetIndex(std::size_t position) const;
};

/// Three numbers in set 1 may be coordinates or, where no texture is read with them, normals.
enum class SecondSet : std::uint8_t
{
    Unread,
    ReadsTexture
};

[[nodiscard]] PrimitiveType ReadPrimitive(Cursor& cursor);

/// In floats, with colours made linear and texture coordinates measured from the top.
[[nodiscard]] VertexBufferPtr ConvertVertices(std::span<const StoredAttribute> attributes, const StoredBuffer& stored,
                                              SecondSet secondSet, ImportContext& context);

/// Those of `stored` from `first` on, each of which must be below `vertexCount`.
[[nodiscard]] std::vector<std::uint32_t> ReadIndices(const StoredBuffer& stored, std::size_t first,
                                                     std::size_t vertexCount, ImportContext& context);

/// A strip that is joined from several becomes a list, without the joins.
[[nodiscard]] GeometryPtr MakeIndexedGeometry(PrimitiveType primitive, const VertexBufferPtr& vertices,
                                              std::span<const std::uint32_t> indices);

/// Of the class that suits the primitive.
[[nodiscard]] VisualPtr MakeVisual(GeometryPtr geometry, VisualEffectInstancePtr effect);

/// For a mesh that has no effect that can be used, and so nothing that says which side of it shows.
[[nodiscard]] VisualEffectInstancePtr MakePlainMaterial();

/// A colour that Wild Magic showed as it was. The fourth number is kept.
[[nodiscard]] Float4 ToLinear(const Float4& color) noexcept;
} // namespace wm::wm5
