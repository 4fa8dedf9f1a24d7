#include "WildMagicSupport.h"

#include "Support/TestSupport.h"
#include <Wildmere/Graphics/Import/LoadEffect.h>
#include <Wildmere/Graphics/Import/LoadTexture.h>
#include <Wildmere/Graphics/Resources/Color.h>
#include <Wildmere/Graphics/Terrain/Terrain.h>

#include <random>

namespace wm::test::legacy
{
namespace
{
TexturePtr LoadStored(std::string_view file)
{
    const std::span<const std::byte> bytes = std::as_bytes(std::span(file));
    return LoadTexture(std::vector(bytes.begin(), bytes.end()), "Old.wmtf",
                       {.colorSpace = ColorSpace::Linear, .mipmaps = false});
}

/// Of one level, in 2D.
std::string WriteTexture(int format, int width, int height, const std::string& texels)
{
    const auto table = [](int first) { return Ints({first}) + std::string(60, '\0'); };
    const auto bytes = static_cast<int>(texels.size());
    return Ints({format, 1, 4, 1, 2}) + table(width) + table(height) + table(1) + table(bytes) + Ints({bytes}) +
           table(0) + std::string(32, '\0') + texels;
}

/// The format's name gives each channel's bits: "A1R5G5B5".
Float4 DecodeFact(const std::string& format, const nlohmann::json& texel)
{
    if (texel.contains("depth"))
        return {texel["depth"].get<float>() / 0xFFFFFF, 0, 0, 1};
    Float4 color{0, 0, 0, 1};
    for (std::size_t channel = 0; channel < 4; ++channel)
    {
        const std::size_t letter = channel < 3 && texel.contains("l") ? 4 : channel;
        const std::string key(1, "rgbal"[letter]);
        if (!texel.contains(key))
            continue;
        const int bits = std::stoi(format.substr(format.find("RGBAL"[letter]) + 1));
        color[channel] = texel[key].get<float>() / (format.ends_with('F') ? 1.0f : std::ldexp(1.0f, bits) - 1.0f);
    }
    return color;
}

void ExpectTexels(const Texture& texture, const nlohmann::json& facts)
{
    EXPECT_EQ(texture.GetWidth(), facts["size"][0].get<std::uint32_t>());
    EXPECT_EQ(texture.GetHeight(), facts["size"][1].get<std::uint32_t>());
    EXPECT_EQ(texture.GetLevelCount(), facts["levels"].get<std::uint32_t>());
    const bool isCube = facts["type"] == "cube";
    EXPECT_EQ(texture.GetLayerCount(), isCube ? 6U : 1U);
    for (const nlohmann::json& texel : facts.value("texels", nlohmann::json::array()))
    {
        const auto [x, y, z] = texel["at"].get<std::array<std::uint32_t, 3>>();
        EXPECT_TRUE(AreNear(texture.GetTexel(x, isCube ? y : texture.GetHeight() - 1 - y, z),
                            DecodeFact(facts["format"], texel), 0.9f / 255));
    }
}

/// Whether it loads. If not, the Error must give the file and an offset.
bool LoadsOrSaysWhere(const std::string& file, std::string_view name)
{
    try
    {
        if (name.ends_with(".wmtf"))
            static_cast<void>(LoadTexture(std::as_bytes(std::span(file)), name));
        else
            Imported(file, name).scene->Update(0.4);
        return true;
    }
    catch (const Error& error)
    {
        EXPECT_TRUE(std::string_view(error.what()).starts_with(Format("{}: offset ", name))) << error.what();
        return false;
    }
}

/// Two pages side by side, of which the second is a ramp.
std::filesystem::path WriteTerrain(const ScratchFolder& folder)
{
    folder.Write("Land.0.0.wmhf", Pack<std::uint16_t>({0, 0, 0, 0, 65535, 0, 0, 0, 0}));
    folder.Write("Land.0.1.wmhf", Pack<std::uint16_t>({0, 13107, 26214, 0, 13107, 26214, 0, 13107, 26214}));
    return folder.Write("Land.wmhf", Ints({1, 2}) + Pack<std::uint16_t>({3}) + Floats({-1, 9, 2}));
}

float FindElevation(const Node& scene, float x, float y)
{
    return dynamic_cast<const Terrain&>(*scene.GetChildren()[0]).FindGround({x, y, 0}).value().point.z;
}
} // namespace

TEST(WildMagicFiles, EveryTextureHasItsTexelsTheRightWayUp)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const LogCatcher log;
    int count = 0;
    for (const auto& [name, facts] : GetFacts().items())
    {
        if (!name.ends_with(".wmtf"))
            continue;
        SCOPED_TRACE(name);
        ExpectTexels(*LoadStored(ReadData(name)), facts);
        ++count;
    }
    EXPECT_GT(count, 30);
    EXPECT_GT(log.Count("stencil values are dropped"), 0);
    EXPECT_GT(log.Count("user fields are dropped"), 0);
    EXPECT_EQ(LoadTexture(Locate("wmtf/Disk.wmtf"))->GetFormat(), TextureFormat::RGBA8Srgb);
}

