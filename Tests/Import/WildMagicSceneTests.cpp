#include "WildMagicSupport.h"

#include <Wildmere/Graphics.h>

namespace wm::test::legacy
{
namespace
{
Imported Resave(const Imported& model)
{
    const ScratchFolder folder;
    SaveScene(*model.scene, folder.GetPath() / "New.wmof");
    return Imported(folder.GetPath() / "New.wmof");
}

template <class T = Spatial>
std::shared_ptr<T> Get(const Imported& model, std::string_view name)
{
    auto found = model.scene->GetName() == name ? std::dynamic_pointer_cast<T>(model.scene)
                                                : model.scene->FindObjectByName<T>(name);
    if (!found)
        throw Error("there is no '{}' of that class", name);
    return found;
}

Float3 GetOrigin(const Spatial& spatial)
{
    return spatial.GetWorldTransform().GetTranslate().ToFloat3();
}

Float3 GetWorldVertex(const Visual& visual, std::size_t vertex)
{
    return (visual.GetWorldTransform() * APoint(visual.ComputePositions().at(vertex))).ToFloat3();
}

/// Wild Magic's bound is another sphere than ours, so it is only held to contain every vertex.
void ExpectUpdate(const Imported& model, const nlohmann::json& update, float slack)
{
    model.scene->Update(update["time"].get<double>());
    for (const auto& [name, place] : update["worldTranslation"].items())
        EXPECT_TRUE(AreNear(GetOrigin(*Get(model, name)), ToPoint(place), slack)) << name;
    for (const auto& [name, place] : update["firstPosition"].items())
    {
        const VisualPtr visual = Get<Visual>(model, name);
        const bool isSkinned = visual->FindController<SkinController>() != nullptr;
        EXPECT_TRUE(
            AreNear(isSkinned ? GetWorldVertex(*visual, 0) : visual->ComputePositions()[0], ToPoint(place), slack))
            << name;
    }
    const nlohmann::json& bound = update["rootWorldBound"];
    for (const Triangle& triangle : model.GetTriangles())
        for (const Float3& corner : triangle)
            EXPECT_LE(Length(corner - ToPoint(bound)), bound[3].get<float>() + slack);
}

/// The sphere that Wild Magic gives a mesh, and the one that it grows round several.
Bound EncloseAsWildMagic(const Node& node)
{
    Bound whole;
    for (const SpatialPtr& child : node.GetChildren())
    {
        const auto visual = std::dynamic_pointer_cast<Visual>(child);
        if (!visual)
        {
            whole.GrowToContain(EncloseAsWildMagic(static_cast<const Node&>(*child)));
            continue;
        }
        std::vector<Float3> points = visual->ComputePositions();
        Float3 mean;
        for (Float3& point : points)
            mean +=
                (point = (visual->GetWorldTransform() * APoint(point)).ToFloat3()) / static_cast<float>(points.size());
        float radius = 0.0f;
        for (const Float3& point : points)
            radius = std::max(radius, Length(point - mean));
        whole.GrowToContain({APoint(mean), radius});
    }
    return whole;
}

/// Where a field of the first record of a class is, counted from the end of its name.
std::size_t FindFields(const std::string& file, std::string_view className, std::size_t from = 0)
{
    const auto pad = [](std::size_t length) { return (length + 3) / 4 * 4; };
    const std::string mark = Ints({static_cast<int>(className.size() + 4)}) + "Wm5." + std::string(className);
    const std::size_t name = file.find(mark, from) + pad(mark.size()) + 4;
    return name + 4 + pad(static_cast<unsigned char>(file.at(name)));
}

constexpr std::size_t gSpatialBytes = 516; // with no controllers

std::string WriteText(const std::string& text)
{
    return Ints({static_cast<int>(text.size())}) + text + std::string((4 - text.size() % 4) % 4, '\0');
}

/// Makes the empty list of links at `offset` lead to a new last record.
std::string AddRecord(std::string file, std::size_t offset, const std::string& className, int id,
                      const std::string& fields)
{
    return file.replace(offset, 4, Ints({1, id})) + WriteText("Wm5." + className) + Ints({id, 0}) + fields;
}

std::vector<std::string> ListVisible(Spatial& scene, const APoint& eye, const APoint& target)
{
    Camera camera;
    camera.LookAt(eye, target);
    Culler culler;
    std::vector<std::string> names;
    for (const Visual* visual : culler.ComputeVisibleSet(scene, camera).GetVisuals())
        names.push_back(visual->GetName());
    return names;
}

class WildMagicPicture : public RenderTest
{
protected:
    /// Of the middle of one of its squares, drawn alone.
    Float4 Probe(const Imported& model, std::string_view name)
    {
        const VisualPtr square = Clone(Get<Visual>(model, name));
        square->SetLocalTransform({});
        scene->DetachAllChildren();
        scene->AttachChild(square);
        return Render()->GetTexel(msSide / 2, msSide / 2);
    }
};

TEST(WildMagicScenes, MotionIsWildMagicsBeforeAndAfterSaving)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    for (const auto& [name, slack] :
         {std::pair("wmof/SkinnedBipedPN.wmof", 0.02f), {"synthetic/Animation.wmof", 0.002f}})
    {
        const Imported loaded(Locate(name));
        const Imported saved = Resave(loaded);
        const nlohmann::json& facts = GetFacts()[name];
        EXPECT_EQ(loaded.GetTriangles().size(), facts["triangles"].get<std::size_t>());
        for (const nlohmann::json& update : facts["updates"])
        {
            SCOPED_TRACE(Format("{} at {}", name, update["time"].get<double>()));
            ExpectUpdate(loaded, update, slack);
            ExpectUpdate(saved, update, slack);
        }
    }
}

// That bound depends on every vertex.
TEST(WildMagicScenes, TheBipedsSkinGivesWildMagicsBounds)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const Imported biped(Locate("wmof/SkinnedBipedPN.wmof"));
    EXPECT_TRUE(biped.report.warnings.empty());
    for (const nlohmann::json& update : GetFacts()["wmof/SkinnedBipedPN.wmof"]["updates"])
    {
        biped.scene->Update(update["time"].get<double>());
        const Bound bound = EncloseAsWildMagic(*biped.scene);
        EXPECT_TRUE(AreNear(bound.GetCenter().ToFloat3(), ToPoint(update["rootWorldBound"]), 0.02f));
        EXPECT_NEAR(bound.GetRadius(), update["rootWorldBound"][3].get<float>(), 0.02f);
    }
    EXPECT_EQ(Get(biped, "L_Arm")->GetController<SkinController>()->GetSkin()->GetInverseBinds().size(), 2U);
}

