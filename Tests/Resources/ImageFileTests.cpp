#include "Support/TestSupport.h"
#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Core/InputOutput/SearchPaths.h>
#include <Wildmere/Core/Threading/ParallelFor.h>
#include <Wildmere/Graphics/Import/LoadTexture.h>

#include <algorithm>

namespace wm::test
{
namespace
{
namespace fs = std::filesystem;
using FileBytes = std::vector<std::byte>;

FileBytes ToBytes(std::initializer_list<int> values)
{
    FileBytes bytes;
    for (const int value : values)
        bytes.push_back(static_cast<std::byte>(value));
    return bytes;
}

FileBytes GetTopLevel(const Texture& texture)
{
    const auto bytes = texture.GetData().first(texture.GetRange({}).size);
    return {bytes.begin(), bytes.end()};
}

/// The greatest difference between the bytes of two textures' level 0.
int CompareTopLevels(const Texture& a, const Texture& b)
{
    if (a.GetWidth() != b.GetWidth() || a.GetHeight() != b.GetHeight())
        return 256;
    const FileBytes first = GetTopLevel(a);
    const FileBytes second = GetTopLevel(b);
    int worst = 0;
    for (std::size_t i = 0; i < first.size(); ++i)
        worst = std::max(worst, std::abs(std::to_integer<int>(first[i]) - std::to_integer<int>(second.at(i))));
    return worst;
}

/// Smooth, opaque unless told otherwise, and with no symmetry.
TexturePtr MakeGradient(TextureFormat format, float alpha = 1.0f)
{
    const auto texture = Make<Texture2D>(format, 11U, 5U);
    for (std::uint32_t y = 0; y < 5; ++y)
    {
        for (std::uint32_t x = 0; x < 11; ++x)
            texture->SetTexel({0.2f + static_cast<float>(x) / 20, 0.3f + static_cast<float>(y) / 10, 0.1f, alpha}, x,
                              y);
    }
    return texture;
}

class ImageFile : public testing::Test
{
protected:
    [[nodiscard]] FileBytes Encode(const Texture& texture, std::string_view extension) const
    {
        const fs::path file = folder.GetPath() / Format("picture{}", extension);
        SaveTexture(texture, file);
        return ReadFile(file);
    }

    [[nodiscard]] TexturePtr Reload(const Texture& texture, std::string_view extension) const
    {
        return LoadTexture(Encode(texture, extension), "picture");
    }

    static testing::AssertionResult IsRefused(std::span<const std::byte> bytes, std::string_view cause)
    {
        return ThrowsError([&] { static_cast<void>(LoadTexture(bytes, "bad.img")); }, {"bad.img: ", cause});
    }

