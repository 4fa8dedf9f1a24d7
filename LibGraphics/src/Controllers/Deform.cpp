#include "Controllers/Deform.h"

#include "Controllers/Influences.h"
#include "Controllers/IsExactly.h"
#include "SceneGraph/AffineQuad.h"
#include "SceneGraph/EncloseSpheres.h"
#include "SceneGraph/MeshData.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/Controllers/MorphController.h>
#include <Wildmere/Graphics/Controllers/SkinController.h>

#include <algorithm>

namespace wm
{
namespace
{
/// Sizes of the mesh from the world's origin, beyond which world matrices round away a four-thousandth of that size.
constexpr float gFarFromOrigin = 2000.0f;

/// As Spatial::FindController, without a dynamic cast or a count of owners.
template <class Final>
Final* FindOwn(const Visual& visual) noexcept
{
    for (const ControllerPtr& controller : visual.GetControllers())
    {
        if (IsExactly<Final>(*controller))
            return static_cast<Final*>(controller.get());
    }
    return nullptr;
}

/// Null if they are in different trees.
const Spatial* FindCommonAncestor(const Spatial& a, const Spatial& b) noexcept
{
    // Each walks to its root and then from the other's start, so they meet after equal numbers of steps.
    const Spatial* x = &a;
    const Spatial* y = &b;
    while (x != y)
    {
        x = x != nullptr ? x->GetParent() : &b;
        y = y != nullptr ? y->GetParent() : &a;
    }
    return x;
}

AffineRows InvertOrFlatten(const AffineRows& rows) noexcept
{
    return rows.Invert().value_or(AffineRows{});
}

/// From a joint's space to the visual's, by way of local transforms alone.
[[gnu::noinline]] AffineRows RelatePrecisely(const Visual& visual, const Spatial& joint) noexcept
{
    const Spatial* top = FindCommonAncestor(visual, joint);
    return InvertOrFlatten(SceneStorage::ComputeRelative(visual, top)) * SceneStorage::ComputeRelative(joint, top);
}

Bound ToBound(const Float4& sphere) noexcept
{
    return {{sphere.x, sphere.y, sphere.z}, sphere.w};
}
} // namespace

bool Deformer::Deforms(const Controller& controller) noexcept
{
    return IsExactly<SkinController>(controller) || IsExactly<MorphController>(controller);
}

bool Deformer::Applies(const Visual& visual) noexcept
{
    return std::ranges::any_of(visual.GetControllers(), [](const ControllerPtr& each) { return Deforms(*each); });
}

bool Deformer::StaysWithin(const Visual& visual, const Spatial& top) noexcept
{
    const SkinController* skin = FindOwn<SkinController>(visual);
    const Spatial* last = &top; // which is most often the next one's parent
    for (std::size_t i = 0; skin != nullptr && i < skin->mAddresses.size(); ++i)
    {
        if (skin->mJoints[i].expired())
            continue;
        const Spatial* joint = skin->mAddresses[i];
        if (joint->GetParent() != std::exchange(last, joint) && !SceneStorage::IsAtOrBelow(joint, top))
            return false;
    }
    return true;
}

bool Deformer::Run(const Visual& visual, Pose& pose)
{
    auto* skin = FindOwn<SkinController>(visual);
    const MorphController* morphs = FindOwn<MorphController>(visual);
    skin = skin != nullptr && skin->mSkin && !skin->mJoints.empty() ? skin : nullptr;
    morphs = morphs != nullptr && morphs->GetTargets() && morphs->GetTargets()->GetTexture() ? morphs : nullptr;
    if (!visual.GetGeometry() || (skin == nullptr && morphs == nullptr))
        return false;

    ++pose.serial;
    pose.jointCount = skin != nullptr ? static_cast<std::uint32_t>(skin->mJoints.size()) : 0;
    pose.rows.resize(1 + std::size_t{3} * pose.jointCount);
    pose.rows.front() = {static_cast<float>(pose.jointCount), 0.0f, 0.0f, 0.0f};
    if (morphs == nullptr)
        pose.targets.reset();
    const Float4 morphReach = morphs != nullptr ? AddMorphs(visual, *morphs, pose) : Float4();
    if (skin != nullptr)
    {
        PlaceJoints(visual, *skin, pose);
        pose.bound = EncloseJoints(visual, *skin, pose, morphReach);
    }
    else if (const Bound& rigid = visual.GetGeometry()->GetBound(); rigid.IsEmpty())
        pose.bound = rigid;
    else
        pose.bound = ToBound(std::bit_cast<Float4>(rigid) + morphReach);
    return true;
}

Float4 Deformer::AddMorphs(const Visual& visual, const MorphController& morphs, Pose& pose)
{
    const MorphTargets& targets = *morphs.GetTargets();
    const std::span streams = visual.GetGeometry()->GetVertexBuffers();
    if (const std::uint32_t count = streams.empty() ? 0 : streams.front()->GetCount(); count != targets.mVertexCount)
        throw Error("{} has {} vertices, and its morph targets have {}", Describe(visual), count, targets.mVertexCount);
    if (pose.targets != morphs.GetTargets())
        pose.targets = morphs.GetTargets();

    Float4 reach;
    for (std::size_t target = 0; target < morphs.GetWeights().size(); ++target)
    {
        const float weight = morphs.GetWeights()[target];
        if (weight == 0.0f || !std::isfinite(weight))
            continue;
        pose.rows.push_back({static_cast<float>(target), weight, 0.0f, 0.0f});
        const auto [x, y, z, radius] = std::bit_cast<Float4>(targets.mReaches[target]);
        reach += Float4{x * weight, y * weight, z * weight, radius * std::abs(weight)};
    }
    pose.rows.front() = {static_cast<float>(pose.jointCount), static_cast<float>(pose.GetMorphs().size()),
                         static_cast<float>(targets.mVertexCount), static_cast<float>(targets.mTexelsPerVertex)};
    return reach;
}

[[gnu::flatten]] void Deformer::PlaceJoints(const Visual& visual, const SkinController& skin, Pose& pose) noexcept
{
    using namespace detail;
    Prefetch(pose.rows.data(), std::span(pose.rows).size_bytes());
    const AffineRows world = SceneStorage::GetWorld(visual);
    const AffineRows fromWorld = InvertOrFlatten(world);
    const bool isFar =
        Length(fromWorld.GetOrigin() - APoint()) > gFarFromOrigin * visual.GetGeometry()->GetBound().GetRadius();
    for (std::size_t i = 0; i < pose.jointCount; ++i)
    {
        AffineRows rows = AffineRows::GetIdentity();
        if (!skin.mJoints[i].expired())
        {
            const Spatial& joint = *skin.mAddresses[i];
            const auto& [x, y, z, w] = skin.mSkin->mRows[i].columns;
            rows = (isFar ? RelatePrecisely(visual, joint) : fromWorld * SceneStorage::GetWorld(joint)) *
                   AffineRows{Load(&x), Load(&y), Load(&z)};
        }
        Store(&pose.rows[1 + 3 * i], rows.x);
        Store(&pose.rows[2 + 3 * i], rows.y);
        Store(&pose.rows[3 + 3 * i], rows.z);
    }
}

// A vertex is a weighted mean of points that lie in its joints' spheres, so whatever holds those holds it.
[[gnu::flatten]] Bound Deformer::EncloseJoints(const Visual& visual, SkinController& skin, const Pose& pose,
                                               const Float4& morphReach)
{
    const GeometryPtr& geometry = visual.GetGeometry();
    if (!skin.mBounds || skin.mBounds->geometry.owner_before(geometry) ||
        geometry.owner_before(skin.mBounds->geometry) || skin.mBounds->stamp != GeometryStamp(*geometry))
        skin.mBounds = JointBounds::Of(visual);
    const JointBounds& bounds = *skin.mBounds;
    if (bounds.jointCount > pose.jointCount)
        throw Error("vertex {} of {} names joint {}, but the skin has {}", bounds.vertexOfLast, Describe(visual),
                    bounds.jointCount - 1, pose.jointCount);

    using detail::Splat;
    thread_local std::vector<SphereQuad> placed;
    placed.clear();
    for (std::size_t first = 0; first < bounds.spheres.size(); first += 4)
    {
        const auto getRow = [&](std::size_t row) {
            return VectorQuad::Gather([&](std::size_t lane) {
                return &pose.rows[1 + 3 * std::min<std::size_t>(first + lane, pose.jointCount - 1) + row];
            });
        };
        const VectorQuad own = VectorQuad::Gather([&](std::size_t lane) { return &bounds.spheres[first + lane]; });
        const VectorQuad spheres{own.x + Splat(morphReach.x), own.y + Splat(morphReach.y), own.z + Splat(morphReach.z),
                                 own.w + Splat(morphReach.w)};
        placed.push_back(
            std::bit_cast<SphereQuad>(AffineQuad{getRow(0), getRow(1), getRow(2)}.TransformSpheres(spheres)));
    }
    return ToBound(EncloseSpheres(placed));
}

std::vector<Float3> Deformer::ComputePositions(const Visual& visual)
{
    if (!visual.GetGeometry())
        return {};
    std::vector<Float3> positions = ReadPositions(*visual.GetGeometry(), Describe(visual));
    const Pose* pose = SceneStorage::FindPose(visual);
    if (pose == nullptr)
        return positions;
    for (const Float4& morph : pose->GetMorphs())
    {
        for (std::uint32_t vertex = 0;
             vertex < std::min<std::size_t>(positions.size(), pose->targets->GetVertexCount()); ++vertex)
            positions[vertex] += pose->targets->GetOffset(static_cast<std::size_t>(morph.x), vertex) * morph.y;
    }
    if (pose->jointCount == 0)
        return positions;
    const InfluenceReader reader(visual);
    for (std::uint32_t vertex = 0; vertex < positions.size(); ++vertex)
    {
        const auto [joints, shares] = reader.Get(vertex);
        Float3 sum;
        for (std::size_t i = 0; i < joints.size(); ++i)
        {
            if (shares[i] > 0.0f && joints[i] < pose->jointCount)
                sum += (pose->GetJoint(joints[i]) * APoint(positions[vertex])).ToFloat3() * shares[i];
        }
        positions[vertex] = sum;
    }
    return positions;
}
} // namespace wm