// Each level of a DXT file is decoded as it is stored, to be compared upside down.
TEST(WildMagicFiles, BlocksAreTurnedOverWithoutLoss)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    for (const char* name : {"synthetic/2D_DXT1.wmtf", "synthetic/2D_DXT3.wmtf", "synthetic/2D_DXT5.wmtf"})
    {
        const std::string file = ReadData(name);
        const TexturePtr loaded = LoadStored(file);
        ASSERT_EQ(GetInfo(loaded->GetFormat()).blockSide, 4);
        Texture2D stored(loaded->GetFormat(), 8, 4, {.levels = 4});
        std::memcpy(stored.Edit().data(), &file[376], stored.GetByteCount());
        for (std::uint32_t level = 0; level < 4; ++level)
        {
            const std::uint32_t width = stored.GetWidth(level);
            const std::uint32_t height = stored.GetHeight(level);
            for (std::uint32_t i = 0; i < width * height; ++i)
                EXPECT_EQ(loaded->GetTexel(i % width, height - 1 - i / width, 0, {level}),
                          stored.GetTexel(i % width, i / width, 0, {level}));
        }
    }
}

TEST(WildMagicFiles, RowsOfBlocksChangePlaces)
{
    const TexturePtr texture = LoadStored(WriteTexture(19, 4, 8, Ints({0xF800, 0, 0x001F, 0})));
    EXPECT_EQ(texture->GetTexel(0, 0), (Float4{0, 0, 1, 1}));
    EXPECT_EQ(texture->GetTexel(0, 7), (Float4{1, 0, 0, 1}));
}

TEST(WildMagicFiles, ACubesFacesEachHaveTheirOwnLevels)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const std::string file = ReadData("synthetic/Cube_Mips.wmtf");
    const TexturePtr cube = LoadStored(file);
    for (std::uint32_t face = 0; face < 6; ++face)
    {
        const auto blue = static_cast<unsigned char>(file[376 + 84 * face + 80]);
        EXPECT_FLOAT_EQ(cube->GetTexel(0, 0, 0, {2, face}).z, static_cast<float>(blue) / 255);
    }
}

TEST(WildMagicFiles, AFalseTextureHeaderIsAnErrorAtItsField)
{
    const std::string file = WriteTexture(5, 2, 1, "ab");
    const auto isRefused = [&](std::size_t offset, int number, std::string_view words) {
        return ThrowsError([&] { LoadStored(Patched(file, offset, Ints({number}))); }, {"Old.wmtf: ", words});
    };
    EXPECT_TRUE(isRefused(0, 23, "offset 0: the format is 23"));
    EXPECT_TRUE(isRefused(12, 17, "offset 12: the count of levels is 17"));
    EXPECT_TRUE(isRefused(20, 60000, "offset 212: level 0 is said to take 2 bytes, and needs 60000"));
    EXPECT_TRUE(isRefused(276, 1, "offset 276: the count of bytes is 1"));
    const auto loadLimited = [&] {
        static_cast<void>(LoadTexture(std::as_bytes(std::span(file)), "a", {.maxBytes = 7}));
    };
    EXPECT_TRUE(ThrowsError(loadLimited, {"limit of 7 bytes"}));
}

