#include "Import/WildMagic/BindPose.h"

#include <algorithm>

namespace wm::wm5
{
namespace
{
/// Of the mesh's radius: how far a vertex may be from where the file has it.
constexpr float gFitTolerance = 1e-4f;

/// One bone's share in one vertex.
struct Influence
{
    std::uint32_t vertex = 0;
    std::uint32_t slot = 0; ///< Among the vertex's four.
    APoint offset;
};

struct Bone
{
    const Record* record = nullptr;
    std::vector<Influence> influences{};
    std::size_t placed = 0; ///< Of its vertices.
    bool isFitted = false;
};

struct PointPair
{
    APoint from, to;
};

/// Turns `from` towards `to` about `axis`, to which both are perpendicular.
HMatrix TurnTowards(const AVector& from, const AVector& to, const AVector& axis)
{
    const float angle = std::atan2(Dot(Cross(from, to), axis), Dot(from, to));
    return HMatrix::Rotation(HQuaternion::FromAxisAngle(axis, angle));
}

/// The turn, uniform scale and shift that take three far-apart points to their partners. With fewer, or all in a line,
/// it changes as little as it can.
HMatrix Align(std::span<const PointPair> pairs)
{
    if (pairs.empty())
        return {};
    const PointPair& first = pairs.front();
    const PointPair second = std::ranges::max(pairs, {}, [&](const PointPair& p) { return Length(p.to - first.to); });
    const AVector from = second.from - first.from;
    const AVector to = second.to - first.to;
    HMatrix linear;
    if (const float scale = Length(to) / Length(from); std::isnormal(scale))
    {
        const AVector axis = Normalize(to);
        linear = HMatrix::Rotation(HQuaternion::LookAlong(to) * Conjugate(HQuaternion::LookAlong(from)));
        const auto flatten = [&](const AVector& way) { return way - axis * Dot(way, axis); };
        const PointPair third =
            std::ranges::max(pairs, {}, [&](const PointPair& p) { return Length(flatten(p.to - first.to)); });
        // In a line, what is perpendicular to both directions stays as it is.
        const bool isWide = Length(flatten(third.to - first.to)) > 1e-3f * Length(to);
        const AVector across = Cross(from, to);
        const AVector kept = Length(across) > 1e-4f * Length(from) * Length(to)
                                 ? across
                                 : HQuaternion::LookAlong(to) * AVector(1.0f, 0.0f, 0.0f);
        linear = TurnTowards(flatten(linear * (isWide ? third.from - first.from : kept)),
                             flatten(isWide ? third.to - first.to : kept), axis) *
                 linear * HMatrix::Scale({scale, scale, scale});
    }
    return HMatrix::Translation(first.to - linear * first.from) * linear;
}

class BindFitter
{
public:
    BindFitter(const Record& skin, ImportContext& context) : mSkin(&skin), mContext(&context)
    {
        const std::size_t count = skin.GetNumber("count of vertices");
        context.SpendBytes(skin.GetBytes("weights").size());
        mPose.vertices.positions.resize(count);
        mPose.vertices.joints.resize(count);
        mPose.vertices.weights.resize(count);
        mIsPlaced.resize(count);
        const std::vector<float> weights = skin.GetFloats("weights");
        const std::size_t bones = skin.GetNumber("count of bones");
        for (std::uint32_t vertex = 0; vertex < count; ++vertex)
            AddVertex(vertex, std::span(weights).subspan(vertex * bones, bones));
    }