TEST(WildMagicScenes, ASkinWhoseOffsetsAreNotRigidIsStillExact)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const std::string file = ReadData("synthetic/Animation.wmof");
    const std::size_t lastOffset = FindFields(file, "SkinController") + 44 + 8 + 32 + 7 * 16;
    const Imported model(Patched(file, lastOffset, Floats({5, -2, 3})), "Bent.wmof");
    model.scene->Update(0.3);
    const Float3 first = (Get(model, "CommonTimesPingPong")->GetWorldTransform() * APoint(1, 1, 0)).ToFloat3();
    const Float3 second = (Get(model, "SeparateTimesClamp")->GetWorldTransform() * APoint(5, -2, 3)).ToFloat3();
    EXPECT_TRUE(AreNear(GetWorldVertex(*Get<Visual>(model, "Skinned"), 3), 0.25f * first + 0.75f * second, 1e-3f));
}

TEST(WildMagicScenes, MorphsAddToTheFirstTargetAndShearsAreKept)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const Imported model(Locate("synthetic/Animation.wmof"));
    model.scene->Update(1.3);
    EXPECT_TRUE(AreNear(GetWorldVertex(*Get<Visual>(model, "Morphed"), 1), {0.6f, 0, 1}));
    EXPECT_TRUE(AreNear(GetWorldVertex(*Get<Visual>(model, "AfterNullSlot"), 0), {-5.5f, -1, 0}));
}

