#include "Workloads.h"

#include "Content.h"
#include "Shell.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Graphics/Import/LoadScene.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

#include <algorithm>

namespace bench
{
using namespace wm;

namespace
{
template <class T>
void Append(std::string& file, std::span<const T> values)
{
    file.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

/// The hills, with what a modelling program would export.
struct Landscape
{
    explicit Landscape(std::size_t scale) : hills(MakeHills(scale)), normals(hills.points.size())
    {
        for (std::span corners(hills.indices); !corners.empty(); corners = corners.subspan(3))
        {
            const auto edge = [&](std::size_t to) { return hills.points[corners[to]] - hills.points[corners[0]]; };
            for (const std::uint32_t corner : corners.first(3))
                normals[corner] = Normalize(Cross(edge(1), edge(2)));
        }
        for (const Float3& point : hills.points)
            coordinates.push_back({point.x / 1000.0f + 0.5f, point.z / 500.0f + 0.5f});
    }

    Hills hills;
    std::vector<Float3> normals;
    std::vector<Float2> coordinates;
};

std::string WriteObj(const Landscape& land)
{
    std::string file;
    for (const auto [x, y, z] : land.hills.points)
        file += Format("v {:.6f} {:.6f} {:.6f}\n", x, y, z);
    for (const auto [u, v] : land.coordinates)
        file += Format("vt {:.6f} {:.6f}\n", u, v);
    for (const auto [x, y, z] : land.normals)
        file += Format("vn {:.4f} {:.4f} {:.4f}\n", x, y, z);
    for (std::span corners(land.hills.indices); !corners.empty(); corners = corners.subspan(3))
        file += Format("f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", corners[0] + 1, corners[1] + 1, corners[2] + 1);
    return file;
}

std::string WriteGlb(const Landscape& land)
{
    std::string data;
    std::string views;
    const auto addView = [&]<class T>(const std::vector<T>& values) {
        views += Format(R"({}{{"buffer":0,"byteOffset":{},"byteLength":{}}})", views.empty() ? "" : ",", data.size(),
                        values.size() * sizeof(T));
        Append<T>(data, values);
    };
    addView(land.hills.points);
    addView(land.normals);
    addView(land.coordinates);
    addView(land.hills.indices);
    const auto [low, high] = std::ranges::minmax(land.hills.points, {}, &Float3::y);
    std::string json = Format(
        R"({{"asset":{{"version":"2.0"}},"scene":0,"scenes":[{{"nodes":[0]}}],"nodes":[{{"mesh":0}}],"meshes":[
{{"primitives":[{{"attributes":{{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2}},"indices":3}}]}}],"accessors":[
{{"bufferView":0,"componentType":5126,"count":{0},"type":"VEC3","min":[-500,{1},-250],"max":[500,{2},250]}},
{{"bufferView":1,"componentType":5126,"count":{0},"type":"VEC3"}},
{{"bufferView":2,"componentType":5126,"count":{0},"type":"VEC2"}},
{{"bufferView":3,"componentType":5125,"count":{3},"type":"SCALAR"}}],
"bufferViews":[{4}],"buffers":[{{"byteLength":{5}}}]}})",
        land.normals.size(), low.y, high.y, land.hills.indices.size(), views, data.size());
    json.resize((json.size() + 3) / 4 * 4, ' ');

    const auto word = [](std::size_t value) {
        std::string bytes;
        Append<std::uint32_t>(bytes, std::array{static_cast<std::uint32_t>(value)});
        return bytes;
    };
    return "glTF" + word(2) + word(28 + json.size() + data.size()) + word(json.size()) + "JSON" + json +
           word(data.size()) + std::string("BIN\0", 4) + data;
}

std::filesystem::path WriteModel(ModelFormat format, std::size_t scale, const TemporaryFolder& folder)
{
    std::filesystem::path path = folder.GetPath() / (format == ModelFormat::Obj ? "Hills.obj" : "Hills.glb");
    const std::string file = (format == ModelFormat::Obj ? WriteObj : WriteGlb)(Landscape(scale));
    WriteFile(path, std::as_bytes(std::span(file)));
    return path;
}
} // namespace

Result RunImport(ModelFormat format, std::size_t scale)
{
    const TemporaryFolder folder;
    const std::filesystem::path file = WriteModel(format, scale, folder);
    NodePtr loaded;
    const auto countTriangles = [&] {
        const auto& visual = dynamic_cast<const Visual&>(*loaded->GetChildren().front());
        return Result{.check = static_cast<double>(visual.GetGeometry()->GetTriangleCount()),
                      .bytes = static_cast<double>(std::filesystem::file_size(file))};
    };
    return Measure([&](int) { loaded = LoadScene(file); }, countTriangles, [&] { loaded = nullptr; });
}

Result RunImportBaseline(ModelFormat format, std::size_t scale)
{
    const TemporaryFolder folder;
    const std::filesystem::path file = WriteModel(format, scale, folder);
    std::array<double, 5> seconds{};
    Result result;
    for (double& each : seconds)
    {
        const std::optional<std::string> output = RunProgram({"assimp", "info", file.string(), "--raw"});
        if (!output)
            throw Error("assimp did not read {}", file);
        each = ReadNumberAfter(*output, "import took approx.");
        result.check = ReadNumberAfter(*output, "Faces:");
    }
    std::ranges::sort(seconds);
    result.milliseconds = 1000.0 * seconds[seconds.size() / 2];
    return result;
}
} // namespace bench
