// A rigged character with the clips Idle, Walk, Run and Wave, made from capsules.
#pragma once

#include "Props.h"

namespace wm::samples
{
/// Gathers upright capsules into one skinned mesh.
class CapsuleMesh
{
public:
    struct Capsule
    {
        Float3 middle;
        float radius, halfLength;
        Float4 color;
        std::size_t firstJoint, jointCount = 1; ///< A chain, among which each vertex is shared by its height.
    };

    /// `joints` are where they are to be bound.
    explicit CapsuleMesh(std::vector<SpatialPtr> joints) : mJoints(std::move(joints)) { mJoints.front()->Update(); }

    void Add(const Capsule& capsule)
    {
        constexpr std::uint32_t around = 16;
        constexpr std::uint32_t cap = 6;
        constexpr std::uint32_t shaft = 16;
        const auto first = static_cast<std::uint32_t>(mVertices.size());
        for (std::uint32_t ring = 0; ring <= 2 * cap + shaft; ++ring)
        {
            const std::uint32_t along = std::clamp(ring, cap, cap + shaft) - cap;
            const float height = capsule.halfLength * (1.0f - 2.0f * static_cast<float>(along) / shaft);
            for (std::uint32_t i = 0; i < around; ++i)
            {
                const Float3 normal = ToDirection(Middle(i, around), static_cast<float>(ring - along) / (2 * cap));
                mVertices.push_back(
                    Bind(capsule, capsule.middle + Float3{0.0f, height, 0.0f} + normal * capsule.radius, normal));
                const std::uint32_t here = first + ring * around + i;
                const std::uint32_t next = here - i + (i + 1) % around;
                if (ring > 0)
                    mIndices.insert(mIndices.end(), {here - around, next - around, here, here, next - around, next});
            }
        }
    }

    [[nodiscard]] VisualPtr Finish(const MetallicRoughnessMaterial& material) const
    {
        const VertexFormat format{{VertexSemantic::Position, AttributeType::Float32x3},
                                  {VertexSemantic::Normal, AttributeType::Float32x3},
                                  {VertexSemantic::Color0, AttributeType::Float32x4},
                                  {VertexSemantic::Joints0, AttributeType::UInt8x4},
                                  {VertexSemantic::Weights0, AttributeType::Float32x4}};
        VisualPtr mesh = Dress(
            Make<TriMesh>(Make<VertexBuffer>(format, std::as_bytes(std::span(mVertices))), Make<IndexBuffer>(mIndices)),
            material);
        mesh->AttachController(Make<SkinController>(Make<Skin>(*mesh, mJoints), mJoints));
        return mesh;
    }

private:
    struct Vertex
    {
        Float3 position, normal;
        Float4 color;
        std::array<std::uint8_t, 4> joints;
        Float4 weights;
    };

    /// A vertex passes from one joint to the next round that one's height.
    [[nodiscard]] Vertex Bind(const Capsule& capsule, const Float3& position, const Float3& normal) const
    {
        const auto getHeight = [&](std::size_t joint) { return mJoints[joint]->GetWorldTransform().GetTranslate().y; };
        float place = 0.0f;
        for (std::size_t joint = capsule.firstJoint + 1; joint < capsule.firstJoint + capsule.jointCount; ++joint)
        {
            const float half = 0.4f * (getHeight(joint) - getHeight(joint - 1));
            place += Ramp(getHeight(joint) - half, getHeight(joint) + half, position.y);
        }
        const auto joint = static_cast<std::uint8_t>(capsule.firstJoint + static_cast<std::size_t>(place));
        const auto next = static_cast<std::uint8_t>(Fraction(place) > 0.0f ? joint + 1 : joint);
        return {position, normal, capsule.color, {joint, next}, {1.0f - Fraction(place), Fraction(place), 0.0f, 0.0f}};
    }