TEST(WildMagicScenes, BigEndianBuffersAreToldByTheirIndices)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const Imported little(ReadData("wmof/FacePN.wmof"), "Misnamed.be.wmof");
    const Imported big(ReadData("wmof/FacePN.be.wmof"), "Face.wmof");
    EXPECT_EQ(big.GetTriangles().size(), 2576U);
    EXPECT_EQ(big.GetTriangles(), little.GetTriangles());
    EXPECT_TRUE(std::ranges::equal(big.GetCorners(VertexSemantic::Normal), little.GetCorners(VertexSemantic::Normal),
                                   [](const Float4& a, const Float4& b) { return Length(a - b) < 1e-4f; }));
    EXPECT_TRUE(AreNear(GetWorldVertex(*big.visuals.at(0), 0), {-0.85346f, -35.68649f, -11.52198f}));
    EXPECT_TRUE(big.Warns({"big-endian"}));
    EXPECT_FALSE(little.Warns({"big-endian"}));
}

TEST(WildMagicScenes, CamerasLightsAndControllersBecomeOurs)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const Imported model = Resave(Imported(Locate("synthetic/OtherClasses.wmof")));
    const CameraPtr camera = Get<Camera>(model, "Camera");
    EXPECT_TRUE(AreNear(camera->GetPosition().ToFloat3(), {1, 2, 3}));
    EXPECT_TRUE(AreNear(camera->GetDirection().ToFloat3(), {0, 0, -1}));
    EXPECT_TRUE(AreNear(camera->GetUp().ToFloat3(), {0, 1, 0}));
    EXPECT_NEAR(camera->GetVerticalFov(), Degrees(60.0f), 1e-4f);
    EXPECT_NEAR(camera->GetAspect(), 1.5f, 1e-4f);
    const LightPtr spot = Get<Light>(model, "Spot");
    EXPECT_EQ(spot->type, LightType::Spot);
    EXPECT_TRUE(AreNear(spot->direction.ToFloat3(), {0, 0, -1}));
    EXPECT_FLOAT_EQ(spot->intensity, 2 * gPi);
    EXPECT_FLOAT_EQ(spot->outerAngle, 0.5f);

    const auto solver = Get(model, "Joint")->GetController<IKController>();
    ASSERT_TRUE(solver && !solver->active);
    solver->active = true;
    model.scene->Update(0.0);
    EXPECT_TRUE(AreNear(GetOrigin(*Get(model, "Effector")), {0, 1, 0}, 1e-3f));
    EXPECT_TRUE(AreNear(GetOrigin(*Get(model, "Blended")), {0.375f, 0.75f, 0.875f})); // as the file was saved
    model.scene->Update(0.125);
    EXPECT_TRUE(AreNear(GetOrigin(*Get(model, "Blended")), {0.75f, 1.5f, 0.5f}));
}

TEST(WildMagicScenes, NodesThatChooseBecomeOurs)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const Imported loaded(Locate("synthetic/OtherClasses.wmof"));
    EXPECT_TRUE(loaded.Warns({"RenderTarget 'Target'", "not part of a scene"}));
    const Imported model = Resave(loaded);
    EXPECT_EQ(Get<SwitchNode>(model, "Switch")->activeChild, 1U);
    EXPECT_EQ(Get<DlodNode>(model, "Dlod")->GetOptions().thresholds, (std::vector{10.0f, 100.0f}));
    EXPECT_EQ(std::ranges::count(ListVisible(*model.scene, {0, 0, 50}, {}), "Far"), 1);
    EXPECT_EQ(Get<BillboardNode>(model, "Billboard")->turning, BillboardNode::Turning::AboutY);
    EXPECT_EQ(Get<BspNode>(model, "Bsp")->plane, (HPlane{0, 1, 0, -3}));
    EXPECT_EQ(Get<ClodMesh>(model, "Clod")->GetGeometry()->GetTriangleCount(), 20U);
    EXPECT_EQ(Get<Polysegment>(model, "Segments")->GetGeometry()->GetPrimitiveCount(), 2U);
    EXPECT_EQ(Get<Particles>(model, "Particles")->GetParticles()[0].position, (Float3{1, 2, 3}));

    const auto rooms = Get<ConvexRegionManager>(model, "Rooms");
    EXPECT_EQ(rooms->FindRegion({1, 0, 0})->GetName(), "RoomA");
    EXPECT_EQ(rooms->FindRegion({3, 0, 0})->GetName(), "RoomB");
    EXPECT_EQ(Get<Portal>(model, "Door")->GetOther(*Get<ConvexRegion>(model, "RoomA"))->GetName(), "RoomB");

    const auto& terrain = dynamic_cast<const Terrain&>(*Get<Node>(model, "Terrain")->GetChildren()[0]);
    EXPECT_NEAR(terrain.FindGround({6, 2, 0}).value().point.z, -1 + 10 * 30000.0f / 65535, 1e-4f);
    EXPECT_EQ(model.scene->GetGlobalEffect()->GetName(), "Mirror");
    EXPECT_EQ(Get<Node>(model, "Switch")->GetGlobalEffect()->GetName(), "Shadow");
}