    /// Each bone in turn is fitted to the vertices that it shares with those before it, and places its others.
    BindPose Fit()
    {
        if (mBones.empty())
            mSkin->Fail("weights", "no bone moves any vertex");
        mPose.inverseBinds.resize(mBones.size());
        for (std::size_t done = 0; done < mBones.size(); ++done)
        {
            const auto next = std::ranges::max_element(mBones, {}, [](const Bone& bone) {
                return std::tuple(!bone.isFitted, bone.placed, bone.influences.size());
            });
            FitBone(static_cast<std::size_t>(next - mBones.begin()));
        }
        AddJointsForMisfits();
        return std::move(mPose);
    }

private:
    void AddVertex(std::uint32_t vertex, std::span<const float> weights)
    {
        std::vector<std::size_t> heaviest;
        float sum = 0.0f;
        for (std::size_t bone = 0; bone < weights.size(); ++bone)
        {
            sum += weights[bone];
            if (weights[bone] > 0.0f)
                heaviest.push_back(bone);
            else if (weights[bone] < 0.0f)
                Warn(*mContext, ImportAction::Dropped, *mSkin, "a negative weight is dropped");
        }
        if (!(std::abs(sum - 1.0f) < 0.01f))
            Warn(*mContext, ImportAction::Repaired, *mSkin,
                 "a vertex's weights do not add up to 1, and count as shares");
        if (heaviest.size() > 4)
            Warn(*mContext, ImportAction::Dropped, *mSkin, "a vertex keeps only its four heaviest bones");
        std::ranges::sort(heaviest, {}, [&](std::size_t bone) { return std::pair(-weights[bone], bone); });
        for (std::uint32_t slot = 0; slot < std::min<std::size_t>(heaviest.size(), 4); ++slot)
        {
            const std::size_t bone = heaviest[slot];
            const auto [joint, isNew] = mJointOfBone.try_emplace(bone);
            if (isNew)
            {
                joint->second = AddJoint(mSkin->RequireLink("bones", bone));
                mBones.push_back({mPose.bones.back()});
            }
            mBones[joint->second].influences.push_back(
                {vertex, slot, APoint(mSkin->GetFloat3("offsets", vertex * weights.size() + bone))});
            mPose.vertices.joints[vertex][slot] = joint->second;
            mPose.vertices.weights[vertex][slot] = weights[bone];
        }
    }

    std::uint16_t AddJoint(const Record& bone)
    {
        if (mPose.bones.size() > UINT16_MAX)
            mSkin->Fail("offsets", "it needs more joints than a skin can have");
        mPose.bones.push_back(&bone);
        return static_cast<std::uint16_t>(mPose.bones.size() - 1);
    }

    void FitBone(std::size_t joint)
    {
        Bone& bone = mBones[joint];
        Vertices& vertices = mPose.vertices;
        // The saved pose is the best guess at whatever the shared vertices leave open.
        HMatrix bind = bone.record->GetTransform("world transform").GetMatrix();
        bind = Inverse(bind) ? bind : HMatrix();
        std::vector<PointPair> shared;
        for (const Influence& influence : bone.influences)
        {
            if (mIsPlaced[influence.vertex])
                shared.push_back({bind * influence.offset, APoint(vertices.positions[influence.vertex])});
        }
        bind = Align(shared) * bind;
        const std::optional<HMatrix> inverse = Inverse(bind);
        mPose.inverseBinds[joint] = inverse.value_or(HMatrix());
        bone.isFitted = true;

        for (const Influence& influence : bone.influences)
        {
            if (mIsPlaced[influence.vertex])
                continue;
            mIsPlaced[influence.vertex] = true;
            vertices.positions[influence.vertex] = (inverse ? bind * influence.offset : influence.offset).ToFloat3();
            for (std::size_t slot = 0; slot < 4 && vertices.weights[influence.vertex][slot] > 0.0f; ++slot)
                ++mBones[vertices.joints[influence.vertex][slot]].placed;
        }
    }

    /// A vertex that its joint's matrix misses gets a joint of its own, on the same bone, that does not.
    void AddJointsForMisfits()
    {
        Vertices& vertices = mPose.vertices;
        const float tolerance = gFitTolerance * Bound::FromPoints(vertices.positions).GetRadius();
        for (std::size_t joint = 0; joint < mBones.size(); ++joint)
        {
            const HMatrix inverseBind = mPose.inverseBinds[joint];
            const HMatrix bind = Inverse(inverseBind).value_or(HMatrix());
            for (const auto& [vertex, slot, offset] : mBones[joint].influences)
            {
                const AVector miss = offset - inverseBind * APoint(vertices.positions[vertex]);
                if (Length(bind * miss) <= tolerance)
                    continue;
                vertices.joints[vertex][slot] = AddJoint(*mBones[joint].record);
                mPose.inverseBinds.push_back(HMatrix::Translation(miss) * inverseBind);
            }
        }
    }

    const Record* mSkin;
    ImportContext* mContext;
    BindPose mPose;
    std::vector<Bone> mBones; ///< Those that move anything, which are the first joints.
    std::map<std::size_t, std::uint16_t> mJointOfBone;
    std::vector<bool> mIsPlaced;
};
} // namespace

BindPose FitBindPose(const Record& skin, ImportContext& context)
{
    return BindFitter(skin, context).Fit();
}
} // namespace wm::wm5
