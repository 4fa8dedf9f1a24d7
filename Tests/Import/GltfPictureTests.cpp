#include "ImportSupport.h"

#include <Wildmere/Graphics/SceneGraph/LightNode.h>

namespace wm::test
{
namespace
{
const std::string gUnlit = R"("extensions":{"KHR_materials_unlit":{}})";

/// Draws a square that fills the view. Accessor 0 is its corners, and 1 lays a texture on it upright.
class GltfPicture : public RenderTest
{
protected:
    GltfPicture()
    {
        file.Add("VEC3", {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0});
        file.Add("VEC2", {0, 1, 1, 1, 0, 0, 1, 0});
    }

    /// Texture 0 shows `png`, unfiltered.
    Texture2DPtr Draw(std::string_view attributes, std::string_view material, std::string_view png = "")
    {
        return Show(Format(R"("meshes":[{{"primitives":[{{"attributes":{{"POSITION":0,"TEXCOORD_0":1{}}},
                                                          "mode":5,"material":0}}]}}],
                              "materials":[{{{}}}], "textures":[{{"source":0,"sampler":0}}],
                              "samplers":[{{"magFilter":9728}}], "images":[{{"uri":"data:image/png;base64,{}"}}])",
                           attributes, material, EncodeBase64(png)));
    }

    Texture2DPtr Show(std::string_view members)
    {
        if (model)
            scene->DetachChild(*model);
        model = Imported(file.ToGlb(members), "Square.glb").scene;
        scene->AttachChild(model);
        return Render();
    }

    /// The quarters of an unlit square, in reading order, under a map that is red, green, blue and white.
    std::array<Rgba, 4> DrawQuarters(std::string_view attributes, std::string_view mapMembers)
    {
        const Texture2DPtr picture =
            Draw(attributes,
                 Format(R"({},"pbrMetallicRoughness":{{"baseColorTexture":{{"index":0{}}}}})", gUnlit, mapMembers),
                 EncodePng(2, {gRed, gGreen, gBlue, gWhite}));
        return {GetPixel(*picture, 16, 16), GetPixel(*picture, 48, 16), GetPixel(*picture, 16, 48),
                GetPixel(*picture, 48, 48)};
    }

    GltfWriter file;
    NodePtr model;
};

// In sRGB, linear 0.5 is 188 and 0.25 is 137; 128 is linear 0.216, half of which is 92.
TEST_F(GltfPicture, BaseColourIsTheFactorTimesAnSrgbMap)
{
    const std::string factor = gUnlit + R"(,"pbrMetallicRoughness":{"baseColorFactor":[1,0.5,0.25,1])";
    EXPECT_TRUE(PixelIs(*Draw("", factor + "}"), 32, 32, {255, 188, 137, 255}));
    EXPECT_TRUE(PixelIs(*Draw("", factor + R"(,"baseColorTexture":{"index":0}})", EncodePng(1, {{128, 128, 255, 255}})),
                        32, 32, {128, 92, 137, 255}));
}

TEST_F(GltfPicture, ABaseColourBeyondItsRangeIsClamped)
{
    const std::string material =
        gUnlit + R"(,"pbrMetallicRoughness":{"baseColorFactor":[255,1,-1,1],"baseColorTexture":{"index":0}})";
    EXPECT_TRUE(PixelIs(*Draw("", material, EncodePng(1, {{128, 128, 128, 255}})), 32, 32, {128, 128, 0, 255}));
}