TEST(WildMagicScenes, ANullSlotOfASwitchKeepsItsPlace)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const std::string file = ReadData("synthetic/OtherClasses.wmof");
    const Imported model(Patched(file, FindFields(file, "SwitchNode") + gSpatialBytes + 4, Ints({0})), "Gap.wmof");
    EXPECT_EQ(Get<Node>(model, "Switch")->GetChildren()[1]->GetName(), "Choice1");
    EXPECT_TRUE(model.Warns({"Choice0", "in no tree"}));
}

TEST(WildMagicScenes, TwinPortalsBecomeOne)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const std::string file = ReadData("synthetic/OtherClasses.wmof");
    const std::string back = Ints({3}) + Floats({2, 0, 1, 1, 2, 1, 0, 1, 2, 0, 0, 1, -1, 0, 0, 2}) + Ints({-1, 49});
    const Imported model(AddRecord(file, FindFields(file, "ConvexRegion") + gSpatialBytes + 4, "Portal", 88, back),
                         "a");
    EXPECT_EQ(Get<ConvexRegion>(model, "RoomA")->GetPortals().size(), 1U);
    EXPECT_FALSE(model.Warns({"one-way"}));
    EXPECT_TRUE(Imported(file, "a").Warns({"one-way"}));
}

TEST(WildMagicScenes, PointsAndParticlesMove)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    std::string file = ReadData("synthetic/OtherClasses.wmof");
    const auto start = [](int owner) {
        return Ints({0}) + Pack({0.0, 0.0, 0.0, 1.0}) + Ints({-1, owner}) + Floats({2, 0, 0, 0, 1, 0, 0, 1, 0, 0});
    };
    file = AddRecord(file, FindFields(file, "Polypoint"), "PointController", 88,
                     start(16) + Ints({1}) + Floats({3, 0, 1, 0, 0, 0, 0, 0, 1, 0}));
    file = AddRecord(file, FindFields(file, "Particles"), "ParticleController", 89,
                     start(18) + Floats({0}) + Ints({1}) + Floats({3, 0, 1, 0, 0, 0.5f}));
    const Imported model = Resave(Imported(file, "Moving.wmof"));
    model.scene->Update(0.0);
    model.scene->Update(1.0);
    EXPECT_TRUE(AreNear(GetWorldVertex(*Get<Visual>(model, "Points"), 0), {2, -1, 2}));
    const Particle particle = Get<Particles>(model, "Particles")->GetParticles()[0];
    EXPECT_TRUE(AreNear(particle.position, {1, 5, 3}));
    EXPECT_FLOAT_EQ(particle.size, 2 * 1.5f * (0.5f + 0.5f));
}

TEST(WildMagicScenes, AMeshThatWasSavedCollapsedIsWholeAgain)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const std::string whole = ReadData("synthetic/OtherClasses.wmof");
    const auto read = [&](std::size_t offset) { return static_cast<unsigned char>(whole[offset]); };
    const std::size_t mesh = FindFields(whole, "ClodMesh");
    const std::size_t indices = FindFields(whole, "IndexBuffer", mesh);
    const std::size_t collapse = FindFields(whole, "CollapseRecordArray") + 4 + 20; // the second
    std::string file = Patched(whole, mesh + gSpatialBytes + 40, Ints({1}));
    file = Patched(file, FindFields(whole, "VertexBuffer", mesh), Ints({read(collapse + 8)}));
    file = Patched(file, indices, Ints({3 * read(collapse + 12)}));
    ASSERT_GT(read(collapse + 16), 0);
    for (std::size_t slot = 0; slot < read(collapse + 16); ++slot)
        file = Patched(file, indices + 16 + std::size_t{4} * read(collapse + 20 + 4 * slot), Ints({read(collapse)}));
    EXPECT_EQ(Imported(file, "a").GetTriangles(), Imported(whole, "b").GetTriangles());
}

