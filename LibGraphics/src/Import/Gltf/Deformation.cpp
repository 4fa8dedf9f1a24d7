#include "Import/Gltf/Deformation.h"

namespace wm::gltf
{
namespace
{
/// A target's elements may lack `spare` components: a tangent's sign, or alpha.
template <class T>
void AddMorph(std::vector<T>& values, Document& document, const Json& target, float weight, std::size_t spare = 0)
{
    if (!target || values.empty())
        return;
    const std::vector<T> offsets =
        Accessor(document, target).RequireCount(values.size(), "vertex").template Read<T>(spare);
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] += offsets[i] * weight;
}

HMatrix BlendJoints(std::size_t vertex, std::span<const Influences> influences, std::span<const HMatrix> joints,
                    const Json& primitive)
{
    HMatrix blend = HMatrix::FromColumns({}, {}, {}, {});
    float total = 0.0f;
    for (const Influences& set : influences)
        for (std::size_t i = 0; i < 4; ++i)
        {
            const float weight = set.weights[vertex][i];
            const float joint = set.joints[vertex][i];
            if (weight <= 0.0f)
                continue;
            if (joint < 0.0f || joint >= static_cast<float>(joints.size()))
                primitive.Fail(Format("vertex {} names joint {}, but the skin has {}", vertex, joint, joints.size()));
            for (std::size_t column = 0; column < 4; ++column)
                blend.columns[column] += joints[static_cast<std::size_t>(joint)].columns[column] * weight;
            total += weight;
        }
    if (total == 0.0f)
        return joints.front();
    for (Float4& column : blend.columns)
        column /= total;
    return blend;
}

/// By the inverse transpose, to within a positive factor.
Float3 TransformSkinNormal(const HMatrix& matrix, const Float3& normal)
{
    const auto axis = [&](std::size_t i) { return Vector3<double>{matrix(0, i), matrix(1, i), matrix(2, i)}; };
    const Vector3<double> x = Cross(axis(1), axis(2));
    const Vector3<double> direction =
        x * normal.x + Cross(axis(2), axis(0)) * normal.y + Cross(axis(0), axis(1)) * normal.z;
    return ToUnitNormal(Dot(x, axis(0)) < 0.0 ? -direction : direction);
}
} // namespace

void ApplyMorphs(Vertices& vertices, Document& document, const Json& targets, std::span<const float> weights)
{
    for (std::size_t i = 0; i < weights.size() && i < targets.GetSize(); ++i)
    {
        if (weights[i] == 0.0f)
            continue;
        const Json target = targets.At(i);
        AddMorph(vertices.positions, document, target["POSITION"], weights[i]);
        AddMorph(vertices.normals, document, target["NORMAL"], weights[i]);
        AddMorph(vertices.tangents, document, target["TANGENT"], weights[i], 1);
        for (std::size_t set = 0; set < vertices.colors.size(); ++set)
            AddMorph(vertices.colors[set], document, target[Format("COLOR_{}", set)], weights[i], 1);
        for (std::size_t set = 0; set < vertices.texCoords.size(); ++set)
            AddMorph(vertices.texCoords[set], document, target[Format("TEXCOORD_{}", set)], weights[i]);
    }
}

void ApplySkin(Vertices& vertices, std::span<const Influences> influences, std::span<const HMatrix> joints,
               const Json& primitive)
{
    for (std::size_t vertex = 0; vertex < vertices.positions.size(); ++vertex)
    {
        const HMatrix blend = BlendJoints(vertex, influences, joints, primitive);
        vertices.positions[vertex] = (blend * APoint(vertices.positions[vertex])).ToFloat3();
        if (!vertices.normals.empty())
            vertices.normals[vertex] = TransformSkinNormal(blend, vertices.normals[vertex]);
        if (!vertices.tangents.empty())
        {
            Float4& tangent = vertices.tangents[vertex];
            const AVector moved = Normalize(blend * AVector(tangent.x, tangent.y, tangent.z));
            tangent = {moved.x, moved.y, moved.z, tangent.w};
        }
    }
}
} // namespace wm::gltf
