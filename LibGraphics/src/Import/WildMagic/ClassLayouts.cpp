#include "Import/WildMagic/ClassLayouts.h"

#include "Import/WildMagic/StoredMesh.h"
#include "Import/WildMagic/StoredTexture.h"

#include <unordered_map>

namespace wm::wm5
{
namespace
{
constexpr std::uint64_t gTransformWords = 60;
constexpr std::uint64_t gSphereWords = 5;
constexpr std::uint32_t gLastComparison = 7;

namespace layouts
{
void Spatial(FieldReader& in)
{
    in.LinkList("controllers", "Controller");
    in.Each({"local transform", "world transform"}, gTransformWords);
    in.Words("world is fixed");
    in.Words("world bound", gSphereWords);
    in.Words("bound is fixed");
    in.Number("culling mode", 2);
}

void Visual(FieldReader& in)
{
    in.Words("primitive type");
    in.Words("model bound", gSphereWords);
    in.Links("vertex format", "VertexFormat");
    in.Links("vertex buffer", "VertexBuffer");
    in.Links("index buffer", "IndexBuffer");
    in.Links("effect instance", "VisualEffectInstance");
}

void Polysegment(FieldReader& in)
{
    in.Number("active count");
    in.Words("contiguous");
}

void Particles(FieldReader& in)
{
    const std::uint64_t count = in.Number("count of particles");
    in.Vectors("particles", count);
    in.Words("size factor");
    in.Number("active count", static_cast<std::uint32_t>(count));
}

void Camera(FieldReader& in)
{
    in.Each({"position", "direction", "up", "right"}, 4);
    in.Each({"near", "far", "bottom side", "top side", "left side", "right side"});
    in.Vectors("pre-view matrix", 4);
    in.Words("has no pre-view");
    in.Vectors("post-projection matrix", 4);
    in.Each({"has no post-projection", "perspective"});
}

void Light(FieldReader& in)
{
    in.Number("light type", 3);
    in.Each({"ambient", "diffuse", "specular"}, 4);
    in.Words("attenuation", 3);
    in.Each({"intensity", "angle", "cosine", "sine", "exponent"});
    in.Each({"position", "direction", "up", "right"}, 4);
}

void VertexFormat(FieldReader& in)
{
    in.Words("count of attributes");
    in.Bytes("attributes", gAttributeSlots, gAttributeBytes);
    in.Number("stride");
}

void Buffer(FieldReader& in)
{
    const std::uint64_t count = in.Number("count of elements");
    const std::uint64_t bytesEach = in.Number("size of an element");
    in.Words("usage");
    const std::uint64_t bytes = in.Number("count of bytes");
    if (bytesEach == 0 || count * bytesEach > bytes)
        in.GetRecord().Fail("count of elements",
                            Format("{} bytes cannot be {} elements of {}", bytes, count, bytesEach));
    in.Bytes("elements", bytes);
}

void IndexBuffer(FieldReader& in)
{
    const Record& record = in.GetRecord();
    const std::uint32_t bytesEach = record.GetNumber("size of an element");
    if (bytesEach != 2 && bytesEach != 4)
        record.Fail("size of an element", Format("the size of an index is {}, where 2 or 4 is expected", bytesEach));
    in.Number("first index", record.GetNumber("count of bytes") / bytesEach);
}

void Texture(FieldReader& in)
{
    in.Mark("texture");
    static_cast<void>(StoredTexture(in.GetCursor()));
}

void RenderTarget(FieldReader& in)
{
    in.LinkList("colour textures", "Texture2D");
    in.Links("depth texture", "Texture2D");
    in.Words("mipmaps");
}

void Controller(FieldReader& in)
{
    in.Number("repeat mode", 2);
    in.Each({"least time", "greatest time", "phase", "frequency"}, 2);
    in.Words("active");
    in.Links("owner", "Spatial");
}

void TransformController(FieldReader& in)
{
    if (!in.IsFirstVersion() || !in.GetRecord().Is("KeyframeController"))
        in.Words("transform", gTransformWords);
}

void KeyframeController(FieldReader& in)
{
    const std::uint64_t common = in.Number("count of common times");
    in.Words("common times", common);
    const auto readChannel = [&](std::string_view times, std::string_view values, std::uint64_t wordsEach) {
        const std::uint64_t count = in.GetCursor().ReadNumber("count of keys"); // or, with common times, of words
        in.Words(times, common > 0 ? 0 : count);
        if (common > 0 && count != 0 && count != common * wordsEach)
            in.GetRecord().Fail(times, Format("its {} have {} numbers for {} times", values, count, common));
        in.Words(values, common > 0 ? count : count * wordsEach);
    };
    readChannel("translation times", "translations", 4);
    readChannel("rotation times", "rotations", 4);
    readChannel("scale times", "scales", 1);
}

void BlendTransformController(FieldReader& in)
{
    in.Links("blended controllers", "TransformController", 2);
    in.Each({"weight", "blends parts", "slerps", "scales geometrically"});
}

void SkinController(FieldReader& in)
{
    const std::uint64_t vertices = in.Number("count of vertices");
    const std::uint64_t bones = in.Number("count of bones");
    in.Words("weights", vertices * bones);
    in.Vectors("offsets", vertices * bones);
    in.Links("bones", "Spatial", bones);
}

void MorphController(FieldReader& in)
{
    const std::uint64_t vertices = in.Number("count of vertices");
    const std::uint64_t targets = in.Number("count of targets");
    if (targets == 0 || vertices == 0)
        in.GetRecord().Fail("count of vertices", "it has no vertices or no targets");
    const std::uint64_t keys = in.Number("count of keys");
    in.Vectors("targets", targets * vertices);
    in.Words("times", keys);
    in.Words("weights", keys * (targets - 1));
}

void IKController(FieldReader& in)
{
    in.Number("count of iterations");
    in.Words("starts at the tip");
    in.LinkList("joints", "IKJoint");
    in.LinkList("goals", "IKGoal");
}

void IKJoint(FieldReader& in)
{
    in.Each({"slides", "least translation", "greatest translation", "turns", "least angles", "greatest angles"}, 3);
    in.Links("spatial", "Spatial");
    in.LinkList("goals", "IKGoal");
}

void IKGoal(FieldReader& in)
{
    in.Words("weight");
    in.Links("target", "Spatial");
    in.Links("effector", "Spatial");
}

void SystemMotion(FieldReader& in)
{
    in.Each({"system speed", "system spin"});
    in.Each({"system direction", "system axis"}, 4);
}

void PointController(FieldReader& in)
{
    SystemMotion(in);
    const std::uint64_t count = in.Number("count of points");
    in.Each({"speeds", "spins"}, count);
    in.Each({"directions", "axes"}, 4 * count);
}

void ParticleController(FieldReader& in)
{
    SystemMotion(in);
    in.Words("system growth");
    const std::uint64_t count = in.Number("count of points");
    in.Words("speeds", count);
    in.Vectors("directions", count);
    in.Words("growths", count);
}

void VisualEffectInstance(FieldReader& in)
{
    in.Number("technique");
    in.Links("effect", "VisualEffect");
    const std::uint64_t passes = in.Number("count of passes");
    in.Links("vertex parameters", "ShaderParameters", passes);
    in.Links("pixel parameters", "ShaderParameters", passes);
}

void ShaderParameters(FieldReader& in)
{
    in.Links("shader", "Shader");
    in.LinkList("constants", "ShaderFloat");
    in.LinkList("textures", "Texture");
}

void VisualPass(FieldReader& in)
{
    for (const std::string_view part : {"VertexShader", "PixelShader", "AlphaState", "CullState", "DepthState",
                                        "OffsetState", "StencilState", "WireState"})
        in.Links(part, part);
}

void Shader(FieldReader& in)
{
    for (const std::string_view variables : {"inputs", "outputs"})
    {
        const std::uint64_t count = in.Number(variables);
        in.SkipTexts(variables, count);
        in.GetCursor().Take(variables, count, 8);
    }
    const std::uint64_t constants = in.Number("count of constants");
    in.SkipTexts("name of a constant", constants);
    in.Words("registers", constants);
    const std::uint64_t samplers = in.Number("count of samplers");
    in.SkipTexts("name of a sampler", samplers);
    in.Each({"sampler types", "filters", "u wraps", "v wraps", "w wraps", "level biases", "anisotropies"}, samplers);
    in.Vectors("borders", samplers);
    const std::uint64_t profiles = in.Number("count of profiles");
    in.Words("has programs");
    for (std::uint64_t profile = 0; profile < profiles && in.GetRecord().GetFlag("has programs"); ++profile)
    {
        in.GetCursor().Take("bindings", constants + samplers, 4);
        in.SkipTexts("program", 1);
    }
}

void PlanarReflectionEffect(FieldReader& in)
{
    const std::uint64_t count = in.Number("count of planes");
    in.Words("reflectances", count);
    in.Links("planes", "Visual", count);
}

void PlanarShadowEffect(FieldReader& in)
{
    const std::uint64_t count = in.Number("count of colour numbers") / 4;
    in.Vectors("colours", count);
    in.Links("planes", "Visual", count);
    in.Links("lights", "Light", count);
    in.Links("caster", "Spatial");
}

void AlphaState(FieldReader& in)
{
    in.Words("blends");
    in.Number("source factor", 12);
    in.Number("target factor", 11);
    in.Words("tests");
    in.Number("comparison", gLastComparison);
    in.Words("reference");
    in.Vectors("constant");
}

void DepthState(FieldReader& in)
{
    in.Each({"enabled", "writes"});
    in.Number("comparison", gLastComparison);
}

void StencilState(FieldReader& in)
{
    in.Words("enabled");
    in.Number("comparison", gLastComparison);
    in.Each({"reference", "read mask", "write mask"});
    for (const std::string_view operation : {"fail operation", "depth fail operation", "pass operation"})
        in.Number(operation, 5);
}

void ShaderFloat(FieldReader& in)
{
    in.Words("values", in.Number("count of values"));
    in.Words("updates");
}

void MaterialConstant(FieldReader& in)
{
    in.Links("material", "Material");
}

void LightHolder(FieldReader& in)
{
    in.Links("light", "Light");
}

void CameraHolder(FieldReader& in)
{
    in.Links("camera", "Camera");
}

void ProjectorMatrixConstant(FieldReader& in)
{
    CameraHolder(in);
    in.Each({"biased", "bias kind"});
}

void DlodNode(FieldReader& in)
{
    in.Vectors("centre");
    in.Each({"least distances", "greatest distances", "least in the world", "greatest in the world"},
            in.Number("count of levels"));
}

void ClodMesh(FieldReader& in)
{
    in.Number("current collapse");
    in.Words("wanted collapse");
    in.Links("collapses", "CollapseRecordArray");
}

void CollapseRecordArray(FieldReader& in)
{
    const std::uint64_t count = in.Number("count of collapses");
    in.Mark("collapses");
    for (std::uint64_t i = 0; i < count; ++i)
    {
        Cursor& cursor = in.GetCursor();
        cursor.Take("collapse", 4, 4);
        cursor.Take("slots", cursor.ReadNumber("count of slots"), 4);
    }
}

void Portal(FieldReader& in)
{
    in.Vectors("corners", in.Number("count of corners"));
    in.Vectors("plane");
    in.Words("open");
    in.Links("region", "ConvexRegion");
}

void Terrain(FieldReader& in)
{
    in.Words("file mode");
    const std::uint64_t rows = in.Number("count of rows");
    const std::uint64_t columns = in.Number("count of columns");
    in.Number("size of a page");
    in.Words("scales", 3);
    in.Words("camera's page", 2);
    in.Links("vertex format", "VertexFormat");
    CameraHolder(in);
    in.Links("pages", "TerrainPage", rows * columns);
}

void TerrainPage(FieldReader& in)
{
    const std::uint64_t side = in.Number("size of a page");
    in.Bytes("heights", side * side, 2);
    in.Words("origin", 2);
    in.Words("scales", 3);
}
} // namespace layouts

constexpr bool gAbstract = true;

constexpr auto gClassLayouts = std::to_array<ClassLayout>({
    {"Spatial", "", layouts::Spatial, gAbstract},
    {"Node", "Spatial", [](FieldReader& in) { in.LinkList("children", "Spatial"); }},
    {"Visual", "Spatial", layouts::Visual, gAbstract},
    {"TriMesh", "Visual"},
    {"TriStrip", "Visual"},
    {"TriFan", "Visual"},
    {"Polypoint", "Visual", [](FieldReader& in) { in.Number("active count"); }},
    {"Polysegment", "Visual", layouts::Polysegment},
    {"Particles", "TriMesh", layouts::Particles},
    {"CameraNode", "Node", layouts::CameraHolder},
    {"BillboardNode", "Node", layouts::CameraHolder},
    {"LightNode", "Node", layouts::LightHolder},
    {"Camera", "", layouts::Camera},
    {"Projector", "Camera", [](FieldReader& in) { in.Words("depth range"); }},
    {"Light", "", layouts::Light},
    {"Material", "", [](FieldReader& in) { in.Each({"emissive", "ambient", "diffuse", "specular"}, 4); }},

    {"VertexFormat", "", layouts::VertexFormat},
    {"Buffer", "", layouts::Buffer, gAbstract},
    {"VertexBuffer", "Buffer"},
    {"IndexBuffer", "Buffer", layouts::IndexBuffer},
    {"Texture", "", layouts::Texture, gAbstract},
    {"Texture1D", "Texture"},
    {"Texture2D", "Texture"},
    {"Texture3D", "Texture"},
    {"TextureCube", "Texture"},
    {"RenderTarget", "", layouts::RenderTarget},

    {"Controller", "", layouts::Controller, gAbstract},
    {"TransformController", "Controller", layouts::TransformController},
    {"KeyframeController", "TransformController", layouts::KeyframeController},
    {"BlendTransformController", "TransformController", layouts::BlendTransformController},
    {"SkinController", "Controller", layouts::SkinController},
    {"MorphController", "Controller", layouts::MorphController},
    {"IKController", "Controller", layouts::IKController},
    {"IKJoint", "", layouts::IKJoint},
    {"IKGoal", "", layouts::IKGoal},
    {"PointController", "Controller", layouts::PointController},
    {"ParticleController", "Controller", layouts::ParticleController},

    {"VisualEffectInstance", "", layouts::VisualEffectInstance},
    {"ShaderParameters", "", layouts::ShaderParameters},
    {"VisualEffect", "", [](FieldReader& in) { in.LinkList("techniques", "VisualTechnique"); }},
    {"VisualTechnique", "", [](FieldReader& in) { in.LinkList("passes", "VisualPass"); }},
    {"VisualPass", "", layouts::VisualPass},
    {"Shader", "", layouts::Shader, gAbstract},
    {"VertexShader", "Shader"},
    {"PixelShader", "Shader"},
    {"DefaultEffect", "VisualEffect"},
    {"MaterialEffect", "VisualEffect"},
    {"MaterialTextureEffect", "VisualEffect"},
    {"LightAmbEffect", "VisualEffect"},
    {"LightDirPerVerEffect", "VisualEffect"},
    {"LightDirPerPixEffect", "VisualEffect"},
    {"LightPntPerVerEffect", "VisualEffect"},
    {"LightPntPerPixEffect", "VisualEffect"},
    {"LightSptPerVerEffect", "VisualEffect"},
    {"LightSptPerPixEffect", "VisualEffect"},
    {"Texture1DEffect", "VisualEffect"},
    {"Texture2DEffect", "VisualEffect"},
    {"Texture3DEffect", "VisualEffect"},
    {"Texture2AddEffect", "VisualEffect"},
    {"Texture2MulEffect", "VisualEffect"},
    {"Texture2ColorBlendEffect", "VisualEffect"},
    {"VertexColor3Effect", "VisualEffect"},
    {"VertexColor4Effect", "VisualEffect"},
    {"VertexColor4TextureEffect", "VisualEffect"},
    {"PlanarReflectionEffect", "", layouts::PlanarReflectionEffect},
    {"PlanarShadowEffect", "", layouts::PlanarShadowEffect},

    {"AlphaState", "", layouts::AlphaState},
    {"CullState", "", [](FieldReader& in) { in.Each({"enabled", "counter-clockwise"}); }},
    {"DepthState", "", layouts::DepthState},
    {"OffsetState", "", [](FieldReader& in) { in.Each({"enabled", "for lines", "for points", "slope", "bias"}); }},
    {"StencilState", "", layouts::StencilState},
    {"WireState", "", [](FieldReader& in) { in.Words("enabled"); }},

    {"ShaderFloat", "", layouts::ShaderFloat},
    {"PMatrixConstant", "ShaderFloat"},
    {"PVMatrixConstant", "ShaderFloat"},
    {"PVWMatrixConstant", "ShaderFloat"},
    {"VMatrixConstant", "ShaderFloat"},
    {"VWMatrixConstant", "ShaderFloat"},
    {"WMatrixConstant", "ShaderFloat"},
    {"CameraModelPositionConstant", "ShaderFloat"},
    {"CameraModelDVectorConstant", "ShaderFloat"},
    {"CameraWorldPositionConstant", "ShaderFloat"},
    {"CameraWorldDVectorConstant", "ShaderFloat"},
    {"MaterialEmissiveConstant", "ShaderFloat", layouts::MaterialConstant},
    {"MaterialAmbientConstant", "ShaderFloat", layouts::MaterialConstant},
    {"MaterialDiffuseConstant", "ShaderFloat", layouts::MaterialConstant},
    {"MaterialSpecularConstant", "ShaderFloat", layouts::MaterialConstant},
    {"LightAmbientConstant", "ShaderFloat", layouts::LightHolder},
    {"LightDiffuseConstant", "ShaderFloat", layouts::LightHolder},
    {"LightSpecularConstant", "ShaderFloat", layouts::LightHolder},
    {"LightAttenuationConstant", "ShaderFloat", layouts::LightHolder},
    {"LightSpotConstant", "ShaderFloat", layouts::LightHolder},
    {"LightModelPositionConstant", "ShaderFloat", layouts::LightHolder},
    {"LightModelDVectorConstant", "ShaderFloat", layouts::LightHolder},
    {"LightWorldPositionConstant", "ShaderFloat", layouts::LightHolder},
    {"LightWorldDVectorConstant", "ShaderFloat", layouts::LightHolder},
    {"ProjectorWorldPositionConstant", "ShaderFloat", layouts::CameraHolder},
    {"ProjectorMatrixConstant", "ShaderFloat", layouts::ProjectorMatrixConstant},

    {"SwitchNode", "Node", [](FieldReader& in) { in.Words("active child"); }},
    {"DlodNode", "SwitchNode", layouts::DlodNode},
    {"ClodMesh", "TriMesh", layouts::ClodMesh},
    {"CollapseRecordArray", "", layouts::CollapseRecordArray},
    {"BspNode", "Node", [](FieldReader& in) { in.Each({"plane", "world plane"}, 4); }},
    {"ConvexRegionManager", "BspNode"},
    {"ConvexRegion", "Node", [](FieldReader& in) { in.LinkList("portals", "Portal"); }},
    {"Portal", "", layouts::Portal},
    {"Terrain", "Node", layouts::Terrain},
    {"TerrainPage", "TriMesh", layouts::TerrainPage},
});
} // namespace

const ClassLayout* FindLayout(std::string_view name) noexcept
{
    static const auto index = [] {
        std::unordered_map<std::string_view, const ClassLayout*> made;
        for (const ClassLayout& layout : gClassLayouts)
            made[layout.name] = &layout;
        return made;
    }();
    const auto found = index.find(name);
    return found == index.end() ? nullptr : found->second;
}

void FieldReader::Read(const ClassLayout& layout)
{
    if (const ClassLayout* base = FindLayout(layout.base))
        Read(*base);
    if (layout.read != nullptr)
        layout.read(*this);
}

void FieldReader::Bytes(std::string_view name, std::uint64_t count, std::size_t bytesEach)
{
    const std::size_t offset = mCursor->GetOffset();
    mRecord->fields.push_back({name, offset, mCursor->Take(name, count, bytesEach).size()});
}

void FieldReader::Each(std::initializer_list<std::string_view> names, std::uint64_t words)
{
    for (const std::string_view name : names)
        Words(name, words);
}

std::uint64_t FieldReader::Number(std::string_view name, std::uint32_t most)
{
    mRecord->fields.push_back({name, mCursor->GetOffset(), sizeof most});
    return mCursor->ReadNumber(name, 0, most);
}

void FieldReader::Links(std::string_view name, std::string_view linkedClass, std::uint64_t count)
{
    Words(name, count);
    mRecord->fields.back().linkedClass = linkedClass;
}

void FieldReader::LinkList(std::string_view name, std::string_view linkedClass)
{
    Links(name, linkedClass, mCursor->ReadNumber(Format("count of {}", name)));
}

void FieldReader::SkipTexts(std::string_view name, std::uint64_t count)
{
    for (std::uint64_t i = 0; i < count; ++i)
        mCursor->ReadText(name);
}
} // namespace wm::wm5