TEST(WildMagicScenes, KeyframesOfTheFirstVersionHaveNoTransform)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    std::string file = Patched(ReadData("synthetic/Animation.wmof"), 13, "0");
    const std::size_t first = FindFields(file, "KeyframeController");
    file.erase(FindFields(file, "KeyframeController", first) + 44, 240).erase(first + 44, 240);
    ExpectUpdate(Imported(file, "Older.wmof"), GetFacts()["synthetic/Animation.wmof"]["updates"][1], 0.002f);
}

TEST(WildMagicScenes, AnEffectOfTheProgramsOwnKeepsItsTexture)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    std::string file = ReadData("synthetic/StockEffects.wmof");
    const std::size_t shader = FindFields(file, "PixelShader", FindFields(file, "Texture2DEffect"));
    const std::string program = Ints({0}) + WriteText("ps_2_0 texld");
    file.replace(file.find(Ints({5, 0}), file.find("BaseSampler", shader) + 56), 8, Ints({2, -1}) + program + program);
    const Imported model(Replaced(file, WriteText("Wm5.Texture2DEffect"), WriteText("Wm5.VisualEffect")), "Own.wmof");
    EXPECT_TRUE(model.Warns({"Cg assembly"}));
    EXPECT_EQ(Get<Visual>(model, "Texture2D")->GetEffectInstance()->GetTexture("baseColorMap"),
              Get<Visual>(model, "MaterialTexture")->GetEffectInstance()->GetTexture("map"));
}

TEST(WildMagicScenes, StatesAndSamplersCarryOver)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    std::string file = ReadData("synthetic/StockEffects.wmof");
    file = Patched(file, FindFields(file, "AlphaState"), Ints({-1, 2, 2}));
    file = Patched(file, FindFields(file, "CullState"), Ints({-1, 0}));
    file = Patched(file, FindFields(file, "DepthState"), Ints({-1, 0, 4}));
    file = Patched(file, FindFields(file, "OffsetState"), Ints({-1, 0, 0}) + Floats({-1, -2}));
    file = Patched(file, FindFields(file, "StencilState"), Ints({-1, 2, 7, 15, -1, 1, 2, 5}));
    file = Patched(file, FindFields(file, "WireState"), Ints({-1}));
    const Imported model = Resave(Imported(file, "States.wmof"));
    const auto getPass = [&](std::string_view name) {
        return Get<Visual>(model, name)->GetEffectInstance()->GetTechnique().passes.at(0);
    };
    const StencilFace face{StencilTest::Equal, StencilOperation::Zero, StencilOperation::Replace,
                           StencilOperation::Invert};
    EXPECT_EQ(getPass("Default").states, (RenderStates{{true, {BlendFactor::TargetColor, BlendFactor::SourceColor}},
                                                       {CullFace::Front},
                                                       {DepthTest::Farther, false},
                                                       {-1.0f, -2},
                                                       {true, 7, 15, 255, face, face},
                                                       {true}}));
    EXPECT_EQ(getPass("Default").queue, RenderQueue::Blended);
    EXPECT_EQ(getPass("Material").states, RenderStates()); // which has the same stock effect
    EXPECT_EQ(
        Get<Visual>(model, "Texture2D")->GetEffectInstance()->GetSampler("map"),
        (SamplerState{Filter::Linear, Filter::Linear, MipFilter::Off, {Wrap::Repeat, Wrap::Mirror, Wrap::Clamp}}));
}

TEST(WildMagicScenes, AnAlphaTestOfATextureBecomesACutOut)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    std::string file = ReadData("synthetic/StockEffects.wmof");
    for (const std::size_t from : {std::size_t{0}, FindFields(file, "Texture2DEffect")})
        file = Patched(file, FindFields(file, "AlphaState", from) + 12, Ints({-1, 6}) + Floats({0.75f}));
    const Imported model(file, "Leaves.wmof");
    EXPECT_EQ(Get<Visual>(model, "Texture2D")->GetEffectInstance()->GetTechnique().name, "Mask");
    EXPECT_TRUE(model.Warns({"alpha test is dropped"}));
}

