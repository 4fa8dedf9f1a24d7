#include "Controllers/Influences.h"

#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>

namespace wm
{
namespace
{
/// More than any skeleton has, and few enough to list.
constexpr float gMostJoints = 65536.0f;

std::shared_ptr<const JointBounds> ComputeJointBounds(const Visual& visual)
{
    const Geometry& geometry = *visual.GetGeometry();
    const VertexBufferAccessor positions = ReadAttribute(visual, VertexSemantic::Position);
    const InfluenceReader reader(visual);
    const IndexBufferPtr& indices = geometry.GetIndexBuffer();
    const bool picks = indices && indices->HasData();
    const DrawRange range = indices && !picks ? DrawRange{0, positions.GetCount()} : geometry.GetDrawRange();

    auto bounds = std::make_shared<JointBounds>(JointBounds{visual.GetGeometry(), GeometryStamp(geometry), {}});
    std::vector<std::vector<Float3>> moved;
    std::vector<bool> seen(positions.GetCount());
    for (std::uint32_t place = range.first; place < range.first + range.count; ++place)
    {
        const std::uint32_t vertex = picks ? indices->Get(place) : place;
        if (vertex >= seen.size() || seen[vertex])
            continue;
        seen[vertex] = true;
        const auto [joints, shares] = reader.Get(vertex);
        for (std::size_t i = 0; i < joints.size(); ++i)
        {
            if (shares[i] > 0.0f && joints[i] >= moved.size())
            {
                moved.resize(joints[i] + std::size_t{1});
                bounds->vertexOfLast = vertex;
            }
            if (shares[i] > 0.0f)
                moved[joints[i]].push_back(positions.GetPosition(vertex));
        }
    }
    bounds->jointCount = static_cast<std::uint32_t>(moved.size());
    bounds->spheres.assign((moved.size() + 3) / 4 * 4, SceneStorage::msEmptySphere);
    for (std::size_t joint = 0; joint < moved.size(); ++joint)
    {
        if (const Bound bound = Bound::FromPoints(moved[joint]); !bound.IsEmpty())
            bounds->spheres[joint] = std::bit_cast<Float4>(bound);
    }
    return bounds;
}
} // namespace

InfluenceReader::InfluenceReader(const Visual& visual)
    : mJoints(ReadAttribute(visual, VertexSemantic::Joints0)), mWeights(ReadAttribute(visual, VertexSemantic::Weights0))
{
    for (const VertexSemantic semantic : {VertexSemantic::Joints0, VertexSemantic::Weights0})
    {
        // A fourth that is missing would be read as 1.
        const VertexFormat& format = visual.GetGeometry()->FindVertexBuffer(semantic)->GetFormat();
        if (const int count = GetInfo(format.Find(semantic)->type).components; count != 4)
            throw Error("the {} of {} have {} components, and a skin needs 4", GetName(semantic), Describe(visual),
                        count);
    }
}

InfluenceReader::Influences InfluenceReader::Get(std::uint32_t vertex) const
{
    Influences influences{{}, {1.0f, 0.0f, 0.0f, 0.0f}};
    if (vertex >= std::min(mJoints.GetCount(), mWeights.GetCount()))
        return influences;
    const Float4 joints = mJoints.Get(VertexSemantic::Joints0, vertex);
    Float4 weights = mWeights.Get(VertexSemantic::Weights0, vertex);
    for (std::size_t i = 0; i < 4; ++i)
        weights[i] = weights[i] > 0.0f ? weights[i] : 0.0f;
    const float sum = weights.x + weights.y + weights.z + weights.w;
    for (std::size_t i = 0; i < 4 && sum > 0.0f; ++i)
    {
        influences.joints[i] = joints[i] > 0.0f ? static_cast<std::uint32_t>(std::min(joints[i], gMostJoints)) : 0;
        influences.shares[i] = weights[i] / sum;
    }
    return influences;
}

std::shared_ptr<const JointBounds> JointBounds::Of(const Visual& visual)
{
    GeometryCache& cache = GeometryCache::Get(*visual.GetGeometry());
    const std::scoped_lock lock(cache.mutex);
    if (!cache.jointBounds || cache.jointBounds->stamp != GeometryStamp(*visual.GetGeometry()))
        cache.jointBounds = ComputeJointBounds(visual);
    return cache.jointBounds;
}

VertexBufferAccessor ReadAttribute(const Visual& visual, VertexSemantic semantic)
{
    const VertexBufferPtr stream = visual.GetGeometry()->FindVertexBuffer(semantic);
    if (!stream || !stream->HasData())
        throw Error("{} has no {} in system memory", Describe(visual), GetName(semantic));
    return VertexBufferAccessor(*stream);
}
} // namespace wm