    std::vector<SpatialPtr> mJoints;
    std::vector<Vertex> mVertices;
    std::vector<std::uint32_t> mIndices;
};

/// Keys over one lap, from a function of the angle round it.
template <class Pose>
auto SampleLap(float seconds, Pose pose)
{
    constexpr int keys = 16;
    std::vector<Keyframe<decltype(pose(0.0f))>> lap;
    for (int key = 0; key <= keys; ++key)
        lap.push_back({seconds * static_cast<float>(key) / keys, pose(gTurn * static_cast<float>(key) / keys)});
    return lap;
}

/// `stride` is how far the legs swing, in radians.
inline AnimationClipPtr MakeGait(std::string_view name, float seconds, float stride)
{
    std::vector<AnimationChannel> channels;
    const auto pitch = [&](const std::string& joint, auto angle) {
        channels.push_back(
            AnimationChannel::Rotate(joint, SampleLap(seconds, [&](float t) { return Pitch(angle(t)); })));
    };
    channels.push_back(AnimationChannel::Translate(
        "Hips", SampleLap(seconds, [&](float t) {
            return APoint(0.0f, 0.9f - 0.1f * stride * stride * (1.0f - std::cos(2.0f * t)), 0.0f);
        })));
    pitch("Chest", [&](float t) { return 0.3f * stride * stride + 0.03f * std::sin(t); });
    for (const auto& [side, sign] : {std::pair("Left", 1.0f), std::pair("Right", -1.0f)})
    {
        const float swing = sign * stride;
        pitch(Format("{}Thigh", side), [&](float t) { return -swing * std::sin(t) - 0.25f * stride; });
        pitch(Format("{}Shin", side),
              [&](float t) { return stride * stride * 1.3f + 0.9f * swing * stride * std::cos(t + 0.6f); });
        pitch(Format("{}Arm", side), [&](float t) { return swing * std::sin(t); });
        pitch(Format("{}Forearm", side), [&](float t) { return -0.2f - 1.5f * stride * stride - 0.05f * std::sin(t); });
    }
    return Make<AnimationClip>(name, std::move(channels));
}

inline AnimationClipPtr MakeWave()
{
    const auto roll = [](float angle) { return HQuaternion::FromAxisAngle({0.0f, 0.0f, 1.0f}, angle); };
    return Make<AnimationClip>("Wave",
                               std::vector{AnimationChannel::Rotate("RightArm", {{0.0f, roll(-2.2f)}}),
                                           AnimationChannel::Rotate("RightForearm", SampleLap(0.7f, [&](float t) {
                                                                        return roll(-0.7f + 0.5f * std::sin(t));
                                                                    }))});
}

/// It is 1.8 high, and faces +Z.
inline NodePtr MakeFigure(const Float4& coat)
{
    auto figure = Make<Node>();
    std::vector<SpatialPtr> joints;
    const auto addJoint = [&](Node& parent, std::string_view name, const APoint& place) -> Node& {
        joints.push_back(Place(parent, Make<Node>(), place));
        joints.back()->SetName(name);
        return static_cast<Node&>(*joints.back());
    };
    Node& hips = addJoint(*figure, "Hips", {0.0f, 0.9f, 0.0f});
    Node& chest = addJoint(hips, "Chest", {0.0f, 0.2f, 0.0f});
    for (const auto& [side, sign] : {std::pair("Left", 1.0f), std::pair("Right", -1.0f)})
    {
        addJoint(addJoint(hips, Format("{}Thigh", side), {0.1f * sign, -0.03f, 0.0f}), Format("{}Shin", side),
                 {0.0f, -0.42f, 0.0f});
        addJoint(addJoint(chest, Format("{}Arm", side), {0.25f * sign, 0.25f, 0.0f}), Format("{}Forearm", side),
                 {0.0f, -0.28f, 0.0f});
    }

    const Float4 skin = SrgbColor(236, 190, 150);
    const Float4 dark = SrgbColor(45, 52, 75);
    CapsuleMesh mesh(joints);
    mesh.Add({{0.0f, 1.14f, 0.0f}, 0.2f, 0.14f, coat, 0, 2});
    mesh.Add({{0.0f, 1.63f, 0.01f}, 0.16f, 0.01f, skin, 1});
    mesh.Add({{0.0f, 1.68f, -0.03f}, 0.16f, 0.0f, SrgbColor(90, 55, 35), 1});
    for (const auto& [leg, sign] : {std::pair(2U, 1.0f), std::pair(6U, -1.0f)})
    {
        mesh.Add({{0.06f * sign, 1.64f, 0.15f}, 0.02f, 0.01f, dark, 1});
        mesh.Add({{0.1f * sign, 0.5f, 0.0f}, 0.085f, 0.38f, dark, leg, 2});
        mesh.Add({{0.1f * sign, 0.09f, 0.05f}, 0.1f, 0.0f, SrgbColor(120, 75, 45), leg + 1});
        mesh.Add({{0.25f * sign, 1.11f, 0.0f}, 0.065f, 0.24f, coat, leg + 2, 2});
        mesh.Add({{0.25f * sign, 0.79f, 0.0f}, 0.07f, 0.0f, skin, leg + 3});
    }
    figure->AttachChild(mesh.Finish({.roughness = 0.6f}));
    figure->AttachController(Make<AnimationPlayer>(std::vector{
        MakeGait("Idle", 3.0f, 0.0f), MakeGait("Walk", 1.1f, 0.5f), MakeGait("Run", 0.65f, 0.85f), MakeWave()}));
    return figure;
}
} // namespace wm::samples
