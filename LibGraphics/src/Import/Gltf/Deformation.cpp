#include "Import/Gltf/Deformation.h"

#include <algorithm>

namespace wm::gltf
{
namespace
{
/// A target's elements may lack `spare` components: alpha.
template <class T>
void BakeMorph(std::vector<T>& values, Document& document, const Json& target, float weight, std::size_t spare = 0)
{
    if (!target || values.empty())
        return;
    target.Warn(ImportAction::Dropped, "morphs of colours and texture coordinates stay at the mesh's own weights");
    const std::vector<T> offsets =
        Accessor(document, target).RequireCount(values.size(), "vertex").template Read<T>(spare);
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] += offsets[i] * weight;
}
} // namespace

void ReadMorphs(Vertices& vertices, Document& document, const Json& mesh, const Json& targets)
{
    const Json weights = mesh["weights"];
    const std::vector<std::string> names = mesh.FindExtraTexts("targetNames");
    for (std::size_t i = 0; i < targets.GetSize(); ++i)
    {
        const Json target = targets.At(i);
        const auto read = [&](std::string_view name, std::size_t count) {
            if (!target[name] || count == 0)
                return std::vector<Float3>();
            return Accessor(document, target[name]).RequireCount(count, "vertex").Read<Float3>();
        };
        vertices.morphs.push_back({i < names.size() ? names[i] : "", read("POSITION", vertices.positions.size()),
                                   read("NORMAL", vertices.normals.size()), read("TANGENT", vertices.tangents.size())});

        const float weight = i < weights.GetSize() ? weights.At(i).AsFloat() : 0.0f;
        for (std::size_t set = 0; set < vertices.colors.size(); ++set)
            BakeMorph(vertices.colors[set], document, target[Format("COLOR_{}", set)], weight, 1);
        for (std::size_t set = 0; set < vertices.texCoords.size(); ++set)
            BakeMorph(vertices.texCoords[set], document, target[Format("TEXCOORD_{}", set)], weight);
    }
}

void SetInfluences(Vertices& vertices, std::span<const Influences> sets, const Json& primitive)
{
    vertices.joints.resize(vertices.positions.size());
    vertices.weights.resize(vertices.positions.size());
    bool hasLeftOut = false;
    std::vector<std::pair<float, float>> pulls; // a weight and its joint
    for (std::size_t vertex = 0; vertex < vertices.positions.size(); ++vertex)
    {
        pulls.clear();
        for (std::size_t i = 0; i < 4 * sets.size(); ++i)
        {
            if (const float weight = sets[i / 4].weights[vertex][i % 4]; weight > 0.0f)
                pulls.emplace_back(weight, sets[i / 4].joints[vertex][i % 4]);
        }
        std::ranges::sort(pulls, std::greater());
        hasLeftOut = hasLeftOut || pulls.size() > 4;
        for (std::size_t i = 0; i < std::min<std::size_t>(pulls.size(), 4); ++i)
        {
            const auto [weight, joint] = pulls[i];
            if (joint < 0.0f || joint > UINT16_MAX)
                primitive.Fail(Format("vertex {} names joint {}, which no skin can have", vertex, joint));
            vertices.joints[vertex][i] = static_cast<std::uint16_t>(joint);
            vertices.weights[vertex][i] = weight;
        }
    }
    if (hasLeftOut)
        primitive.Warn(ImportAction::Dropped, "a vertex follows only its four heaviest joints");
}
} // namespace wm::gltf
