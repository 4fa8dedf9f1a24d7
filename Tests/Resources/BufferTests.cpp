#include "BadInput.h"
#include <Wildmere/Graphics/Resources/IndexBuffer.h>
#include <Wildmere/Graphics/Resources/VertexBufferAccessor.h>

namespace wm::test
{
namespace
{
using enum VertexSemantic;

VertexFormat MakeMixedFormat()
{
    return {{Position, AttributeType::Float32x3},
            {Color0, AttributeType::Unorm8x4},
            {Normal, AttributeType::Snorm16x4, 20},
            {TexCoord0, AttributeType::Float16x2}};
}

TEST(VertexFormat, PacksAttributesUnlessToldWhere)
{
    const VertexFormat format = MakeMixedFormat();
    EXPECT_EQ(format.Find(Color0)->offset, 12U);
    EXPECT_EQ(format.Find(TexCoord0)->offset, 28U);
    EXPECT_EQ(format.Find(Tangent), nullptr);
    EXPECT_EQ(format.GetStride(), 32U);
    EXPECT_EQ(VertexFormat(format.GetAttributes(), 48).GetStride(), 48U);
    EXPECT_EQ(
        VertexFormat({{Normal, AttributeType::Float32x3, 12}, {Position, AttributeType::Float32x3, 0}}).GetStride(),
        24U);
}

TEST(VertexFormat, RefusesWhatDevicesCannotRead)
{
    const auto make = [](const std::vector<VertexAttribute>& attributes, std::uint32_t stride) {
        return [=] { static_cast<void>(VertexFormat(attributes, stride)); };
    };
    EXPECT_TRUE(ThrowsError(make({{Normal}, {Normal}}, 0), {"NORMAL twice"}));
    EXPECT_TRUE(ThrowsError(make({{Normal, AttributeType::Float32, 2}}, 0), {"NORMAL", "multiple of 4"}));
    EXPECT_TRUE(ThrowsError(make({{Normal, AttributeType::Float32x4, UINT32_MAX - 3}}, 0), {"2048"}));
    for (const std::uint32_t stride : {8U, 14U, 2052U})
        EXPECT_TRUE(ThrowsError(make({{Position}}, stride), {"stride", "from 12 to 2048"}));
}

TEST(VertexBuffer, CopiesWholeVertices)
{
    const std::array<Float3, 2> points{{{1, 2, 3}, {4, 5, 6}}};
    const auto bytes = std::as_bytes(std::span(points));
    const VertexFormat format{{Position, AttributeType::Float32x3}};
    VertexBuffer buffer(format, bytes, Usage::Streaming);
    EXPECT_EQ(buffer.GetCount(), 2U);
    EXPECT_EQ(VertexBufferAccessor(buffer).GetPosition(1), points[1]);
    EXPECT_EQ(buffer.GetRange(1, 1).offset, 12U);
    EXPECT_THROW(static_cast<void>(buffer.GetRange(1, SIZE_MAX)), AssertionError);
    EXPECT_TRUE(Refuses<VertexBuffer>({"20 bytes", "12 bytes"}, format, bytes.first(20)));
    EXPECT_TRUE(Refuses<VertexBuffer>({"too many"}, format, SIZE_MAX));
    EXPECT_TRUE(Refuses<VertexBuffer>({"no attributes"}, VertexFormat(), 3U));
}

/// Stores `value` as `type`, expects `stored`, and returns what it reads back.
template <class Stored>
Float4 StoreAs(AttributeType type, const Float4& value, const std::vector<Stored>& stored)
{
    VertexBuffer buffer(VertexFormat{{Custom0, type}}, 1);
    VertexBufferAccessor accessor(buffer);
    accessor.Set(Custom0, 0, value);
    EXPECT_TRUE(std::ranges::equal(buffer.GetData(), std::as_bytes(std::span(stored)))) << static_cast<int>(type);
    return accessor.Get(Custom0, 0);
}

TEST(VertexBufferAccessor, ClampsAndRoundsToTheStoredType)
{
    using enum AttributeType;
    EXPECT_EQ(StoreAs<float>(Float32, {1.5f, 2, 3, 4}, {1.5f}), (Float4{1.5f, 0, 0, 1}));
    EXPECT_EQ(StoreAs<std::uint16_t>(Float16x2, {1, -2, 3, 4}, {0x3C00, 0xC000}), (Float4{1, -2, 0, 1}));
    EXPECT_EQ(StoreAs<std::uint8_t>(Unorm8x4, {-1, 0.199f, 2, NAN}, {0, 51, 255, 0}), (Float4{0, 0.2f, 1, 0}));
    EXPECT_EQ(StoreAs<std::int8_t>(Snorm8x4, {-2, -0.5f, 0, 1}, {-127, -64, 0, 127}), (Float4{-1, -64 / 127.0f, 0, 1}));
    EXPECT_EQ(StoreAs<std::uint16_t>(Unorm16x2, {0.2f, 1}, {13107, 65535}), (Float4{0.2f, 1, 0, 1}));
    EXPECT_EQ(StoreAs<std::int16_t>(Snorm16x2, {-1, 9}, {-32767, 32767}), (Float4{-1, 1, 0, 1}));
    EXPECT_EQ(StoreAs<std::uint8_t>(UInt8x4, {-1, 2.6f, 255, 300}, {0, 3, 255, 255}), (Float4{0, 3, 255, 255}));
    EXPECT_EQ(StoreAs<std::uint32_t>(UInt32x2, {70000, INFINITY}, {70000, UINT32_MAX}).x, 70000.0f);
    EXPECT_EQ(StoreAs<std::int32_t>(Int32x3, {-7, -1e20f, 1e20f}, {-7, INT32_MIN, INT32_MAX}).x, -7.0f);
}

TEST(VertexBufferAccessor, ReadsTheLowestSignedValueAsMinusOne)
{
    VertexBuffer buffer(VertexFormat{{Normal, AttributeType::Snorm8x4}}, 1);
    buffer.Edit()[0] = std::byte{0x80};
    EXPECT_EQ(VertexBufferAccessor(buffer).GetNormal(0), (Float3{-1, 0, 0}));
}

TEST(VertexBufferAccessor, KeepsAttributesApartThroughACopy)
{
    const auto buffer = Make<VertexBuffer>(MakeMixedFormat(), 3U, Usage::Streaming);
    VertexBufferAccessor writer(*buffer);
    writer.SetTexCoord(1, {0.25f, 8});
    writer.SetNormal(1, {0, -1, 0});
    writer.SetColor(1, {1, 0, 1, 0});
    writer.SetPosition(1, {1, 2, 3});

    const auto copy = Clone(buffer, CloneDepth::Everything);
    const VertexBufferAccessor reader(*copy);
    EXPECT_EQ(copy->GetUsage(), Usage::Streaming);
    EXPECT_EQ(reader.GetCount(), 3U);
    EXPECT_EQ(reader.GetPosition(1), (Float3{1, 2, 3}));
    EXPECT_EQ(reader.GetColor(1), (Float4{1, 0, 1, 0}));
    EXPECT_EQ(reader.GetNormal(1), (Float3{0, -1, 0}));
    EXPECT_EQ(reader.GetTexCoord(1), (Float2{0.25f, 8}));
    EXPECT_EQ(reader.GetPosition(2), Float3{});
}

TEST(VertexBufferAccessor, RefusesWhatIsNotThere)
{
    VertexBuffer buffer(MakeMixedFormat(), 1);
    buffer.SetName("hull");
    VertexBufferAccessor accessor(buffer);
    EXPECT_FALSE(accessor.Has(Tangent));
    EXPECT_TRUE(ThrowsError([&] { accessor.Set(Tangent, 0, {}); }, {"hull", "TANGENT"}));
    EXPECT_THROW(accessor.SetPosition(1, {}), AssertionError);
    buffer.DiscardData();
    EXPECT_EQ(buffer.GetByteCount(), 32U);
    EXPECT_THROW(static_cast<void>(accessor.GetPosition(0)), AssertionError);
}

TEST(IndexBuffer, NeverCutsAnIndexShort)
{
    const std::array<std::uint16_t, 3> values{1, 2, 3};
    IndexBuffer narrow(values);
    narrow.Set(1, 65535);
    EXPECT_THROW(narrow.Set(1, 65536), AssertionError);
    EXPECT_THROW(narrow.Set(3, 0), AssertionError);
    EXPECT_EQ((std::array{narrow.Get(0), narrow.Get(1), narrow.Get(2)}), (std::array{1U, 65535U, 3U}));

    const auto wide = Make<IndexBuffer>(IndexType::UInt32, 2U);
    wide->Set(1, 69999);
    const auto copy = Clone(wide, CloneDepth::Everything);
    EXPECT_EQ(copy->GetIndexType(), IndexType::UInt32);
    EXPECT_EQ(copy->Get(1), 69999U);
    EXPECT_EQ(copy->GetRange(1, 1).offset, 4U);
}

TEST(Buffers, AreConsistentOrRefusedWhenLoadedFromDamagedBytes)
{
    VertexBuffer vertices(MakeMixedFormat(), 2);
    CheckDamagedCopies(vertices, [](VertexBuffer& loaded) {
        EXPECT_EQ(loaded.GetRange(0, loaded.GetCount()).size, loaded.GetByteCount());
        for (const VertexAttribute& attribute : loaded.GetFormat().GetAttributes())
            EXPECT_LE(attribute.offset + GetInfo(attribute.type).bytes, loaded.GetFormat().GetStride());
    });
    IndexBuffer indices(IndexType::UInt32, 3);
    CheckDamagedCopies(indices, [](IndexBuffer& loaded) {
        EXPECT_EQ(loaded.GetRange(0, loaded.GetCount()).size, loaded.GetByteCount());
    });
}
} // namespace
} // namespace wm::test
