#include <Wildmere/Graphics/Resources/VertexFormat.h>

#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
namespace
{
constexpr std::uint32_t gMaxVertexStride = 2048;

constexpr auto gAttributeTypes = std::to_array<AttributeTypeInfo>({
    {ComponentType::Float32, 1, 4, false},  // Float32
    {ComponentType::Float32, 2, 8, false},  // Float32x2
    {ComponentType::Float32, 3, 12, false}, // Float32x3
    {ComponentType::Float32, 4, 16, false}, // Float32x4
    {ComponentType::Float16, 2, 4, false},  // Float16x2
    {ComponentType::Float16, 4, 8, false},  // Float16x4
    {ComponentType::UInt8, 4, 4, true},     // Unorm8x4
    {ComponentType::Int8, 4, 4, true},      // Snorm8x4
    {ComponentType::UInt16, 2, 4, true},    // Unorm16x2
    {ComponentType::UInt16, 4, 8, true},    // Unorm16x4
    {ComponentType::Int16, 2, 4, true},     // Snorm16x2
    {ComponentType::Int16, 4, 8, true},     // Snorm16x4
    {ComponentType::UInt8, 4, 4, false},    // UInt8x4
    {ComponentType::UInt16, 2, 4, false},   // UInt16x2
    {ComponentType::UInt16, 4, 8, false},   // UInt16x4
    {ComponentType::UInt32, 1, 4, false},   // UInt32
    {ComponentType::UInt32, 2, 8, false},   // UInt32x2
    {ComponentType::UInt32, 3, 12, false},  // UInt32x3
    {ComponentType::UInt32, 4, 16, false},  // UInt32x4
    {ComponentType::Int32, 1, 4, false},    // Int32
    {ComponentType::Int32, 2, 8, false},    // Int32x2
    {ComponentType::Int32, 3, 12, false},   // Int32x3
    {ComponentType::Int32, 4, 16, false},   // Int32x4
});
static_assert(gAttributeTypes.size() == static_cast<std::size_t>(AttributeType::Int32x4) + 1);
} // namespace

AttributeTypeInfo GetInfo(AttributeType type) noexcept
{
    return gAttributeTypes[static_cast<std::size_t>(type)];
}

VertexFormat::VertexFormat(std::initializer_list<VertexAttribute> attributes) : VertexFormat(std::span(attributes)) {}

VertexFormat::VertexFormat(std::span<const VertexAttribute> attributes, std::uint32_t stride)
{
    std::uint32_t next = 0;
    for (VertexAttribute attribute : attributes)
    {
        if (attribute.semantic > VertexSemantic::Stroke || attribute.type > AttributeType::Int32x4)
            throw Error("a vertex format has an unknown semantic ({}) or type ({})", attribute.semantic,
                        attribute.type);
        const std::string_view name = GetName(attribute.semantic);
        if (Find(attribute.semantic) != nullptr)
            throw Error("a vertex format has {} twice", name);
        if (attribute.offset == VertexAttribute::msAfterPrevious)
            attribute.offset = next;
        if (attribute.offset % 4 != 0)
            throw Error("the offset of {} in a vertex format, {}, is not a multiple of 4", name, attribute.offset);
        const std::uint32_t bytes = GetInfo(attribute.type).bytes;
        if (attribute.offset > gMaxVertexStride - bytes)
            throw Error("{} at offset {} ends beyond a vertex's {} bytes", name, attribute.offset, gMaxVertexStride);
        next = attribute.offset + bytes;
        mStride = std::max(mStride, next);
        mAttributes.push_back(attribute);
    }
    if (stride == 0)
        return;
    if (stride % 4 != 0 || stride < mStride || stride > gMaxVertexStride)
        throw Error("the stride of a vertex format is {}; it must be a multiple of 4 from {} to {}", stride, mStride,
                    gMaxVertexStride);
    mStride = stride;
}

const VertexAttribute* VertexFormat::Find(VertexSemantic semantic) const noexcept
{
    const auto found = std::ranges::find(mAttributes, semantic, &VertexAttribute::semantic);
    return found == mAttributes.end() ? nullptr : &*found;
}

void VertexFormat::Serialize(Archive& archive)
{
    VertexFormat loaded;
    VertexFormat& stored = archive.IsLoading() ? loaded : *this;
    archive(stored.mAttributes, stored.mStride);
    if (archive.IsLoading())
        *this = VertexFormat(loaded.mAttributes, loaded.mStride);
}
} // namespace wm
