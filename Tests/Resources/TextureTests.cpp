#include "BadInput.h"
#include <Wildmere/Graphics/Resources/Color.h>
#include <Wildmere/Graphics/Resources/RenderTarget.h>

#include <random>

namespace wm::test
{
namespace
{
constexpr TextureOptions gWithMipmaps{.levels = gAllLevels};
constexpr TextureOptions gRenderable{.levels = 2, .renderable = true};

TEST(Texture, StoresLevelAfterLevelWithTightRows)
{
    const Texture2DArray array(TextureFormat::RGB8, 5, 3, 2, gWithMipmaps);
    EXPECT_EQ(array.GetLevelCount(), 3U);
    EXPECT_EQ(array.GetRowBytes(), 15U);
    EXPECT_EQ(array.GetByteCount(), 2U * 3 * (15 + 2 + 1));
    EXPECT_EQ(array.GetRange({.level = 1, .layer = 1}).offset, 2U * 45 + 6);
    EXPECT_THROW(static_cast<void>(array.GetRange({.level = 3})), AssertionError);

    const Texture2D blocks(TextureFormat::BC1, 12, 4, gWithMipmaps);
    EXPECT_EQ(blocks.GetRowBytes(), 24U);
    EXPECT_EQ(blocks.GetByteCount(), 24U + 16 + 8 + 8);
    EXPECT_EQ(Texture3D(TextureFormat::R8, 2, 1, 8, gWithMipmaps).GetByteCount(), 16U + 4 + 2 + 1);
    EXPECT_EQ(TextureCubeArray(TextureFormat::R8, 2, 3).GetLayerCount(), 18U);
    EXPECT_FALSE(Texture2D(TextureFormat::RGBA8, 4, 4, gRenderable).HasData());
}

TEST(Texture, AddressesTexelsFromTheTopLeft)
{
    Texture3D volume(TextureFormat::R8, 3, 4, 5);
    volume.SetTexel({1}, 2, 1, 3);
    EXPECT_EQ(volume.GetData()[3 * 12 + 1 * 3 + 2], std::byte{255});
    EXPECT_EQ(volume.GetTexel(2, 1, 3), (Float4{1, 0, 0, 1}));
    EXPECT_THROW(volume.SetTexel({}, 3), AssertionError);
    Texture2D blocks(TextureFormat::BC3, 4, 4, gWithMipmaps);
    EXPECT_TRUE(ThrowsError([&] { blocks.SetTexel({}, 0); }, {"BC3"}));
    EXPECT_TRUE(ThrowsError([&] { blocks.GenerateMipmaps(); }, {"BC3"}));
}

TEST(Texture, RefusesShapesThatDevicesLack)
{
    using enum TextureFormat;
    EXPECT_TRUE(Refuses<Texture2D>({"width", "not 0"}, R8, 0U, 1U));
    EXPECT_TRUE(Refuses<Texture2D>({"height", "16384"}, R8, 1U, UINT32_MAX));
    EXPECT_TRUE(Refuses<Texture2D>({"levels", "1 to 3"}, R8, 7U, 4U, TextureOptions{.levels = 4}));
    EXPECT_TRUE(Refuses<Texture3D>({"too large"}, RGBA32F, 2048U, 2048U, 2048U));
    EXPECT_TRUE(Refuses<Texture3D>({"3D", "Depth16"}, Depth16, 4U, 4U, 4U));
    EXPECT_TRUE(Refuses<Texture1D>({"1D", "BC1"}, BC1, 4U));
    EXPECT_TRUE(Refuses<Texture2D>({"BC1", "multiples of 4", "9x4"}, BC1, 9U, 4U));
    EXPECT_TRUE(Refuses<Texture3D>({"3D", "renderable"}, RGBA8, 4U, 4U, 4U, gRenderable));
    EXPECT_TRUE(Refuses<TextureCubeArray>({"layers"}, R8, 1U, 0x80000001U));
    EXPECT_TRUE(Refuses<Texture2D>({"renderable", "RGB8"}, RGB8, 4U, 4U, gRenderable));
}

std::vector<TexturePtr> MakeOneOfEachKind()
{
    constexpr TextureFormat format = TextureFormat::RGBA32F;
    std::vector<TexturePtr> textures{Make<Texture1D>(format, 13U, gWithMipmaps),
                                     Make<Texture2D>(format, 7U, 22U, gWithMipmaps),
                                     Make<Texture3D>(format, 5U, 2U, 11U, gWithMipmaps),
                                     Make<TextureCube>(format, 6U, gWithMipmaps),
                                     Make<Texture2DArray>(format, 9U, 1U, 3U, gWithMipmaps),
                                     Make<TextureCubeArray>(format, 3U, 2U, gWithMipmaps)};
    std::minstd_rand random(1);
    for (const TexturePtr& texture : textures)
    {
        std::vector<Float4> colors(texture->GetByteCount() / sizeof(Float4));
        for (std::size_t i = 0; i < 4 * colors.size(); ++i)
            colors[i / 4][i % 4] = static_cast<float>(random() % 1000) / 1000.0f;
        EncodeTexels(format, colors, texture->Edit());
    }
    return textures;
}

TEST(Texture, OfEachKindIsCopiedWhole)
{
    for (const TexturePtr& texture : MakeOneOfEachKind())
    {
        const TexturePtr copy = Clone(texture, CloneDepth::Everything);
        EXPECT_EQ(copy->GetType().name, texture->GetType().name);
        EXPECT_EQ(copy->GetFormat(), TextureFormat::RGBA32F);
        EXPECT_EQ(copy->GetRange({1}).offset, texture->GetRange({1}).offset);
        EXPECT_TRUE(std::ranges::equal(copy->GetData(), texture->GetData()));
    }
}

TEST(Texture, IsConsistentOrRefusedWhenLoadedFromDamagedBytes)
{
    TextureCube cube(TextureFormat::R8, 2, gWithMipmaps);
    CheckDamagedCopies(cube, [](TextureCube& loaded) {
        const ByteRange last = loaded.GetRange({loaded.GetLevelCount() - 1, 5});
        EXPECT_EQ(last.offset + last.size, loaded.GetByteCount());
        EXPECT_EQ(loaded.GetTextureType(), TextureType::TextureCube);
    });
}

/// The share that source texel `from` of `before` has in texel `to` of `after`, along one axis.
float GetOverlap(std::uint32_t from, std::uint32_t before, std::uint32_t to, std::uint32_t after)
{
    const std::uint32_t begin = std::max(from * after, to * before);
    const std::uint32_t end = std::min((from + 1) * after, (to + 1) * before);
    return end > begin ? static_cast<float>(end - begin) / static_cast<float>(before) : 0.0f;
}

void ForEachTexel(const Texture& texture, std::uint32_t level,
                  const std::function<void(std::uint32_t, std::uint32_t, std::uint32_t)>& action)
{
    const std::uint32_t width = texture.GetWidth(level);
    const std::uint32_t height = texture.GetHeight(level);
    for (std::uint32_t i = 0; i < width * height * texture.GetDepth(level); ++i)
        action(i % width, i / width % height, i / width / height);
}

void CheckAreaAverages(const Texture& texture, TextureImage image)
{
    const std::uint32_t above = image.level - 1;
    ForEachTexel(texture, image.level, [&](std::uint32_t x, std::uint32_t y, std::uint32_t z) {
        Float4 expected;
        ForEachTexel(texture, above, [&](std::uint32_t i, std::uint32_t j, std::uint32_t k) {
            expected += texture.GetTexel(i, j, k, {above, image.layer}) *
                        GetOverlap(i, texture.GetWidth(above), x, texture.GetWidth(image.level)) *
                        GetOverlap(j, texture.GetHeight(above), y, texture.GetHeight(image.level)) *
                        GetOverlap(k, texture.GetDepth(above), z, texture.GetDepth(image.level));
        });
        EXPECT_LT(Length(texture.GetTexel(x, y, z, image) - expected), 1e-5) << texture.GetType().name;
    });
}

TEST(Mipmaps, AreAreaAveragesForEveryKindAndOddSizes)
{
    for (const TexturePtr& texture : MakeOneOfEachKind())
    {
        texture->GenerateMipmaps();
        for (std::uint32_t level = 1; level < texture->GetLevelCount(); ++level)
        {
            for (std::uint32_t layer = 0; layer < texture->GetLayerCount(); ++layer)
                CheckAreaAverages(*texture, {level, layer});
        }
    }
}

/// The bytes of the texel into which two are averaged.
std::array<int, 4> AverageTwo(TextureFormat format, const Float4& a, const Float4& b)
{
    Texture2D texture(format, 2, 1, gWithMipmaps);
    texture.SetTexel(a, 0);
    texture.SetTexel(b, 1);
    texture.GenerateMipmaps();
    std::array<int, 4> bytes{};
    std::ranges::transform(texture.GetData().last(4), bytes.begin(), std::to_integer<int>);
    return bytes;
}

TEST(Mipmaps, AverageLightAndLetNoTransparentColourBleed)
{
    using enum TextureFormat;
    EXPECT_EQ(AverageTwo(RGBA8Srgb, {1, 0, 0, 1}, {0, 0, 1, 1}), (std::array{188, 0, 188, 255}));
    EXPECT_EQ(AverageTwo(RGBA8Srgb, {1, 0, 0, 0.8f}, {0, 1, 1, 0}), (std::array{255, 0, 0, 102}));
    EXPECT_EQ(AverageTwo(RGBA8Srgb, {1, 0, 0, 0}, {0, 0, 1, 0}), (std::array{188, 0, 188, 0}));
    EXPECT_EQ(AverageTwo(RGBA8, {0.8f, 0, 0, 0.8f}, {0, 0.4f, 0, 0}), (std::array{102, 51, 0, 102}));
}

TEST(Mipmaps, OfEvenEightBitImagesAreThoseOfTheGeneralFilter)
{
    for (const TextureFormat format : {TextureFormat::RGBA8, TextureFormat::RGBA8Srgb})
    {
        // A volume of two equal slices has the same averages, and takes the general path.
        Texture2D flat(format, 32, 18, {.levels = 2});
        Texture3D volume(format, 32, 18, 2, {.levels = 2});
        const std::size_t bytes = flat.GetRange({}).size;
        for (std::size_t i = 0; i < bytes; ++i)
            flat.Edit()[i] = volume.Edit()[i] = volume.Edit()[bytes + i] = static_cast<std::byte>(i * i * i / 7 % 257);
        flat.GenerateMipmaps();
        volume.GenerateMipmaps();
        for (std::size_t i = 0; i < bytes / 4; ++i)
        {
            const int error =
                std::to_integer<int>(flat.GetData()[bytes + i]) - std::to_integer<int>(volume.GetData()[2 * bytes + i]);
            ASSERT_LE(std::abs(error), 1); // at ties
        }
    }
}

TEST(Mipmaps, KeepAPlainColourExactlyInALargeTexture)
{
    Texture2D texture(TextureFormat::RGBA8Srgb, 1001, 300, gWithMipmaps);
    const std::array texel{std::byte{1}, std::byte{77}, std::byte{254}, std::byte{3}};
    const std::span<std::byte> top = texture.Edit(texture.GetRange({}));
    for (std::size_t i = 0; i < top.size(); ++i)
        top[i] = texel.at(i % 4);
    texture.GenerateMipmaps();
    EXPECT_TRUE(std::ranges::equal(texture.GetData().subspan(4), texture.GetData().first(texture.GetByteCount() - 4)));
}

TEST(RenderTarget, MakesItsOwnTexturesAndIsCopiedWithThem)
{
    const auto original = Make<RenderTarget>(RenderTargetOptions{.width = 8,
                                                                 .height = 4,
                                                                 .colors = {TextureFormat::RGBA16F, TextureFormat::R8},
                                                                 .samples = 4,
                                                                 .levels = gAllLevels});
    const RenderTargetPtr target = Clone(original, CloneDepth::Everything);
    EXPECT_NE(target->GetColorTexture(), original->GetColorTexture());
    EXPECT_EQ((std::array{target->GetWidth(), target->GetHeight(), target->GetSamples()}), (std::array{8U, 4U, 4U}));
    EXPECT_TRUE(target->GeneratesMipmaps());
    EXPECT_EQ(target->GetColorTexture(1)->GetFormat(), TextureFormat::R8);
    EXPECT_EQ(target->GetColorTexture(1)->GetLevelCount(), 4U);
    EXPECT_EQ(target->GetDepthTexture()->GetLevelCount(), 1U);
    EXPECT_THROW(static_cast<void>(target->GetColorTexture(2)), AssertionError);
}

TEST(RenderTarget, TakesOnlyAttachmentsThatFit)
{
    using Colors = std::vector<Attachment>;
    const TexturePtr cube = Make<TextureCube>(TextureFormat::RGBA8, 8U, gRenderable);
    const Attachment face{cube, {.level = 1, .layer = 5}};
    const Attachment depth{Make<Texture2D>(TextureFormat::Depth16, 4U, 4U, gRenderable)};
    EXPECT_EQ(RenderTarget({face}, depth).GetWidth(), 4U);
    EXPECT_FALSE(RenderTarget({face}, {}).GeneratesMipmaps());
    EXPECT_EQ(RenderTarget({}, depth).GetHeight(), 4U);

    const Attachment none;
    EXPECT_TRUE(Refuses<RenderTarget>({"needs"}, Colors{}, none));
    EXPECT_TRUE(Refuses<RenderTarget>({"no texture"}, Colors{none}, depth));
    EXPECT_TRUE(Refuses<RenderTarget>({"8x8 and 4x4"}, Colors{{cube}}, depth));
    EXPECT_TRUE(Refuses<RenderTarget>({"layer 6"}, Colors{{cube, {.layer = 6}}}, none));
    EXPECT_TRUE(Refuses<RenderTarget>({"renderable"}, Colors{{Make<Texture2D>()}}, none));
    EXPECT_TRUE(Refuses<RenderTarget>({"colour", "Depth16"}, Colors{depth}, none));
    EXPECT_TRUE(Refuses<RenderTarget>({"depth", "RGBA8"}, Colors{}, face));
    EXPECT_TRUE(Refuses<RenderTarget>({"twice"}, Colors{face, face}, none));
    EXPECT_TRUE(Refuses<RenderTarget>({"at most 8"}, Colors(9, face), none));
    EXPECT_TRUE(Refuses<RenderTarget>({"not 3"}, Colors{face}, none, 3U));
    EXPECT_TRUE(Refuses<RenderTarget>({"BC1"}, RenderTargetOptions{.colors = {TextureFormat::BC1}}));
}
} // namespace
} // namespace wm::test
