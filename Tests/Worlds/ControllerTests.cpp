#include "WorldSupport.h"

namespace wm::test
{
namespace
{
AnimationClipPtr MakeClip(std::vector<AnimationChannel> channels)
{
    return Make<AnimationClip>("Clip", std::move(channels));
}

class Controllers : public testing::Test
{
protected:
    static float SampleX(const AnimationChannel& channel, double time)
    {
        return Make<KeyframeController>(MakeClip({channel}), RepeatType::Clamp)->Evaluate(time, {}).GetTranslate().x;
    }

    NodePtr root = Make<Node>();
    NodePtr node = Hang(*root, Make<Node>(), {1, 2, 3});
};

TEST_F(Controllers, TimeIsClampedWrappedOrCycled)
{
    TransformController controller;
    controller.minTime = 1;
    controller.maxTime = 3;
    controller.frequency = 2;
    controller.phase = 0.5;
    const auto sample = [&](RepeatType repeat) {
        controller.repeat = repeat;
        return std::array{controller.GetControlTime(0), controller.GetControlTime(1), controller.GetControlTime(1.5)};
    };
    EXPECT_EQ(sample(RepeatType::Clamp), (std::array{1.0, 2.5, 3.0}));
    EXPECT_EQ(sample(RepeatType::Wrap), (std::array{2.5, 2.5, 1.5}));
    EXPECT_EQ(sample(RepeatType::Cycle), (std::array{1.5, 2.5, 2.5}));
}

TEST_F(Controllers, KeysAreSteppedBlendedOrSplined)
{
    AnimationChannel channel = AnimationChannel::Translate("", {{1, {2, 0, 0}}, {3, {6, 0, 0}}});
    EXPECT_EQ(SampleX(channel, 0), 2);
    EXPECT_EQ(SampleX(channel, 1.5), 3);
    EXPECT_EQ(SampleX(channel, 9), 6);
    channel.interpolation = Interpolation::Step;
    EXPECT_EQ(SampleX(channel, 2.9), 2);
    EXPECT_EQ(SampleX(channel, 3), 6);

    // A spline with the values and slopes of t^3 is t^3.
    channel.interpolation = Interpolation::Cubic;
    channel.values = {3, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 27, 0, 0};
    EXPECT_FLOAT_EQ(SampleX(channel, 1.5), 3.375f);
}

TEST_F(Controllers, ARotationTurnsEvenlyTheShorterWayAndLeavesTheRest)
{
    node->SetScale({2, 3, 4});
    node->AttachController(
        Make<KeyframeController>(MakeClip({AnimationChannel::Rotate("", {{0, {}}, {1, AboutZ(2 - 2 * gPi)}})})));
    root->Update(0.25);
    EXPECT_TRUE(IsAt(node->GetWorldTransform() * APoint(1, 0, 0), {1 + 2 * std::cos(0.5f), 2 + 2 * std::sin(0.5f), 3}));
    EXPECT_EQ(node->GetScale(), (Float3{2, 3, 4}));
}

TEST_F(Controllers, UnsortedAndSingleKeysWorkAndBadOnesAreNamed)
{
    EXPECT_EQ(SampleX(AnimationChannel::Translate("", {{2, {8, 0, 0}}, {0, {}}, {1, {2, 0, 0}}}), 1.5), 5);
    EXPECT_EQ(SampleX(AnimationChannel::Translate("", {{0, {7, 0, 0}}}), 4), 7);
    EXPECT_TRUE(
        ThrowsError([] { MakeClip({AnimationChannel::Translate("Arm", {})}); }, {"'Clip'", "'Arm'", "no keys"}));
    EXPECT_TRUE(
        ThrowsError([] { MakeClip({AnimationChannel::Translate("Arm", {{NAN, {}}})}); }, {"'Arm'", "not finite"}));
    EXPECT_TRUE(
        ThrowsError([] { MakeClip({{"Arm", AnimatedProperty::Rotation, {0}, {1, 2, 3}}}); }, {"3 numbers for 1 keys"}));
}

TEST_F(Controllers, TwoTransformsAreBlended)
{
    node->AttachController(
        Make<BlendTransformController>(Make<TransformController>(Transform({4, 0, 0}, {})),
                                       Make<TransformController>(Transform({0, 8, 0}, AboutZ(2), {5, 5, 5})), 0.25f));
    root->Update(0);
    EXPECT_TRUE(IsAt(node->GetWorldTransform() * APoint(1, 0, 0), {3 + 2 * std::cos(0.5f), 2 + 2 * std::sin(0.5f), 0}));
}

TEST_F(Controllers, ABlendDoesNotFeedOnItself)
{
    const auto blend = Make<BlendTransformController>(
        Make<KeyframeController>(MakeClip({AnimationChannel::Translate("", {{0, {11, 2, 3}}})})), nullptr, 0.9f);
    node->AttachController(blend);
    root->Update(0);
    node->SetUniformScale(2);
    root->Update(0);
    EXPECT_TRUE(IsAt(node->GetTranslate(), {2, 2, 3}));
    EXPECT_EQ(node->GetScale(), (Float3{2, 2, 2}));

    blend->SetName("Loop");
    blend->second = blend;
    EXPECT_TRUE(ThrowsError([&] { root->Update(0); }, {"'Loop'", "among what it mixes"}));
    blend->second.reset();
}

TEST_F(Controllers, OneMayDetachNodesAndItselfDuringUpdate)
{
    int calls = 0;
    const std::weak_ptr<Node> doomed = Hang(*root, Make<Node>());
    doomed.lock()->AttachController(Make<TransformController>());
    node->AttachController(Make<Hook>([&] {
        ++calls;
        root->DetachAllChildren();
        node->DetachController(*node->GetControllers().front());
        Hang(*root, StandardMesh::Sphere(1), {5, 0, 0});
    }));
    root->Update(0);
    EXPECT_TRUE(doomed.expired());
    EXPECT_TRUE(IsAt(root->GetWorldBound().GetCenter(), {5, 0, 0}));
    node->Update(1);
    EXPECT_EQ(calls, 1);
}

TEST_F(Controllers, OneThatUpdatesItsTreeOrMakesACycleIsRefusedByName)
{
    root->SetName("World");
    std::function<void()> misdeed = [&] { root->Update(); };
    node->AttachController(Make<Hook>([&] { misdeed(); }));
    EXPECT_TRUE(ThrowsError([&] { root->Update(0); }, {"'World'", "being updated"}));
    misdeed = [&] { node->AttachChild(root); };
    EXPECT_TRUE(ThrowsError([&] { root->Update(0); }, {"'World'", "below it"}));
    misdeed = [&] { node->SetTranslate({9, 0, 0}); };
    root->Update(0);
    EXPECT_TRUE(IsAt(node->GetWorldTransform().GetTranslate(), {9, 0, 0}));
}

TEST_F(Controllers, PointsAndParticlesFallOnParabolas)
{
    const VisualPtr points = Hang(*root, Make<Polypoint>(MakePositions({{1, 0, 0}})));
    const VisualPtr untouched = Clone(points);
    const ParticlesPtr particles = Hang(*root, Make<Particles>());
    particles->SetParticles(std::vector<Particle>{{{1, 0, 0}}});
    const auto grower = Make<ParticleController>();
    grower->growth = 0.5f;
    const auto mover = Make<PointController>();
    for (MotionController* controller : std::array<MotionController*, 2>{grower.get(), mover.get()})
    {
        controller->velocities = {{3, 0, 0}};
        controller->acceleration = {0, -10, 0};
        controller->systemVelocity = {0, 0, 1};
    }
    points->AttachController(mover);
    particles->AttachController(grower);
    for (const double time : {5.0, 5.5, 7.0})
        root->Update(time);
    EXPECT_TRUE(IsAt(points->GetWorldBound().GetCenter(), {7, -20, 2}));
    EXPECT_TRUE(IsAt(particles->GetWorldBound().GetCenter(), {7, -20, 2}));
    EXPECT_EQ(particles->GetParticles()[0].size, 2);
    EXPECT_EQ(untouched->ComputePositions()[0], (Float3{1, 0, 0}));
}

TEST_F(Controllers, IKReachesItsGoalOrStopsAtItsLimits)
{
    const NodePtr shoulder = Hang(*root, Make<Node>());
    const NodePtr elbow = Hang(*shoulder, Make<Node>(), {1, 0, 0});
    const NodePtr hand = Hang(*elbow, Make<Node>(), {1, 0, 0});
    const auto solver = Make<IKController>();
    solver->AddJoint({shoulder});
    solver->AddJoint({elbow, {{{}, {}, {0, gPi / 2}}}});
    solver->goals = {{hand, node}};
    root->AttachController(solver);
    const auto reach = [&](const APoint& goal) {
        node->SetTranslate(goal);
        root->Update(0);
        return hand->GetWorldTransform().GetTranslate();
    };
    EXPECT_TRUE(IsAt(reach({0.5f, 1, 1.2f}), {0.5f, 1, 1.2f}, 2e-3f));
    EXPECT_TRUE(IsAt(reach({0, -9, 0}), {0, -2, 0}, 0.02f));
    // With its elbow at a right angle it can come no nearer.
    EXPECT_TRUE(IsAt(reach({0, 0, 0.5f}), {0, 0, std::sqrt(2.0f)}, 2e-3f));
    EXPECT_NEAR(Dot(elbow->GetRotate(), AboutZ(gPi / 2)), 1, 1e-5f);
    EXPECT_TRUE(ThrowsError([&] { solver->AddJoint({hand, {{{1, 0}}}}); }, {"limit"}));
}

TEST_F(Controllers, IKBendsALimbThatIsStraight)
{
    for (const APoint& goal : {APoint(0, -1.6f, 0.3f), APoint(0, -1.6f, 0), APoint(0, -1, 1)})
    {
        for (const bool isHinged : {true, false})
        {
            const NodePtr hip = Hang(*root, Make<Node>());
            const NodePtr knee = Hang(*hip, Make<Node>(), {0, -1, 0});
            const NodePtr foot = Hang(*knee, Make<Node>(), {0, -1, 0});
            const auto solver = Make<IKController>();
            solver->AddJoint({hip});
            solver->AddJoint(isHinged ? IKJoint{knee, {{{0, 2.5f}}}} : IKJoint{knee});
            solver->goals = {{foot, node}};
            hip->AttachController(solver);
            node->SetTranslate(goal);
            root->Update(0);
            EXPECT_TRUE(IsAt(foot->GetWorldTransform().GetTranslate(), goal, 2e-3f)) << isHinged;
        }
    }
}

TEST_F(Controllers, IKSlidesAJointWithinItsLimits)
{
    const NodePtr slider = Hang(*root, Make<Node>());
    const auto solver = Make<IKController>();
    solver->AddJoint({slider, {}, {{{-5, 5}, {0, 0.5f}, {}}}});
    solver->goals = {{slider, node}};
    root->AttachController(solver);
    root->Update(0);
    EXPECT_TRUE(IsAt(slider->GetTranslate(), {1, 0.5f, 0}));
}
} // namespace
} // namespace wm::test
