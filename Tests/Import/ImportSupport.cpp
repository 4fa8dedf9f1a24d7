#include "ImportSupport.h"

#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Graphics/Import/LoadTexture.h>
#include <Wildmere/Graphics/Resources/VertexBufferAccessor.h>

#include <algorithm>

namespace wm::test
{
namespace
{
std::vector<VisualPtr> ListVisuals(const NodePtr& scene)
{
    std::vector<VisualPtr> visuals;
    for (std::vector<SpatialPtr> waiting{scene}; !waiting.empty();)
    {
        const SpatialPtr spatial = waiting.back();
        waiting.pop_back();
        if (const auto node = std::dynamic_pointer_cast<Node>(spatial))
            waiting.insert(waiting.end(), node->GetChildren().rbegin(), node->GetChildren().rend());
        else
            visuals.push_back(std::static_pointer_cast<Visual>(spatial));
    }
    return visuals;
}

std::string EncodeWord(std::size_t value)
{
    return {static_cast<char>(value), static_cast<char>(value >> 8U), static_cast<char>(value >> 16U),
            static_cast<char>(value >> 24U)};
}
} // namespace

Imported::Imported(const std::filesystem::path& file)
    : scene(LoadScene(file, {.report = &report})), visuals(ListVisuals(scene))
{
}

Imported::Imported(std::string_view contents, std::string_view name, SceneLoadOptions options)
{
    options.report = &report;
    // A copy of the exact size lets a sanitizer see any read past the end.
    const std::span<const std::byte> bytes = std::as_bytes(std::span(contents));
    scene = LoadScene(std::vector(bytes.begin(), bytes.end()), name, options);
    visuals = ListVisuals(scene);
}

std::vector<Triangle> Imported::GetTriangles() const
{
    std::vector<Triangle> triangles;
    for (const VisualPtr& visual : visuals)
    {
        const Geometry& geometry = *visual->GetGeometry();
        const std::vector<Float3> positions = visual->ComputePositions();
        const Transform world = visual->GetWorldTransform();
        const auto place = [&](std::uint32_t i) { return (world * APoint(positions[i])).ToFloat3(); };
        for (std::uint32_t triangle = 0; triangle < geometry.GetTriangleCount(); ++triangle)
        {
            const auto [a, b, c] = geometry.GetTriangle(triangle);
            triangles.push_back({place(a), place(b), place(c)});
        }
    }
    return triangles;
}

double Imported::GetArea() const
{
    double area = 0.0;
    for (const Triangle& triangle : GetTriangles())
        area += Length(GetAreaNormal(triangle)) / 2.0;
    return area;
}

std::vector<Float4> Imported::GetCorners(VertexSemantic semantic, std::size_t visual) const
{
    const Geometry& geometry = *visuals.at(visual)->GetGeometry();
    const VertexBufferAccessor vertices(*geometry.GetVertexBuffers().front());
    std::vector<Float4> values(geometry.GetIndexBuffer()->GetCount());
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = vertices.Get(semantic, geometry.GetIndexBuffer()->Get(i));
    return values;
}

std::span<const AnimationClipPtr> Imported::GetClips() const
{
    const AnimationPlayerPtr player = scene->FindController<AnimationPlayer>();
    return player ? player->GetClips() : std::span<const AnimationClipPtr>();
}

const VisualEffectInstance& Imported::GetMaterial(std::string_view name) const
{
    for (const VisualPtr& visual : visuals)
        if (visual->GetEffectInstance()->GetName() == name)
            return *visual->GetEffectInstance();
    throw Error("there is no material '{}'", name);
}

testing::AssertionResult Imported::Warns(std::initializer_list<std::string_view> words) const
{
    std::string all;
    for (const ImportReport::Warning& warning : report.warnings)
    {
        if (std::ranges::all_of(words,
                                [&](std::string_view word) { return warning.text.find(word) != std::string::npos; }))
            return testing::AssertionSuccess() << warning.text;
        all += "\n" + warning.text;
    }
    return testing::AssertionFailure() << "the warnings are:" << all;
}

testing::AssertionResult IsRefused(std::string_view contents, std::string_view name,
                                   std::initializer_list<std::string_view> words)
{
    const auto load = [&] { const Imported imported(contents, name); };
    const testing::AssertionResult namesTheFile = ThrowsError(load, {name});
    return namesTheFile ? ThrowsError(load, words) : namesTheFile;
}

testing::AssertionResult AreNear(const Float4& found, const Float4& expected, float slack)
{
    if (Length(found - expected) <= slack)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << Format("found ({}, {}, {}, {}), not ({}, {}, {}, {})", found.x, found.y,
                                                 found.z, found.w, expected.x, expected.y, expected.z, expected.w);
}

testing::AssertionResult AreNear(const Float3& found, const Float3& expected, float slack)
{
    return AreNear(Float4{found.x, found.y, found.z, 0}, Float4{expected.x, expected.y, expected.z, 0}, slack);
}

Float3 GetAreaNormal(const Triangle& triangle)
{
    return Cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

std::string Replaced(std::string text, std::string_view from, std::string_view to)
{
    if (text.find(from) == std::string::npos)
        throw std::invalid_argument(Format("the text lacks {}", from));
    return text.replace(text.find(from), from.size(), to);
}

std::string EncodeBase64(std::string_view bytes)
{
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t first = 0; first < bytes.size(); first += 3)
    {
        std::uint32_t bits = 0;
        for (std::size_t i = first; i < first + 3; ++i)
            bits = (bits << 8U) | (i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0U);
        for (std::size_t i = 0; i < 4; ++i)
            text += first + i <= bytes.size() ? digits[(bits >> (18 - 6 * i)) & 63U] : '=';
    }
    return text;
}

std::string EncodePng(std::uint32_t width, std::initializer_list<Rgba> texels)
{
    Texture2D texture(TextureFormat::RGBA8, width, static_cast<std::uint32_t>(texels.size()) / width);
    std::byte* next = texture.Edit().data();
    for (const Rgba& texel : texels)
        for (const int channel : texel)
            *next++ = static_cast<std::byte>(channel);
    const ScratchFolder folder;
    SaveTexture(texture, folder.GetPath() / "image.png");
    const std::vector<std::byte> bytes = ReadFile(folder.GetPath() / "image.png");
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

int GltfWriter::AddBytes(std::string_view bytes, std::string_view more)
{
    mViews += Format(R"({}{{"buffer":0,"byteOffset":{},"byteLength":{}{}}})", mViews.empty() ? "" : ",", mBuffer.size(),
                     bytes.size(), more);
    mBuffer += bytes;
    mBuffer.resize((mBuffer.size() + 3) / 4 * 4);
    return mViewCount++;
}

int GltfWriter::AddAccessor(std::string_view members)
{
    mAccessors += Format("{}{{{}}}", mAccessors.empty() ? "" : ",", members);
    return mAccessorCount++;
}

int GltfWriter::AddDense(int view, int code, std::string_view type, std::size_t numbers, std::string_view more)
{
    const int components = type == "SCALAR" ? 1 : (type == "MAT4" ? 16 : type.back() - '0');
    return AddAccessor(Format(R"("bufferView":{},"componentType":{},"type":"{}","count":{}{})", view, code, type,
                              numbers / static_cast<std::size_t>(components), more));
}

std::string GltfWriter::ToJson(std::string_view members, std::string_view uri) const
{
    const auto lacks = [&](std::string_view key) { return members.find(key) == std::string_view::npos; };
    return Format(R"({{"asset":{{"version":"2.0"}},"buffers":[{{{}"byteLength":{}}}],)"
                  R"("bufferViews":[{}],"accessors":[{}],{}{}{}}})",
                  uri, mBuffer.size(), mViews, mAccessors, lacks(R"("scenes")") ? R"("scenes":[{"nodes":[0]}],)" : "",
                  lacks(R"("nodes")") ? R"("nodes":[{"mesh":0}],)" : "", members);
}

std::string GltfWriter::ToGltf(std::string_view members) const
{
    return ToJson(members, Format(R"("uri":"data:application/octet-stream;base64,{}",)", EncodeBase64(mBuffer)));
}

std::string GltfWriter::ToGlb(std::string_view members) const
{
    std::string json = ToJson(members, "");
    json.resize((json.size() + 3) / 4 * 4, ' ');
    return "glTF" + EncodeWord(2) + EncodeWord(28 + json.size() + mBuffer.size()) + EncodeWord(json.size()) + "JSON" +
           json + EncodeWord(mBuffer.size()) + std::string("BIN\0", 4) + mBuffer;
}
} // namespace wm::test
