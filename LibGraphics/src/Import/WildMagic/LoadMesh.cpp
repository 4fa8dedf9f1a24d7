#include "Import/WildMagic/LoadWildMagic.h"
#include "Import/WildMagic/StoredMesh.h"

namespace wm::wm5
{
namespace
{
StoredBuffer TakeBuffer(Cursor& cursor, std::string_view what, std::size_t count, std::size_t bytesEach)
{
    const StoredBuffer buffer{cursor, count, bytesEach};
    cursor.Take(what, count, bytesEach);
    return buffer;
}

VertexBufferPtr ReadPackedVertices(Cursor& cursor, ImportContext& context)
{
    std::vector<StoredAttribute> attributes(cursor.ReadNumber("count of attributes", 1, gAttributeSlots));
    std::uint32_t packedBytes = 0;
    for (StoredAttribute& attribute : attributes)
    {
        attribute = StoredAttribute::Read(cursor);
        attribute.offset = packedBytes; // the table describes memory, and the file has no gaps
        packedBytes += attribute.GetBytes();
    }
    const std::uint32_t stride = cursor.ReadNumber("stride", packedBytes);
    const std::uint32_t count = cursor.ReadNumber("count of vertices");
    cursor.ReadNumber("size of a vertex", stride, stride);
    cursor.Take("vertices' usage", 4);
    return ConvertVertices(attributes, TakeBuffer(cursor, "vertices", count, packedBytes), SecondSet::Unread, context);
}

GeometryPtr ReadMesh(Cursor& cursor, ImportContext& context)
{
    const PrimitiveType primitive = ReadPrimitive(cursor);
    const VertexBufferPtr vertices = ReadPackedVertices(cursor, context);
    const std::uint32_t count = cursor.ReadNumber("count of indices");
    if (count == 0)
        return Make<Geometry>(GeometryOptions{.primitive = primitive, .vertices = {vertices}});

    const std::uint32_t bytesEach = cursor.ReadNumber("size of an index", 2, 4);
    if (bytesEach == 3)
        cursor.Fail(cursor.GetOffset() - 4, "the size of an index is 3, where 2 or 4 is expected");
    cursor.Take("indices' usage", 4);
    const std::uint32_t first = cursor.ReadNumber("first index", 0, count);
    if (first > 0)
        context.Warn(ImportAction::Dropped, cursor.Locate(cursor.GetOffset() - 4),
                     Format("the {} indices before the first that is drawn are dropped", first));
    const StoredBuffer indices = TakeBuffer(cursor, "indices", count, bytesEach);
    return MakeIndexedGeometry(primitive, vertices, ReadIndices(indices, first, vertices->GetCount(), context));
}
} // namespace

NodePtr LoadMesh(std::span<const std::byte> bytes, ImportContext& context)
{
    context.SpendSpatials(2);
    Cursor cursor(bytes, "mesh", context.GetName());
    GeometryPtr geometry = cursor.Blame(0, [&] { return ReadMesh(cursor, context); });
    if (!cursor.GetRest().empty())
        context.Warn(ImportAction::Dropped, cursor.Locate(cursor.GetOffset()),
                     Format("{} bytes after the mesh are ignored", cursor.GetRest().size()));
    auto scene = Make<Node>();
    scene->AttachChild(MakeVisual(std::move(geometry), MakePlainMaterial()));
    return scene;
}
} // namespace wm::wm5