TEST_F(GltfPicture, SpecularGlossinessIsDrawnAsANonMetalUnlessThereIsAFallback)
{
    scene->AttachChild(Make<LightNode>());
    const std::string png = EncodePng(1, {{200, 128, 60, 255}});
    const std::string glossy = R"("extensions":{"KHR_materials_pbrSpecularGlossiness":{
        "diffuseFactor":[0.5,1,1,1],"diffuseTexture":{"index":0},"glossinessFactor":0.25}})";
    const std::string same = R"("pbrMetallicRoughness":{
        "baseColorFactor":[0.5,1,1,1],"baseColorTexture":{"index":0},"metallicFactor":0,"roughnessFactor":0.75})";
    const Texture2DPtr expected = Draw("", same, png);
    EXPECT_TRUE(SamePicture(*Draw("", glossy, png), *expected));

    const std::string fallback = R"("pbrMetallicRoughness":{"baseColorFactor":[0,0,1,1]})";
    const Texture2DPtr blue = Draw("", fallback, png);
    EXPECT_TRUE(SamePicture(*Draw("", glossy + "," + fallback, png), *blue));
}

TEST_F(GltfPicture, ANegativeLightTakesNothingAway)
{
    scene->AttachChild(Make<LightNode>(Make<Light>(LightType::Ambient)));
    const Texture2DPtr picture = Show(R"("meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":5}]}],
        "nodes":[{"mesh":0,"extensions":{"KHR_lights_punctual":{"light":0}}}],
        "extensions":{"KHR_lights_punctual":{"lights":[{"type":"directional","intensity":-3}]}})");
    EXPECT_TRUE(PixelIs(*picture, 32, 32, gWhite, 2));
}

TEST_F(GltfPicture, VertexColoursAreLinearAndMultiply)
{
    file.Add("VEC3", {1, 0.5f, 0, 1, 0.5f, 0, 1, 0.5f, 0, 1, 0.5f, 0});
    EXPECT_TRUE(
        PixelIs(*Draw(R"(,"COLOR_0":2)", gUnlit + R"(,"pbrMetallicRoughness":{"baseColorFactor":[0.5,0.5,1,1]})"), 32,
                32, {188, 137, 0, 255}));
}

TEST_F(GltfPicture, AMapFollowsItsSetOfCoordinates)
{
    file.Add("VEC2", {1, 1, 0, 1, 1, 0, 0, 0});
    const std::string_view mirrored = R"(,"TEXCOORD_1":2)";
    EXPECT_EQ(DrawQuarters(mirrored, ""), (std::array{gRed, gGreen, gBlue, gWhite}));
    EXPECT_EQ(DrawQuarters(mirrored, R"(,"texCoord":1)"), (std::array{gGreen, gRed, gWhite, gBlue}));
    EXPECT_EQ(DrawQuarters(mirrored, R"(,"extensions":{"KHR_texture_transform":{"texCoord":1}})"),
              (std::array{gGreen, gRed, gWhite, gBlue}));
}

TEST_F(GltfPicture, TextureTransformsScaleThenRotateThenOffset)
{
    const auto draw = [&](std::string_view transform) {
        return DrawQuarters("", Format(R"(,"extensions":{{"KHR_texture_transform":{{{}}}}})", transform));
    };
    EXPECT_EQ(draw(R"("offset":[0,0.5])"), (std::array{gBlue, gWhite, gRed, gGreen}));
    EXPECT_EQ(draw(R"("scale":[0.5,1],"offset":[0.5,0])"), (std::array{gGreen, gGreen, gWhite, gWhite}));
    // A quarter turn takes (u, v) to (v, -u), so the image turns clockwise.
    EXPECT_EQ(draw(R"("rotation":1.5707963)"), (std::array{gBlue, gRed, gWhite, gGreen}));
    EXPECT_EQ(draw(R"("rotation":1.5707963,"scale":[0.5,1])"), (std::array{gBlue, gBlue, gWhite, gWhite}));
}

