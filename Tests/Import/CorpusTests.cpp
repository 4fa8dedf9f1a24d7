#include "ImportSupport.h"

#include <Wildmere/Core/InputOutput/File.h>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdlib>

namespace wm::test
{
namespace
{
using Json = nlohmann::json;

Json ReadJson(const std::filesystem::path& file)
{
    const std::vector<std::byte> bytes = ReadFile(file);
    return Json::parse(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

Float3 ToFloat3(const Json& numbers)
{
    return {numbers.at(0).get<float>(), numbers.at(1).get<float>(), numbers.at(2).get<float>()};
}

std::size_t CountPrimitives(const Imported& model, std::initializer_list<PrimitiveType> types)
{
    std::size_t count = 0;
    for (const VisualPtr& visual : model.visuals)
        if (std::ranges::count(types, visual->GetGeometry()->GetPrimitiveType()) != 0)
            count += visual->GetGeometry()->GetPrimitiveCount();
    return count;
}

void ExpectTrianglesAndBounds(const Imported& model, const Json& facts)
{
    using enum PrimitiveType;
    const std::size_t triangles = CountPrimitives(model, {Triangles, TriangleStrip, TriangleFan});
    EXPECT_EQ(triangles, facts["triangles"].get<std::size_t>());

    Float3 least{1e30f, 1e30f, 1e30f};
    Float3 most = -least;
    for (const auto& visual : model.visuals)
    {
        const HMatrix world = visual->GetWorldTransform().GetMatrix();
        const std::vector<Float3> positions = visual->ComputePositions();
        const IndexBuffer& indices = *visual->GetGeometry()->GetIndexBuffer();
        for (std::size_t i = 0; i < indices.GetCount(); ++i)
        {
            const APoint point = world * APoint(positions[indices.Get(i)]);
            least = {std::min(least.x, point.x), std::min(least.y, point.y), std::min(least.z, point.z)};
            most = {std::max(most.x, point.x), std::max(most.y, point.y), std::max(most.z, point.z)};
        }
    }
    const float slack = 1e-4f * Length(most - least);
    EXPECT_TRUE(AreNear(least, ToFloat3(facts["bounds"]["min"]), slack));
    EXPECT_TRUE(AreNear(most, ToFloat3(facts["bounds"]["max"]), slack));
}

void ExpectGltfFacts(const Imported& model, const Json& facts)
{
    ExpectTrianglesAndBounds(model, facts);
    EXPECT_EQ(model.visuals.size(), facts["primitivesDrawn"].get<std::size_t>());
    EXPECT_EQ(CountPrimitives(model, {PrimitiveType::Points}), facts["points"].get<std::size_t>());
    EXPECT_EQ(CountPrimitives(model, {PrimitiveType::Segments, PrimitiveType::SegmentStrip}),
              facts["lines"].get<std::size_t>());
    EXPECT_FALSE(model.Warns({"stand-in"}));
    for (const ImportReport::Warning& warning : model.report.warnings)
        EXPECT_EQ(warning.action, ImportReport::Action::Dropped) << warning.text;

    ASSERT_EQ(model.GetClips().size(), facts["animations"].size());
    for (std::size_t i = 0; i < model.GetClips().size(); ++i)
    {
        EXPECT_EQ(model.GetClips()[i]->GetName(), facts["animations"][i]["name"].get<std::string>());
        EXPECT_NEAR(model.GetClips()[i]->GetDuration(), facts["animations"][i]["duration"].get<double>(), 1e-4);
    }
}

void ExpectObjMaterial(const Imported& model, const Json& facts)
{
    const auto name = facts["name"].get<std::string>();
    std::size_t triangles = 0;
    for (const VisualPtr& visual : model.visuals)
        if (visual->GetEffectInstance()->GetName() == name)
            triangles += visual->GetGeometry()->GetTriangleCount();
    EXPECT_EQ(triangles, facts["triangles"].get<std::size_t>()) << name;

    const VisualEffectInstance& material = model.GetMaterial(name);
    if (facts.contains("map_Kd"))
    {
        EXPECT_EQ(material.GetTexture("baseColorMap")->GetName(), facts["map_Kd"].get<std::string>());
    }
    if (facts.contains("Kd") && !model.Warns({"would hide its map"}))
    {
        EXPECT_TRUE(AreNear(material.GetConstant("baseColor")->Get<Float3>(), ToFloat3(facts["Kd"])));
    }
}

TEST(Corpus, GltfModelsMatchIndependentReaders)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const std::filesystem::path folder = GetSharedFolder() / "corpus/gltf";
    const Json expected = ReadJson(folder / "expected.json");
    for (const auto& model : expected.items())
    {
        SCOPED_TRACE(model.key());
        try
        {
            ExpectGltfFacts(Imported(folder / PathFromUtf8(model.key())), model.value());
        }
        catch (const Error& error)
        {
            const std::string_view cause = error.what();
            const bool lacksLibrary = cause.find("needs a build of Wildmere with") != std::string_view::npos;
            EXPECT_TRUE(lacksLibrary || cause.find("'KHR_materials_iridescence'") != std::string_view::npos) << cause;
        }
    }
}

TEST(Corpus, ObjModelsMatchIndependentReaders)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const std::filesystem::path folder = GetSharedFolder() / "corpus/obj";
    const Json expected = ReadJson(folder / "expected.json");
    for (const auto& entry : expected.items())
    {
        SCOPED_TRACE(entry.key());
        const Json& facts = entry.value();
        const Imported model(folder / PathFromUtf8(entry.key()));
        ExpectTrianglesAndBounds(model, facts);
        if (facts["area"].is_number())
        {
            EXPECT_NEAR(model.GetArea() / facts["area"].get<double>(), 1.0, 1e-3);
        }
        for (const Json& material : facts["materials"])
            ExpectObjMaterial(model, material);
        for (const Json& missing : facts["missingFiles"])
            EXPECT_TRUE(model.Warns({missing.get<std::string>()})) << missing.dump();
        EXPECT_TRUE(!facts["missingFiles"].empty() || !model.Warns({"cannot read"}));
    }
}

#if defined(WMOFCONVERT)
TEST(Wmofconvert, PrintsWhatIsDrawnAsJson)
{
    GltfWriter file;
    file.AddTriangle();
    file.Add("SCALAR", {0, 1.5f});
    const ScratchFolder folder;
    const auto model = folder.Write("Model.glb", file.ToGlb(R"(
        "nodes":[{"mesh":0,"children":[1]},{"mesh":0,"translation":[0,0,-4],"scale":[2,3,1]}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
        "animations":[{"name":"\"Go\"","samplers":[{"input":1}],"channels":[{"target":{"path":"pointer"}}]}])"));
    const std::filesystem::path output = folder.GetPath() / "output";
    const auto run = [&](std::string_view more) {
        return std::system(Format(R"("{0}" "{1}" {2} > "{3}" 2> "{3}.log")", WMOFCONVERT, model, more, output).c_str());
    };

    ASSERT_EQ(run("--info"), 0);
    Json info = ReadJson(output);
    EXPECT_EQ(info["warnings"].size(), 1U);
    info.erase("warnings");
    EXPECT_EQ(info.dump(), R"({"animations":[{"duration":1.5,"name":"\"Go\""}],"area":3.5,)"
                           R"("bounds":{"max":[2.0,3.0,0.0],"min":[0.0,0.0,-4.0]},"triangles":2})");
}
#endif
} // namespace
} // namespace wm::test
