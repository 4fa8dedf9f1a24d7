#include "Support/Drawing.h"

#include <random>

namespace wm::test
{
namespace
{
using DeviceResources = DrawingTest;

void FillWithPattern(Texture& texture)
{
    // Bytes that are a finite, normal number in every format, and a depth between 0 and 1.
    std::minstd_rand random(static_cast<std::uint32_t>(texture.GetByteCount()));
    for (std::byte& byte : texture.Edit())
        byte = static_cast<std::byte>(0x10 + random() % 0x20);
}

testing::AssertionResult ReadsBackWhole(Renderer& renderer, const Texture& texture)
{
    for (std::uint32_t level = 0; level < texture.GetLevelCount(); ++level)
    {
        for (std::uint32_t layer = 0; layer < texture.GetLayerCount(); ++layer)
        {
            const auto [offset, size] = texture.GetRange({level, layer});
            if (!std::ranges::equal(renderer.Read(texture, {level, layer})->GetData(),
                                    texture.GetData().subspan(offset, size)))
                return testing::AssertionFailure()
                       << texture.GetType().name << " in " << GetInfo(texture.GetFormat()).name << ", level " << level
                       << ", layer " << layer;
        }
    }
    return testing::AssertionSuccess();
}

TEST_F(DeviceResources, Pitfall9OddSizesReturnUnchangedInEveryFormat)
{
    for (const TextureFormat format : ListUpTo(TextureFormat::BC7Srgb))
    {
        for (const std::uint32_t side : GetInfo(format).blockSide == 1 ? std::array{5U, 3U} : std::array{12U, 8U})
        {
            Texture2D texture(format, side, side, {.levels = gAllLevels});
            FillWithPattern(texture);
            EXPECT_TRUE(ReadsBackWhole(*renderer, texture));
        }
    }
}

TEST_F(DeviceResources, EveryKindOfTextureReturnsUnchangedAndIsUpdatedByRows)
{
    constexpr TextureOptions all{.levels = gAllLevels};
    for (const TexturePtr& texture : std::initializer_list<TexturePtr>{
             Make<Texture1D>(TextureFormat::RGB8, 300U, all), Make<Texture3D>(TextureFormat::RG8, 20U, 9U, 5U, all),
             Make<TextureCube>(TextureFormat::BC1, 32U, all),
             Make<Texture2DArray>(TextureFormat::RGB8, 7U, 20U, 3U, all),
             Make<TextureCubeArray>(TextureFormat::R8, 9U, 2U, all)})
    {
        FillWithPattern(*texture);
        EXPECT_TRUE(ReadsBackWhole(*renderer, *texture));
        std::ranges::fill(texture->Edit({texture->GetByteCount() / 3, texture->GetByteCount() / 4}), std::byte{7});
        renderer->Bind(*texture);
        EXPECT_LT(renderer->GetStatistics().uploadedBytes, texture->GetByteCount() / 4 + 3 * texture->GetRowBytes());
        EXPECT_TRUE(ReadsBackWhole(*renderer, *texture));
    }
}

TEST_F(DeviceResources, EveryAttributeTypeArrivesFromASecondStream)
{
    const VertexBufferPtr corners = MakePositions({{-2, -2, 0}, {6, -2, 0}, {-2, 6, 0}});
    const auto compile = [](std::string_view type) {
        return Compile(Format(R"(
            vertex V {{ in vec2 p : POSITION; in {} given : CUSTOM0; out vec4 value; void main() {{ value = vec4(given); gl_Position = vec4(p, 0.5, 1); }} }}
            pixel P {{ in vec4 value; out vec4 color; void main() {{ color = value; }} }}
            technique T {{ pass {{ vertex = V; pixel = P; }} }})",
                              type))
            ->CreateInstance();
    };
    const std::array effects{compile("vec4"), compile("uvec4"), compile("ivec4")};
    for (auto number = 0; number <= static_cast<int>(AttributeType::Int32x4); ++number)
    {
        const auto type = static_cast<AttributeType>(number);
        const std::size_t kind = type < AttributeType::UInt8x4 ? 0 : (type < AttributeType::Int32 ? 1 : 2);
        const auto values = Make<VertexBuffer>(VertexFormat{{VertexSemantic::Custom0, type}}, 3U);
        VertexBufferAccessor accessor(*values);
        for (std::size_t i = 0; i < 3; ++i)
            accessor.Set(VertexSemantic::Custom0, i,
                         kind == 0 ? Float4{0.25f, -0.5f, 0.75f, 0.125f} : Float4{3, 200, 5, 6});
        Visual visual(Make<Geometry>(GeometryOptions{.vertices = {corners, values}}), effects[kind]);
        EXPECT_TRUE(IsNear(Probe(visual), accessor.Get(VertexSemantic::Custom0, 0))) << number;
        visual.SetEffectInstance(effects[(kind + 1) % 3]);
        EXPECT_TRUE(ThrowsError([&] { renderer->Draw(visual); }, {"CUSTOM0", "'given'"}));
    }
}

TEST_F(DeviceResources, ADrawSeesTheValuesOfItsOwnMoment)
{
    for (const Usage usage : {Usage::Static, Usage::Streaming})
    {
        const auto texel = Make<Texture2D>(TextureFormat::RGBA8, 1U, 1U, TextureOptions{.usage = usage});
        const auto instance =
            MakeEffect("sampler2D map; material float blue;", "texture(map, uv) + vec4(0, 0, blue, 0)")
                ->CreateInstance();
        instance->SetTexture("map", texel);
        const VertexBufferPtr point = MakePositions({{}}, usage);
        Polypoint dot(point);
        dot.SetEffectInstance(instance);

        renderer->ClearBuffers();
        for (int step = 0; const Float4& shade : {gRedShade, gGreenShade, gBlueShade})
        {
            texel->SetTexel({shade.x, shade.y, 0, 1}, 0);
            instance->SetConstant("blue", shade.z);
            VertexBufferAccessor(*point).SetPosition(0, {(static_cast<float>(step++) + 0.5f) / 32, -0.5f / 32, 0});
            renderer->Draw(dot);
        }
        const Texture2DPtr picture = renderer->ReadColor();
        EXPECT_TRUE(PixelIs(*picture, 32, 32, gRed));
        EXPECT_TRUE(PixelIs(*picture, 33, 32, gGreen));
        EXPECT_TRUE(PixelIs(*picture, 34, 32, gBlue));
    }
}

TEST_F(DeviceResources, AFrameSeesItsOwnConstantsInMemoryThatEarlierOnesUsed)
{
    const auto instance = MakeEffect("material vec4 shade;", "shade")->CreateInstance();
    Add(MakePane(instance));
    for (std::size_t frame = 0; frame < 6; ++frame)
    {
        instance->SetConstant("shade", std::array{gRedShade, gGreenShade, gBlueShade}[frame % 3]);
        EXPECT_TRUE(PixelIs(*Render(), 32, 32, std::array{gRed, gGreen, gBlue}[frame % 3])) << frame;
    }
}

TEST_F(DeviceResources, OnlyWhatWasEditedIsUploadedToEachRenderer)
{
    Texture2D texture(TextureFormat::R8, 4096, 64);
    Renderer other({.width = 1, .height = 1});
    for (Renderer* each : {renderer.get(), &other})
        EXPECT_TRUE(ReadsBackWhole(*each, texture));

    texture.SetTexel(gRedShade, 5, 2);
    texture.SetTexel(gRedShade, 5, 60);
    renderer->Bind(texture);
    EXPECT_EQ(renderer->GetStatistics().uploadedBytes, 2U * 4096U);
    // More edits than a resource remembers, first while a renderer keeps up and then while none does.
    for (std::uint32_t row = 0; row < 64; row += 2)
    {
        texture.SetTexel(gRedShade, row, row);
        if (row < 32)
            renderer->Bind(texture);
    }
    for (Renderer* each : {renderer.get(), &other})
        EXPECT_TRUE(ReadsBackWhole(*each, texture));
}

TEST_F(DeviceResources, LockAndUpdateWorkWithAndWithoutTheCopyInSystemMemory)
{
    const auto texture = Make<Texture2D>(TextureFormat::R8, 4U, 2U);
    const std::span<std::byte> kept = texture->Edit();
    renderer->Bind(*texture);
    kept[0] = std::byte{1};
    renderer->Update(*texture, ByteRange{0, 1});
    renderer->Lock(*texture, ByteRange{1, 1})[0] = std::byte{2};
    renderer->Unlock(*texture);
    std::ignore = texture->Edit();
    EXPECT_TRUE(ThrowsError([&] { texture->DiscardData(); }, {"not uploaded"}));
    renderer->Bind(*texture);
    texture->DiscardData();
    EXPECT_THROW(std::ignore = renderer->Lock(*texture, ByteRange{5, 1}), AssertionError);
    renderer->Lock(*texture, ByteRange{4, 4})[3] = std::byte{3};
    renderer->Unlock(*texture);
    EXPECT_TRUE(std::ranges::equal(renderer->Read(*texture)->GetData(),
                                   std::as_bytes(std::span<const std::uint8_t>({1, 2, 0, 0, 0, 0, 0, 3}))));

    const VisualPtr pane = Add(MakePane(MakeFlat(gRedShade)));
    IndexBuffer& indices = *pane->GetGeometry()->GetIndexBuffer();
    EXPECT_EQ(CountPixels(*Render(), gRed), 64 * 64);
    indices.DiscardData();
    std::ignore = renderer->Lock(indices, indices.GetRange(3, 3)); // zeros: the second triangle has no area
    renderer->Unlock(indices);
    EXPECT_NEAR(CountPixels(*Render(), gRed), 32 * 64, 32);
    renderer->Unbind(indices);
    EXPECT_TRUE(ThrowsError([&] { Render(); }, {"IndexBuffer", "discarded"}));
}
} // namespace
} // namespace wm::test