    ScratchFolder folder;
};

TEST_F(ImageFile, EightBitFormatsKeepTheirBytes)
{
    for (const char* extension : {".png", ".BMP", ".Tga"})
    {
        for (const TextureFormat format : {TextureFormat::RGBA8, TextureFormat::RGBA8Srgb})
        {
            const TexturePtr original = MakeGradient(format, 0.4f);
            EXPECT_EQ(CompareTopLevels(*Reload(*original, extension), *original), 0) << extension;
        }
        EXPECT_EQ(CompareTopLevels(*Reload(*MakeGradient(TextureFormat::RGB8), extension),
                                   *MakeGradient(TextureFormat::RGBA8)),
                  0);
    }
    const TexturePtr opaque = MakeGradient(TextureFormat::RGBA8Srgb);
    EXPECT_LE(CompareTopLevels(*Reload(*opaque, ".jpeg"), *opaque), 4);
}

TEST_F(ImageFile, OtherFormatsAreConverted)
{
    const auto convert = [&](TextureFormat format) {
        Texture2D texture(format, 1, 1);
        texture.SetTexel({0.6f, 0.2f, 7.0f, 0.2f}, 0);
        return GetTopLevel(*Reload(texture, ".png"));
    };
    EXPECT_EQ(convert(TextureFormat::R8), ToBytes({153, 153, 153, 255}));
    EXPECT_EQ(convert(TextureFormat::RG8), ToBytes({153, 51, 0, 255}));
    EXPECT_EQ(convert(TextureFormat::RGBA16), ToBytes({153, 51, 255, 51}));
    EXPECT_EQ(convert(TextureFormat::RGBA32F), ToBytes({203, 124, 255, 51}));
    EXPECT_EQ(convert(TextureFormat::Depth32F), ToBytes({153, 153, 153, 255}));
}

TEST_F(ImageFile, HdrKeepsLinearLightAndFacesStackDownwards)
{
    TextureCube cube(TextureFormat::RGBA32F, 8);
    cube.SetTexel({131072, 1024, -1, 0}, 3, 1, 0, {.layer = 2});
    const TexturePtr loaded = Reload(cube, ".hdr");
    EXPECT_EQ(loaded->GetHeight(), 48U);
    EXPECT_EQ(loaded->GetTexel(3, 17), (Float4{131072, 1024, 0, 1}));
}

TEST_F(ImageFile, OptionsChooseTheFormatTheLevelsAndTheLimit)
{
    const FileBytes png = Encode(*MakeGradient(TextureFormat::RGBA8), ".png");
    AddSearchPath(folder.GetPath());
    const TexturePtr color = LoadTexture("picture.png");
    RemoveSearchPath(folder.GetPath());
    EXPECT_EQ(color->GetFormat(), TextureFormat::RGBA8Srgb);
    EXPECT_EQ(color->GetTexel(0, 0, 0, {.level = 3}).z, color->GetTexel(0).z);

    const TexturePtr data =
        LoadTexture(png, "data", {.colorSpace = ColorSpace::Linear, .mipmaps = false, .maxBytes = 220});
    EXPECT_EQ(data->GetName(), "data");
    EXPECT_EQ(data->GetFormat(), TextureFormat::RGBA8);
    EXPECT_EQ(data->GetLevelCount(), 1U);
    EXPECT_TRUE(ThrowsError([&] { static_cast<void>(LoadTexture(png, "data", {.maxBytes = 219})); }, {"11x5", "219"}));
}

TEST_F(ImageFile, TgaRowsMayRunRightToLeft)
{
    const FileBytes grey = ToBytes({0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 8, 0x10, 10, 20});
    EXPECT_EQ(GetTopLevel(*LoadTexture(grey, "grey")), ToBytes({20, 20, 20, 255, 10, 10, 10, 255}));
}

TEST_F(ImageFile, EveryTruncatedPrefixIsRefused)
{
    for (const char* extension : {".png", ".jpg", ".bmp", ".tga", ".hdr"})
    {
        const FileBytes whole = Encode(*MakeGradient(TextureFormat::RGBA8), extension);
        for (std::size_t size = 0; size < whole.size(); ++size)
            ASSERT_TRUE(IsRefused(std::span(whole).first(size), size < 4 ? "" : "cut short")) << extension << size;
    }
}

TEST_F(ImageFile, ADamagedByteIsRefusedOrReadButNeverChangesAPng)
{
    const TexturePtr original = MakeGradient(TextureFormat::RGBA8);
    for (const std::string_view extension : {".png", ".jpg", ".bmp", ".tga", ".hdr"})
    {
        FileBytes bytes = Encode(*original, extension);
        for (std::byte& byte : bytes)
        {
            byte = ~byte;
            EXPECT_TRUE(IsRefused(bytes, "") || extension != ".png" ||
                        CompareTopLevels(*LoadTexture(bytes, "damaged"), *original) == 0);
            byte = ~byte;
        }
    }
}

TEST_F(ImageFile, AJpegsHuffmanTableCannotOverflow)
{
    FileBytes bytes = Encode(*MakeGradient(TextureFormat::RGBA8), ".jpg");
    const auto marker = std::ranges::search(bytes, ToBytes({0xFF, 0xC4}));
    marker.end()[2 + 16] = std::byte{255}; // beside the 12 codes that it has
    EXPECT_TRUE(IsRefused(bytes, "267 codes"));
}

TEST_F(ImageFile, FalseSizesAndUnreadKindsAreNamed)
{
    EXPECT_TRUE(IsRefused(ToBytes({0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 32, 0}), "65535x65535"));
    EXPECT_TRUE(IsRefused(ToBytes({0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, 0, 32, 32, 0}), "cannot hold 8192x8192"));
    FileBytes bmp = Encode(*MakeGradient(TextureFormat::RGB8), ".bmp");
    std::ranges::copy(ToBytes({0, 0, 0, 0x80}), bmp.begin() + 22);
    EXPECT_TRUE(IsRefused(bmp, "height"));
    bmp[30] = std::byte{1};
    EXPECT_TRUE(IsRefused(bmp, "compressed BMP"));
    EXPECT_TRUE(IsRefused(ToBytes({'D', 'D', 'S', ' '}), "DDS images are not read"));
    EXPECT_TRUE(IsRefused(ToBytes({'t', 'e', 'x', 't'}), "not a PNG"));
    EXPECT_TRUE(IsRefused(ToBytes({'#', '?', 'R', 'G', 'B', 'E', '\r', '\n'}), "line ends"));
    EXPECT_TRUE(IsRefused({}, "empty"));
    EXPECT_TRUE(ThrowsError([] { static_cast<void>(LoadTexture("absent.png")); }, {"absent.png", "no such file"}));
}

TEST_F(ImageFile, AFailedSaveLeavesTheOldFile)
{
    const fs::path file = folder.Write("old.png", "old");
    EXPECT_TRUE(ThrowsError([&] { SaveTexture(Texture2D(TextureFormat::BC1, 4, 4), file); }, {"old.png", "BC1"}));
    const Texture2D drawnTo(TextureFormat::RGBA8, 1, 1, {.renderable = true});
    EXPECT_TRUE(ThrowsError([&] { SaveTexture(drawnTo, file); }, {"old.png", "system memory"}));
    EXPECT_TRUE(ThrowsError([&] { SaveTexture(Texture2D(), folder.GetPath() / "a.gif"); }, {"a.gif", "extension"}));
    EXPECT_EQ(ReadFile(file).size(), 3U);
}

/// The corpus's own tolerance for a file, from its line of expected.json.
int FindTolerance(std::string_view facts, const std::string& name)
{
    constexpr std::string_view key = "\"tolerance\": ";
    return std::stoi(std::string(facts.substr(facts.find(key, facts.find('"' + name + '"')) + key.size(), 3)));
}

TEST_F(ImageFile, TheCorpusMatchesOtherReadersOnSeveralThreads)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const fs::path images = GetSharedFolder() / "corpus" / "images";
    const FileBytes json = ReadFile(images / "expected.json");
    const std::string_view facts(reinterpret_cast<const char*>(json.data()), json.size());
    const std::vector<fs::path> files(fs::directory_iterator(images), fs::directory_iterator{});
    ASSERT_GT(files.size(), 80U);
    ParallelFor(files.size(), 1, [&](std::size_t index, std::size_t) {
        const std::string name = files[index].filename().string();
        if (name.starts_with("expected"))
            return;
        if (name.ends_with(".dds") || name.find(".ktx") != std::string::npos || name.ends_with("rle.bmp") ||
            name == "pal8os2.bmp" || name == "rgb24pal.bmp")
        {
            EXPECT_TRUE(IsRefused(ReadFile(files[index]), "are not read")) << name;
            return;
        }
        const TexturePtr expected = LoadTexture(images / "expected" / fs::path(name).replace_extension(".png"));
        EXPECT_LE(CompareTopLevels(*LoadTexture(files[index]), *expected), FindTolerance(facts, name)) << name;
    });
}

TEST_F(ImageFile, DeepImagesKeepTheirPrecision)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const TexturePtr garden = LoadTexture(GetSharedFolder() / "corpus/env/chinese_garden_1k.hdr");
    EXPECT_EQ(garden->GetTexel(615, 169), (Float4{78848, 66048, 57856, 1}));
    const Float4 mean = garden->GetTexel(0, 0, 0, {.level = garden->GetLevelCount() - 1});
    EXPECT_LT(Length(mean - Float4{0.473865f, 0.457706f, 0.459772f, 1}), 1e-5);

    const fs::path grey = GetSharedFolder() / "corpus/images/basn0g16.png";
    const TexturePtr deep = LoadTexture(grey, {.colorSpace = ColorSpace::Linear});
    EXPECT_EQ(deep->GetFormat(), TextureFormat::RGBA16);
    EXPECT_EQ(deep->GetData()[8 * 5 + 3], LoadTexture(grey)->GetData()[4 * 5 + 1]);
}
} // namespace
} // namespace wm::test