TEST(WildMagicFiles, MeshesKeepTheirCoordinates)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    for (const char* name : {"wmvf/SmallBrainPT2.wmvf", "synthetic/PaddedStrip16.wmvf", "synthetic/Polyline.wmvf"})
    {
        const nlohmann::json& facts = GetFacts()[name];
        const Imported mesh(ReadData(name) + "stray", "named otherwise");
        const std::vector<Float3> positions = mesh.visuals.at(0)->ComputePositions();
        ASSERT_EQ(positions.size(), facts["vertices"].get<std::size_t>());
        EXPECT_TRUE(AreNear(positions.front(), ToPoint(facts["firstPosition"]), 1e-6f));
        EXPECT_TRUE(AreNear(positions.back(), ToPoint(facts["lastPosition"]), 1e-6f));
        EXPECT_EQ(mesh.GetTriangles().size(), facts["triangles"].get<std::size_t>());
        EXPECT_TRUE(mesh.Warns({"5 bytes after the mesh"}));
    }
}

TEST(WildMagicFiles, AttributesAreConvertedAndAStripsJoinsDropped)
{
    // A position, half-float coordinates, a byte colour, and a normal in set 1.
    std::string file = Ints({6, 4, 0, 0, 3, 1, 0, 0, 12, 6, 5, 0, 0, 16, 9, 6, 0, 0, 20, 3, 5, 1, 32, 4, 32, 0});
    for (const float x : {0.0f, 1.0f, 2.0f, 3.0f})
        file += Floats({x, x * x, 0}) + Pack({FloatToHalf(0.5f), FloatToHalf(0.25f)}) +
                Pack<std::uint8_t>({128, 0, 255, 51}) + Floats({0, 0.6f, 0.8f});
    const std::size_t end = file.size();
    file += Ints({6, 2, 0, 0}) + Pack<std::uint16_t>({0, 1, 2, 2, 1, 3});
    const Imported mesh(file, "Strip.wmvf");
    EXPECT_EQ(mesh.GetTriangles().size(), 2U);
    EXPECT_TRUE(AreNear(mesh.GetCorners(VertexSemantic::TexCoord0)[0], {0.5f, 0.75f, 0, 1}));
    EXPECT_TRUE(AreNear(mesh.GetCorners(VertexSemantic::Color0)[0], {0.21586f, 0, 1, 0.2f}));
    EXPECT_TRUE(AreNear(mesh.GetCorners(VertexSemantic::Normal)[0], {0, 0.6f, 0.8f, 1}));
    EXPECT_TRUE(mesh.Warns({"taken to be normals"}));
    EXPECT_TRUE(
        IsRefused(Patched(file, end + 18, "\4"), "Strip.wmvf", {Format("offset {}: index 4 is out", end + 18)}));
}

TEST(WildMagicFiles, TerrainIsWhereItsSamplesSay)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const Imported land(Locate("terrain/height.wmhf"));
    EXPECT_EQ(land.visuals.size(), 64U);
    EXPECT_TRUE(land.report.warnings.empty());
    const HeightMap map(Locate("terrain/height.wmhf"));
    EXPECT_EQ(map.GetSize(), (HeightSize{257, 257}));
    for (const char* page : {"terrain/height.0.0.wmhf", "terrain/height.2.5.wmhf", "terrain/height.7.7.wmhf"})
    {
        for (const nlohmann::json& sample : GetFacts()[page]["samples"])
        {
            const auto [x, y, z] = ToPoint(sample["position"]);
            EXPECT_NEAR(map.GetHeight(static_cast<int>(x) / 16, 256 - static_cast<int>(y) / 16), z, 0.002f);
            EXPECT_NEAR(FindElevation(*land.scene, std::clamp(x, 1e-3f, 4095.999f), std::max(y, 1e-3f)), z, 0.01f);
        }
    }
}

