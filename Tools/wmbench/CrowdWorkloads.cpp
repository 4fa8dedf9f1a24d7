#include "Workloads.h"

#include "Content.h"
#include "Crowd.h"
#include <Wildmere/Graphics.h>

namespace bench
{
using namespace wm;
using namespace crowd;

namespace
{
AnimationClipPtr MakeCrowdClip(std::size_t clip)
{
    std::vector<AnimationChannel> channels;
    for (std::size_t joint = 0; joint < gJoints; ++joint)
    {
        std::vector<Keyframe<APoint>> places;
        std::vector<Keyframe<HQuaternion>> turns;
        for (std::size_t key = 0; key < gKeys; ++key)
        {
            places.push_back({GetKeyTime(key), GetTranslation(clip, joint, key)});
            turns.push_back({GetKeyTime(key), GetRotation(clip, joint, key)});
        }
        channels.push_back(AnimationChannel::Translate(Format("Joint {}", joint), places));
        channels.push_back(AnimationChannel::Rotate(Format("Joint {}", joint), turns));
    }
    return Make<AnimationClip>(Format("Clip {}", clip), std::move(channels));
}

/// A triangle at each joint, which that and the first of its limb move.
GeometryPtr MakeCrowdMesh()
{
    const VertexFormat format{{VertexSemantic::Position, AttributeType::Float32x3},
                              {VertexSemantic::Joints0, AttributeType::UInt8x4},
                              {VertexSemantic::Weights0, AttributeType::Float32x4}};
    const auto buffer = Make<VertexBuffer>(format, 3 * gJoints);
    VertexBufferAccessor vertices(*buffer);
    const std::array<Float3, 3> corners{{{-0.1f, 0.0f, 0.0f}, {0.1f, 0.0f, 0.0f}, {0.0f, 0.2f, 0.0f}}};
    for (std::size_t i = 0; i < vertices.GetCount(); ++i)
    {
        const std::size_t joint = i / 3;
        vertices.SetPosition(i, GetBindPlace(joint).ToFloat3() + corners[i % 3]);
        vertices.Set(VertexSemantic::Joints0, i,
                     {static_cast<float>(joint), static_cast<float>(joint - joint % gLimbJoints), 0.0f, 0.0f});
        vertices.Set(VertexSemantic::Weights0, i, {0.9f, 0.1f, 0.0f, 0.0f});
    }
    return Make<Geometry>(GeometryOptions{.vertices = {buffer}});
}

NodePtr MakeCharacter()
{
    auto character = Make<Node>();
    std::vector<SpatialPtr> joints;
    std::vector<HMatrix> inverseBinds;
    for (std::size_t i = 0; i < gJoints; ++i)
    {
        const auto joint = Make<Node>();
        joint->SetName(Format("Joint {}", i));
        (i % gLimbJoints == 0 ? *character : static_cast<Node&>(*joints.back())).AttachChild(joint);
        joints.push_back(joint);
        inverseBinds.push_back(HMatrix::Translation(-GetBindPlace(i)));
    }
    const auto body = Make<Visual>(MakeCrowdMesh(), DefaultEffect::CreateInstance());
    body->AttachController(Make<SkinController>(Make<Skin>(std::move(inverseBinds)), joints));
    character->AttachChild(body);
    character->AttachController(Make<AnimationPlayer>(std::vector{MakeCrowdClip(0), MakeCrowdClip(1)}));
    return character;
}
} // namespace

Result RunCrowd(std::size_t scale)
{
    const std::unique_ptr<Renderer> renderer = MakeRenderer(Driver::Discarding);
    const NodePtr original = MakeCharacter();
    const auto scene = Make<Node>();
    Scatter scatter;
    for (std::size_t i = 0; i < scale * gCharacters; ++i)
    {
        const NodePtr character = Clone(original);
        character->SetTranslate(APoint() + scatter.InBox(140, 78, 40));
        const AnimationPlayerPtr player = character->GetController<AnimationPlayer>();
        player->Blend("Clip 0", 1.0f - GetShare(i)).time = GetPhase(i, 0);
        player->Blend("Clip 1", GetShare(i)).time = GetPhase(i, 1);
        scene->AttachChild(character);
    }
    scene->Update(0.0);

    const CameraPtr camera = MakeCamera();
    camera->SetPosition({0.0f, 0.0f, 130.0f});
    renderer->SetCamera(camera);
    Culler culler;
    const auto frame = [&](int number) {
        scene->Update(double{gFrameSeconds} * number);
        renderer->ClearBuffers();
        renderer->Draw(culler.ComputeVisibleSet(*scene, *camera));
        renderer->Finish();
    };
    return Measure(frame, [&] {
        Result result;
        for (const Visual* body : culler.GetVisibleSet().GetVisuals())
        {
            const SpatialPtr tip = body->GetController<SkinController>()->GetJoint(gJoints - 1);
            result.check += tip->GetWorldTransform().GetTranslate().y - body->GetParent()->GetTranslate().y;
        }
        return result;
    });
}
} // namespace bench
