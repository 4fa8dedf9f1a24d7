#include "ImportSupport.h"

#include <Wildmere/Graphics/Import/LoadTexture.h>
#include <Wildmere/Graphics/Resources/ConvertTexture.h>

namespace wm::test
{
namespace
{
class Mtl : public RenderTest
{
protected:
    /// A square that fills the view, in the material "m". Its library is in a folder of its own.
    [[nodiscard]] Imported Load(std::string_view statements) const
    {
        folder.Write("library/Square.mtl", Format("newmtl m\n{}\n", statements));
        return Imported(folder.Write("Square.obj",
                                     "mtllib library\\Square.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
                                     "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3 4/4\n"));
    }

    Texture2DPtr Draw(std::string_view statements)
    {
        scene->DetachAllChildren();
        scene->AttachChild(Load(statements).scene);
        return Render();
    }

    template <class T = float>
    [[nodiscard]] T GetFactor(std::string_view statements, std::string_view name) const
    {
        return Load(statements).GetMaterial("m").GetConstant(name)->Get<T>();
    }

    ScratchFolder folder;
};

TEST_F(Mtl, CompressedMapsAreKeptOrCompleted)
{
    folder.Write("library/Square.mtl", "");
    const auto write = [&](const char* name, TextureFormat format, const Float4& color) {
        Texture2D plain(TextureFormat::RGBA32F, 4, 4);
        for (std::uint32_t i = 0; i < 16; ++i)
            plain.SetTexel(color, i % 4, i / 4);
        SaveTexture(*ConvertTexture(plain, {.format = format}), folder.GetPath() / "library" / name);
    };
    write("red.dds", TextureFormat::BC1, {1, 0, 0, 1});
    write("slope.dds", TextureFormat::BC5, {0.8f, 0.5f, 0, 1});
    write("grey.dds", TextureFormat::BC4, {0.4f, 0, 0, 1});
    const auto getMap = [&](std::string_view statements, std::string_view name) {
        return Load(statements).GetMaterial("m").GetTexture(name);
    };
    EXPECT_EQ(getMap("map_Kd red.dds", "baseColorMap")->GetFormat(), TextureFormat::BC1Srgb);
    EXPECT_TRUE(AreNear(getMap("map_Kd red.dds\nmap_d grey.dds", "baseColorMap")->GetTexel(1), {1, 0, 0, 0.4f}));
    EXPECT_TRUE(AreNear(getMap("norm slope.dds", "normalMap")->GetTexel(1), {0.8f, 0.5f, 0.9f, 1}, 0.005f));
    EXPECT_TRUE(AreNear(getMap("bump red.dds", "normalMap")->GetTexel(1), {0.5f, 0.5f, 1, 1}, 0.005f));
}

TEST_F(Mtl, Pitfall4MapOptionsAreNoPartOfTheName)
{
    folder.Write("library/maps/old wall.bmp", "");
    SaveTexture(Texture2D(TextureFormat::RGBA8, 3, 1), folder.GetPath() / "library/maps/old wall.bmp");
    SaveTexture(Texture2D(TextureFormat::RGBA8, 5, 1), folder.GetPath() / "library/n.bmp");
    const Imported model = Load("map_Kd -s 2 2 1 -clamp on maps\\old wall.bmp\nbump n.bmp -bm 0.5");
    const VisualEffectInstance& material = model.GetMaterial("m");
    EXPECT_EQ(material.GetTexture("baseColorMap")->GetWidth(), 3U);
    EXPECT_EQ(material.GetSampler("baseColorMap").wrap[0], Wrap::Clamp);
    EXPECT_EQ(material.GetTexture("normalMap")->GetWidth(), 5U);
    EXPECT_EQ(material.GetConstant("normalScale")->Get<float>(), 0.5f);

    const Imported odd = Load("map_Kd -blendu off -mm 0 1 -shiny 2 \"maps/old wall.bmp\" -t 1 1\nmap_Ks s.png");
    EXPECT_EQ(odd.GetMaterial("m").GetTexture("baseColorMap")->GetWidth(), 3U);
    for (const char* option : {"-blendu", "-mm", "-shiny", "-t"})
        EXPECT_TRUE(odd.Warns({"Square.mtl:2", option}));
    EXPECT_TRUE(odd.Warns({"Square.mtl:3", "s.png"}));
}

TEST_F(Mtl, Pitfall4ScaleAndOffsetCountFromTheBottomLeft)
{
    folder.Write("library/e.png", EncodePng(2, {gRed, gGreen, gBlue, gWhite}));
    const Texture2DPtr plain = Draw("Kd 0 0 0\nmap_Ke -clamp on e.png");
    EXPECT_TRUE(PixelIs(*plain, 4, 4, gRed));
    EXPECT_TRUE(PixelIs(*plain, 4, 60, gBlue));
    EXPECT_EQ(CountPixels(*Draw("Kd 0 0 0\nmap_Ke -clamp on -s 0.2 0.2 e.png"), gBlue), 64 * 64);
    EXPECT_EQ(CountPixels(*Draw("Kd 0 0 0\nmap_Ke -clamp on -s 0.2 0.2 -o 0.8 0.8 e.png"), gGreen), 64 * 64);
}

TEST_F(Mtl, Pitfall5DissolveWinsOverTransparencyInEitherOrder)
{
    for (const auto& [statements, opacity] : {std::pair{"d 1\nTr 0", 1.0f},
                                              {"Tr 0\nd 1", 1.0f},
                                              {"Tr 0.25", 0.75f},
                                              {"d 0.5\nTr 0.9", 0.5f},
                                              {"Tr 0.9\nd 0.5", 0.5f}})
    {
        EXPECT_EQ(GetFactor<Float4>(statements, "baseColor").w, opacity) << statements;
        EXPECT_EQ(static_cast<bool>(Load(statements).Warns({"Square.mtl:1", "conflict"})), opacity == 0.5f);
    }
    // Half of linear white is 188 in sRGB.
    EXPECT_TRUE(PixelIs(*Draw("Kd 0 0 0\nKe 1 1 1\nd 0.5"), 32, 32, {188, 188, 188, 255}));
}

TEST_F(Mtl, PhongAndPhysicalKeysBecomeMetallicAndRoughness)
{
    EXPECT_FLOAT_EQ(GetFactor("Ks 1 1 1\nNs 30", "roughness"), 0.5f);
    EXPECT_EQ(GetFactor("Ks 0 0 0\nNs 30", "roughness"), 1.0f);
    EXPECT_EQ(GetFactor("Ks 1 1 1\nNs 30\nillum 1", "roughness"), 1.0f);
    EXPECT_EQ(GetFactor("Ks 1 1 1\nNs 30", "metallic"), 0.0f);
    EXPECT_EQ(GetFactor("Pr 0.25\nNs 30", "roughness"), 0.25f);
    EXPECT_EQ(GetFactor("PM 0.75", "metallic"), 0.75f);
    EXPECT_EQ(GetFactor<Float3>("Ke 2", "emissive"), (Float3{2, 2, 2}));
    EXPECT_EQ(GetFactor<Float4>("Kd 0 0 0\nmap_Kd a.png", "baseColor"), (Float4{1, 1, 1, 1}));
    EXPECT_TRUE(Load("Pc 0.5").Warns({"Square.mtl:2", "Pc 0.5"}));
    EXPECT_FALSE(Load("Pc 0\nKa 1 1 1\nNi 1.45").Warns({"Square.mtl"}));
}

TEST_F(Mtl, AWrongLineIsLeftOutAndReported)
{
    const std::string_view statements = "Kd 1 0 0\nKd red\nKs spectral a.rfl\nmap_Kd\nnewmtl m\nKd 0 1 0";
    EXPECT_EQ(GetFactor<Float4>(statements, "baseColor"), (Float4{1, 0, 0, 1}));
    for (const char* place : {"Square.mtl:3", "Square.mtl:4", "Square.mtl:5", "Square.mtl:6"})
        EXPECT_TRUE(Load(statements).Warns({place}));
}

TEST_F(Mtl, SeparateMapsArePackedAsTheEffectReadsThem)
{
    folder.Write("library/dark.png", EncodePng(1, {{50, 50, 50, 255}}));
    folder.Write("library/color.png", EncodePng(2, {{10, 20, 30, 255}, {200, 150, 100, 40}}));
    const Imported model = Load("map_Pr dark.png\nmap_Pm -imfchan g color.png\nmap_Kd color.png\nmap_d dark.png");
    const VisualEffectInstance& material = model.GetMaterial("m");
    EXPECT_TRUE(PixelIs(*material.GetTexture("metallicRoughnessMap"), 1, 0, {255, 50, 150, 255}, 0));
    EXPECT_EQ(material.GetConstant("metallic")->Get<float>(), 1.0f);
    EXPECT_TRUE(PixelIs(*material.GetTexture("baseColorMap"), 1, 0, {200, 150, 100, 50}, 0));
    EXPECT_EQ(material.GetTexture("baseColorMap")->GetFormat(), TextureFormat::RGBA8Srgb);
    EXPECT_TRUE(PixelIs(*Load("map_Kd color.png\nmap_d color.png").GetMaterial("m").GetTexture("baseColorMap"), 1, 0,
                        {200, 150, 100, 40}, 0));

    folder.Write("library/fence.png", EncodePng(2, {gWhite, gBlack}));
    EXPECT_EQ(CountPixels(*Draw("Kd 0 0 0\nKe 1 0 0\nmap_d -clamp on fence.png"), gRed), 32 * 64);
}

TEST_F(Mtl, ABumpMapOfHeightsBecomesNormalsAndOneOfNormalsStays)
{
    // The middle texel's slopes rise to the right and to the top, by 0.03 in two texels. Its normal leans away.
    folder.Write("library/heights.png",
                 EncodePng(3, {gBlack, gWhite, gBlack, gBlack, gBlack, gWhite, gBlack, gBlack, gBlack}));
    EXPECT_TRUE(
        PixelIs(*Load("bump heights.png").GetMaterial("m").GetTexture("normalMap"), 1, 1, {126, 126, 255, 255}, 0));
    folder.Write("library/normals.png", EncodePng(1, {{140, 120, 250, 255}}));
    EXPECT_TRUE(
        PixelIs(*Load("map_Bump normals.png").GetMaterial("m").GetTexture("normalMap"), 0, 0, {140, 120, 250, 255}, 0));
}

TEST_F(Mtl, AMapIsFoundInAnyCaseOrBesideItsLibrary)
{
    folder.Write("library/maps/Wood.png", EncodePng(2, {gRed, gRed}));
    folder.Write("library/Stone.png", EncodePng(3, {gRed, gRed, gRed}));
    EXPECT_EQ(Load("map_Kd MAPS\\wood.PNG").GetMaterial("m").GetTexture("baseColorMap")->GetWidth(), 2U);
    const Imported moved = Load(R"(map_Kd C:\Users\Ann\stone.png)");
    EXPECT_EQ(moved.GetMaterial("m").GetTexture("baseColorMap")->GetWidth(), 3U);
    EXPECT_TRUE(moved.Warns({R"(C:\Users\Ann\stone.png)", "library", "Stone.png"}));
}

TEST_F(Mtl, LibraryNamesMayHoldSpacesOrBeSeparatedByThem)
{
    folder.Write("a.mtl", "newmtl a\nKd 1 0 0");
    folder.Write("my b.mtl", "\xEF\xBB\xBFnewmtl Material #2\rKd 0 1 0\r");
    for (const char* libraries : {"a.mtl my\\ b.mtl", "\"my b.mtl\" a.mtl", "my b.mtl\nmtllib a.mtl\nmtllib a.mtl"})
    {
        const Imported model(
            folder.Write("Two.obj", Format("v 0 0 0\nusemtl a\np 1\nusemtl Material #2\np 1\nmtllib {}\n", libraries)));
        EXPECT_EQ(model.GetMaterial("a").GetConstant("baseColor")->Get<Float4>(), (Float4{1, 0, 0, 1}));
        EXPECT_EQ(model.GetMaterial("Material #2").GetConstant("baseColor")->Get<Float4>(), (Float4{0, 1, 0, 1}));
        EXPECT_TRUE(model.report.warnings.empty()) << libraries;
    }
}
} // namespace
} // namespace wm::test