TEST(WildMagicFiles, TerrainHasWildMagicsDiagonalsAndNamesItsFaults)
{
    const ScratchFolder folder;
    const std::filesystem::path header = WriteTerrain(folder);
    EXPECT_NEAR(FindElevation(*LoadScene(header), 1, 1), 4.0f, 1e-4f); // half way along the diagonal to the peak
    EXPECT_NEAR(FindElevation(*LoadScene(header), 3, 1), -1.0f, 1e-4f);
    EXPECT_NEAR(FindElevation(*LoadScene(header), 7, 2), 2.0f, 1e-4f);
    const auto load = [&] { static_cast<void>(LoadScene(header)); };

    folder.Write("Land.0.1.wmhf", "short");
    EXPECT_TRUE(ThrowsError(load, {"Land.0.1.wmhf: offset 0", "cut short"}));
    std::filesystem::remove(folder.GetPath() / "Land.0.1.wmhf");
    const Imported holed(header);
    EXPECT_TRUE(holed.Warns({"Land.0.1.wmhf", "flat"}));
    EXPECT_NEAR(FindElevation(*holed.scene, 7, 2), -1.0f, 1e-4f);
    folder.Write("Land.wmhf", Ints({9999, 9999}) + Pack<std::uint16_t>({3}) + Floats({-1, 9, 2}));
    EXPECT_TRUE(ThrowsError(load, {"pages are missing"}));
    EXPECT_TRUE(IsRefused(Ints({1, 1}) + Pack<std::uint16_t>({4}) + Floats({0, 1, 1}), "a.wmhf", {"offset 8"}));
    EXPECT_TRUE(IsRefused(std::string(50, 'a'), "a.0.0.wmhf", {"load NAME.wmhf"}));
}

TEST(WildMagicFiles, AnEffectIsRefusedWithHowToPortIt)
{
    const std::string file = Ints({1, 1, 6}) + std::string("v_Skin\0\0", 8) + Ints({2, 2, 1, 0, 5});
    EXPECT_TRUE(ThrowsError([&] { static_cast<void>(LoadEffect(std::as_bytes(std::span(file)), "Skin.wmfx")); },
                            {"Skin.wmfx", "Wild Magic", "Cg assembly", ".fx source", "wmfxcompiler"}));
}

TEST(WildMagicFiles, EveryPrefixIsAnErrorWithAnOffset)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    for (const char* name :
         {"synthetic/3D_Mips.wmtf", "synthetic/Cube_Mips.wmtf", "synthetic/PaddedStrip16.wmvf",
          "synthetic/Polyline.wmvf", "terrain/height.wmhf", "synthetic/Animation.wmof", "synthetic/StockEffects.wmof"})
    {
        const std::string file = ReadData(name);
        for (std::size_t size = 1; size < file.size(); size += file.size() < 10'000 ? 1U : 211U)
            ASSERT_FALSE(LoadsOrSaysWhere(file.substr(0, size), name)) << name << " at " << size;
    }
}

TEST(WildMagicFiles, DamageLoadsOrIsAnErrorWithAnOffset)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const LogCatcher log;
    std::mt19937 random(9);
    for (const char* name : {"synthetic/2D_DXT5.wmtf", "synthetic/3D_Mips.wmtf", "synthetic/PaddedStrip16.wmvf",
                             "synthetic/Animation.wmof", "synthetic/OtherClasses.wmof", "synthetic/StockEffects.wmof"})
    {
        const std::string file = ReadData(name);
        const std::size_t first = file.starts_with("WM_") ? 14 : 4; // beyond what tells its kind
        constexpr int trials = 300;
        int loaded = 0;
        for (int trial = 0; trial < trials; ++trial)
        {
            const std::array numbers{0, 1, -1, INT32_MAX, static_cast<int>(random() % 90), static_cast<int>(random())};
            const std::size_t offset = first + random() % (file.size() - first - 4) / 4 * 4;
            loaded += LoadsOrSaysWhere(Patched(file, offset, Ints({numbers[random() % numbers.size()]})), name) ? 1 : 0;
        }
        EXPECT_GT(loaded, 0) << name;
        EXPECT_LT(loaded, trials) << name;
    }
}
} // namespace wm::test::legacy