TEST_F(GltfPicture, ANormalMapShadesAsTheNormalThatItEncodes)
{
    const auto light = Make<Light>();
    light->direction = Normalize(AVector(-1, -2, -1));
    scene->AttachChild(Make<LightNode>(light));
    const auto addConstant = [&](std::string_view type, const std::vector<float>& value) {
        std::vector<float> values;
        for (int corner = 0; corner < 4; ++corner)
            values.insert(values.end(), value.begin(), value.end());
        file.Add(type, values);
    };
    addConstant("VEC3", {0, 0, 1});
    addConstant("VEC4", {1, 0, 0, 1});
    addConstant("VEC3", {0.2f, 0.6f, 0.7725f});

    const std::string matt = R"("pbrMetallicRoughness":{"metallicFactor":0})";
    const Rgba flat = GetPixel(*Draw(R"(,"NORMAL":2)", matt), 32, 32);
    const Rgba tilted = GetPixel(*Draw(R"(,"NORMAL":4)", matt), 32, 32);
    // The cosines are 0.408 and 0.887, which are 171 and 242 in sRGB, give or take the 4% that is specular.
    EXPECT_NEAR(flat[0], 171, 6);
    EXPECT_NEAR(tilted[0], 242, 6);

    const std::string png = EncodePng(1, {{153, 204, 226, 255}});
    for (const char* attributes : {R"(,"NORMAL":2,"TANGENT":3)", R"(,"NORMAL":2)", ""})
        EXPECT_TRUE(PixelIs(*Draw(attributes, matt + R"(,"normalTexture":{"index":0})", png), 32, 32, tilted))
            << attributes;
    EXPECT_TRUE(PixelIs(*Draw("", matt + R"(,"normalTexture":{"index":0,"scale":0})", png), 32, 32, flat));
}

TEST_F(GltfPicture, EachAlphaMode)
{
    renderer->SetClearColor({0, 0, 1, 1});
    const auto draw = [&](std::string_view members) {
        return Draw("", Format(R"({},"pbrMetallicRoughness":{{"baseColorTexture":{{"index":0}}}}{})", gUnlit, members),
                    EncodePng(2, {{255, 0, 0, 64}, {255, 0, 0, 191}}));
    };
    EXPECT_EQ(CountPixels(*draw(""), gRed), 64 * 64);
    const Texture2DPtr masked = draw(R"(,"alphaMode":"MASK")");
    EXPECT_TRUE(PixelIs(*masked, 16, 32, gBlue));
    EXPECT_TRUE(PixelIs(*masked, 48, 32, gRed));
    EXPECT_EQ(CountPixels(*draw(R"(,"alphaMode":"MASK","alphaCutoff":0.8)"), gBlue), 64 * 64);
    EXPECT_TRUE(PixelIs(*draw(R"(,"alphaMode":"BLEND")"), 16, 32, {137, 0, 224, 255}));
}

TEST_F(GltfPicture, OnlyADoubleSidedMaterialShowsFromBehind)
{
    camera->LookAt({0, 0, -5}, {0, 0, 0});
    EXPECT_EQ(CountPixels(*Draw("", gUnlit), gWhite), 0);
    EXPECT_EQ(CountPixels(*Draw("", gUnlit + R"(,"doubleSided":true)"), gWhite), 64 * 64);
}

TEST_F(GltfPicture, Pitfall14AnIndexBeyond16BitsIsDrawnInTheRightPlace)
{
    std::vector<float> positions(std::size_t{3} * 69'997);
    positions.insert(positions.end(), {0, 0, 0, 1, 0, 0, 0, 1, 0});
    file.Add("VEC3", positions);
    file.Add<std::uint32_t>("SCALAR", {0, 1, 2, 69'997, 69'998, 69'999});
    const Texture2DPtr picture =
        Show(R"("meshes":[{"primitives":[{"attributes":{"POSITION":2},"indices":3,"material":0}]}],"materials":[{)" +
             gUnlit + "}]");
    EXPECT_EQ(std::static_pointer_cast<Visual>(model->GetChildren()[0])->GetGeometry()->GetTriangle(1)[2], 69'999U);
    EXPECT_TRUE(PixelIs(*picture, 40, 24, gWhite));
    EXPECT_NEAR(CountPixels(*picture, gWhite), 512, 16);
}
} // namespace
} // namespace wm::test