TEST_F(WildMagicPicture, StockEffectsGiveTheirColours)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const Imported loaded(Locate("synthetic/StockEffects.wmof"));
    EXPECT_TRUE(loaded.report.warnings.empty());
    const Imported model = Resave(loaded);
    const auto decode = [](float r, float g, float b) {
        return Float3{SrgbToLinear(r), SrgbToLinear(g), SrgbToLinear(b)};
    };
    const auto shows = [&](std::string_view name, const Float3& color) {
        const Float4 seen = Probe(model, name);
        return AreNear(Float3{seen.x, seen.y, seen.z}, color, 0.015f);
    };
    EXPECT_TRUE(shows("Default", {1, 0, 1}));
    EXPECT_TRUE(shows("Material", decode(0.7f, 0.3f, 0.1f)));
    EXPECT_TRUE(shows("LightAmb", decode(0, 0, 0.125f) + 2 * 0.25f * decode(0.2f, 0.1f, 0.05f)));
    const Float3 diffuse = decode(0.7f, 0.3f, 0.1f);
    const Float3 lit = decode(0, 0, 0.125f) + 2 * (0.25f * decode(0.2f, 0.1f, 0.05f) + decode(0.25f, 0.5f, 0.75f) +
                                                   Float3{diffuse.x, 0.75f * diffuse.y, 0.5f * diffuse.z});
    EXPECT_TRUE(shows("LightDirPerPix", {std::min(lit.x, 1.0f), lit.y, std::min(lit.z, 1.0f)}));
    for (const VisualPtr& visual : model.visuals)
        EXPECT_NE(Probe(model, visual->GetName()), (Float4{0, 0, 0, 1})) << visual->GetName();

    // The picture's green rises with its stored row, and v with y.
    static_cast<void>(Probe(model, "Texture2D"));
    const Texture2DPtr picture = Render();
    EXPECT_GT(picture->GetTexel(msSide / 2, 4).y, picture->GetTexel(msSide / 2, msSide - 4).y + 0.3f);
}

TEST(WildMagicScenes, InconsistentFilesAreErrorsAtTheirFields)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const std::string file = ReadData("synthetic/Animation.wmof");
    const std::size_t children = FindFields(file, "Node") + gSpatialBytes + 4;
    const auto isRefused = [&](std::size_t offset, const std::string& bytes, std::string_view cause) {
        return IsRefused(Patched(file, offset, bytes), "Bad.wmof", {Format("offset {}: ", offset), cause});
    };
    EXPECT_TRUE(isRefused(children, Ints({22}), "object 22, and the file has 21"));
    EXPECT_TRUE(isRefused(children, Ints({5}), "to a VertexFormat, where a Spatial"));
    EXPECT_TRUE(isRefused(children, Ints({8}), "two parents"));
    EXPECT_TRUE(isRefused(children, Ints({1}), "its own ancestor"));
    EXPECT_TRUE(isRefused(children - 8, Ints({3}), "culling mode is 3"));
    EXPECT_TRUE(isRefused(13, "7", "versions"));
    EXPECT_TRUE(isRefused(file.find("Wm5.TriMesh") - 4, Ints({11}) + "Wm5.Surface", "'Wm5.Surface' is not read"));

    const std::string others = ReadData("synthetic/OtherClasses.wmof");
    const std::size_t blended = FindFields(others, "BlendTransformController") + 44 + 240;
    EXPECT_TRUE(IsRefused(Patched(others, blended, Ints({53, 53})), "Loop.wmof", {"blends itself"}));
}

TEST(WildMagicScenes, StrayBytesAreReportedAndLimitsHold)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const std::string file = ReadData("wmof/FacePN.wmof");
    EXPECT_TRUE(
        Imported(file + std::string(40, '\xCD'), "a").Warns({"offset 63890", "40 bytes after the last object"}));
    EXPECT_TRUE(IsRefused(file + Ints({9}) + "Top", "Cut.wmof", {"cut short"}));
    const auto loadWithin = [&](SceneLimits limits) {
        return [&file, limits] { const Imported model(file, "Big.wmof", {.limits = limits}); };
    };
    EXPECT_TRUE(ThrowsError(loadWithin({.bytes = 10'000}), {"Big.wmof", "limit of 10000 bytes"}));
    EXPECT_TRUE(ThrowsError(loadWithin({.spatials = 3}), {"Big.wmof", "limit of 3 nodes"}));
}
} // namespace
} // namespace wm::test::legacy
