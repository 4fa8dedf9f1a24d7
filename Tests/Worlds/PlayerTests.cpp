#include "WorldSupport.h"

namespace wm::test
{
namespace
{
class Player : public testing::Test
{
protected:
    Player()
    {
        const auto hold = [](const char* name, float x) {
            return Make<AnimationClip>(name,
                                       std::vector{AnimationChannel::Translate("Hips", {{0, {x, 0, 0}}}),
                                                   AnimationChannel::Translate("Arm", {{0, {x, 1, 0}}})},
                                       1.0f);
        };
        player->AddClip(hold("Ten", 10));
        player->AddClip(hold("Twenty", 20));
        player->AddClip(
            Make<AnimationClip>("Walk", std::vector{AnimationChannel::Translate("Hips", {{0, {}}, {2, {0, 1, 4}}})}));
        figure->AttachController(player);
        figure->Update(0);
    }

    APoint Advance(double seconds)
    {
        figure->Update(now += seconds);
        return hips->GetTranslate();
    }

    NodePtr figure = Make<Node>();
    NodePtr hips = Hang(*figure, Make<Node>(), {2, 0, 0}, "Hips");
    NodePtr arm = Hang(*hips, Make<Node>(), {}, "Arm");
    AnimationPlayerPtr player = Make<AnimationPlayer>();
    double now = 0;
};

TEST_F(Player, LoopsAtASpeedOrPlaysOnce)
{
    player->Play("Walk", {.speed = 2});
    EXPECT_TRUE(IsAt(Advance(0.25), {0, 0.25f, 1}));
    EXPECT_TRUE(IsAt(Advance(1.25), {0, 0.5f, 2}));
    EXPECT_TRUE(IsAt(arm->GetWorldTransform().GetTranslate(), {0, 0.5f, 2}));
    player->Stop();
    EXPECT_TRUE(IsAt(Advance(1), {2, 0, 0}));

    player->Play("Walk", {.repeat = RepeatType::Clamp, .speed = -1});
    EXPECT_TRUE(IsAt(Advance(0.5), {0, 0.75f, 3}));
    EXPECT_TRUE(IsAt(Advance(5), {}));
    EXPECT_TRUE(player->GetPlaybacks()[0].IsFinished());
    EXPECT_TRUE(ThrowsError([&] { player->Play("Fly"); }, {"'Fly'", "'Walk'"}));
}

TEST_F(Player, CrossFadesEvenWhenAskedInEveryFrame)
{
    player->Play("Ten");
    for (const float expected : {12.5f, 15.0f, 17.5f, 20.0f, 20.0f})
    {
        player->Play("Twenty", {.fade = 1});
        EXPECT_NEAR(Advance(0.25).x, expected, 1e-4f);
    }
    EXPECT_EQ(player->GetPlaybacks().size(), 1U);
}

TEST_F(Player, AFadeThatIsInterruptedDoesNotJump)
{
    player->Play("Ten");
    player->Play("Twenty", {.fade = 1});
    Advance(0.5);
    player->Play("Ten", {.fade = 1});
    EXPECT_NEAR(Advance(0).x, 15, 1e-4f);
    EXPECT_NEAR(Advance(0.5).x, 12.5f, 1e-4f);
}

TEST_F(Player, AThirdClipShowsNoRestPose)
{
    player->Play("Ten");
    player->Play("Twenty", {.fade = 0.5f});
    Advance(0.25);
    player->Play(Make<AnimationClip>("", std::vector{AnimationChannel::Translate("Hips", {{0, {15, 0, 0}}})}),
                 {.fade = 1});
    for (int frame = 0; frame < 5; ++frame)
        EXPECT_NEAR(Advance(0.25).x, 15, 1e-4f);
}

TEST_F(Player, AClipThatPlaysOnceHoldsItsEndUntilItIsRestarted)
{
    for (const float expected : {3.0f, 4.0f, 4.0f})
    {
        player->Play("Walk", {.repeat = RepeatType::Clamp});
        EXPECT_NEAR(Advance(1.5).z, expected, 1e-4f);
    }
    player->Play("Walk", {.repeat = RepeatType::Clamp, .fade = 1, .restart = true});
    EXPECT_NEAR(Advance(0.5).z, 2.5f, 1e-4f);

    const auto pose = Make<AnimationClip>("", std::vector{AnimationChannel::Translate("Hips", {{0, {7, 0, 0}}})});
    for (int frame = 0; frame < 5; ++frame)
    {
        player->Play(pose, {.repeat = RepeatType::Clamp, .fade = 1});
        Advance(0.25);
    }
    EXPECT_TRUE(IsAt(hips->GetTranslate(), {7, 0, 0}));
    EXPECT_EQ(player->GetPlaybacks().size(), 1U);
}

TEST_F(Player, ALoopThatIsClampedFinishesItsLap)
{
    player->Play("Walk");
    Advance(4.5);
    player->Play("Walk", {.repeat = RepeatType::Clamp});
    EXPECT_NEAR(Advance(0.5).z, 2, 1e-4f);
}

TEST_F(Player, ItsClockStandsWhileItIsInactiveOrOutOfTheScene)
{
    player->GetClip("Walk")->AddEvent({0.25f, "Step"});
    player->rootMotion = {"Hips"};
    player->Play("Walk");
    Advance(0.5);
    EXPECT_EQ(player->GetEvents().size(), 1U);
    player->active = false;
    Advance(9);
    EXPECT_TRUE(player->GetEvents().empty());
    EXPECT_EQ(player->GetTravel(), AVector());

    player->active = true;
    const auto world = Make<Node>();
    world->AttachChild(figure);
    Advance(0);
    world->DetachAllChildren();
    world->Update(now += 60);
    world->AttachChild(figure);
    Advance(1);
    Advance(0.5);
    EXPECT_NEAR(figure->GetTranslate().z, 2, 1e-4f);
}

TEST_F(Player, WeightsAreSharesAboveOneAndLeaveTheRestBelow)
{
    player->Blend("Ten", 0.25f);
    EXPECT_NEAR(Advance(0).x, 4, 1e-4f);
    player->Blend("Ten", 3);
    player->Blend("Twenty", 1);
    EXPECT_NEAR(Advance(0).x, 12.5f, 1e-4f);
    player->Blend("Ten", 0);
    player->Blend("Twenty", 0);
    EXPECT_EQ(Advance(0).x, 2);
    EXPECT_TRUE(ThrowsError([&] { player->Blend("Ten", -1); }, {"'Ten'", "weight"}));
}

TEST_F(Player, RotationsBlendWhateverTheirSigns)
{
    for (const float angle : {0.2f, 1.0f - 2 * gPi})
        player->Blend(Make<AnimationClip>("", std::vector{AnimationChannel::Rotate("Arm", {{0, AboutZ(angle)}})}),
                      0.5f);
    Advance(0);
    EXPECT_TRUE(IsAlong(arm->GetRotate() * AVector(1, 0, 0), {std::cos(0.6f), std::sin(0.6f), 0}));
}

TEST_F(Player, ALayerCoversOnlyItsJoints)
{
    player->Play("Ten");
    player->SetLayer(1, {.weight = 0.5f, .joints = {"Arm"}});
    player->Play("Twenty", {.layer = 1});
    EXPECT_EQ(Advance(0).x, 10);
    EXPECT_EQ(arm->GetTranslate().x, 15);
}

TEST_F(Player, EachEventIsPassedOnceALap)
{
    player->GetClip("Walk")->AddEvent({1.5f, "Right"});
    player->GetClip("Walk")->AddEvent({0, "Left"});
    player->Play("Walk");
    std::string passed;
    for (const double step : {0.5, 1.0, 0.0, 0.75, 1.0, 1.0})
    {
        Advance(step);
        for (const auto& [clip, event] : player->GetEvents())
            passed += event.name;
        passed += ',';
    }
    EXPECT_EQ(passed, "Left,,,RightLeft,,RightLeft,");
}

TEST_F(Player, AnEventAtTheEndOfALapIsPassedOnceWhicheverWayItPlays)
{
    player->GetClip("Walk")->AddEvent({2, "End"});
    for (const auto& [options, expected] : {std::pair<PlayOptions, std::size_t>{{}, 20},
                                            {{.speed = -1}, 21},
                                            {{.repeat = RepeatType::Cycle, .speed = -1}, 10}})
    {
        player->Stop();
        figure->Update(0);
        player->Play("Walk", options);
        std::size_t passed = 0;
        for (int frame = 1; frame < 41 * 30; ++frame)
        {
            figure->Update(frame / 30.0);
            passed += player->GetEvents().size();
        }
        EXPECT_EQ(passed, expected);
    }
}

TEST_F(Player, RootMotionMovesTheFigureAcrossLaps)
{
    hips->SetTranslate({});
    figure->SetRotate(HQuaternion::FromAxisAngle({0, 1, 0}, gPi / 2));
    player->rootMotion = {"Hips"};
    player->Play("Walk");
    Advance(1.5);
    EXPECT_TRUE(IsAt(Advance(1.5), {0, 0.5f, 0}));
    EXPECT_TRUE(IsAlong(player->GetTravel(), {0, 0, 3}));
    EXPECT_TRUE(IsAt(hips->GetWorldTransform().GetTranslate(), {6, 0.5f, 0}));
}

TEST_F(Player, ClonesShareClipsAndPlayApartOnAllThreads)
{
    player->Play("Walk");
    Advance(0);
    const auto crowd = Make<Node>();
    for (int i = 0; i < 200; ++i)
        Hang(*crowd, Clone(figure))->GetController<AnimationPlayer>()->Play("Walk").time = 0.005 * i;
    crowd->Update(10);
    crowd->Update(10.5);
    for (float time = 0.5f; const SpatialPtr& clone : crowd->GetChildren())
    {
        EXPECT_EQ(clone->GetController<AnimationPlayer>()->GetClip("Walk"), player->GetClip("Walk"));
        EXPECT_NEAR(clone->GetObjectByName<Node>("Arm")->GetWorldTransform().GetTranslate().z, 2 * time, 1e-4f);
        time += 0.005f;
    }
    EXPECT_TRUE(IsAt(hips->GetTranslate(), {}));
}

TEST_F(Player, CharactersArePosedAlikeWhateverMovesAroundThemOnAllThreads)
{
    const VertexFormat format{{VertexSemantic::Position, AttributeType::Float32x3},
                              {VertexSemantic::Joints0, AttributeType::UInt8x4},
                              {VertexSemantic::Weights0, AttributeType::Unorm8x4}};
    const VisualPtr dot = Hang(*figure, Make<Polypoint>(Make<VertexBuffer>(format, 1U)), {}, "Dot");
    dot->AttachController(Make<SkinController>(Make<Skin>(std::vector<HMatrix>(1)), std::vector<SpatialPtr>{arm}));
    player->Play("Ten");
    const auto world = Make<Node>();
    const NodePtr raft = Hang(*world, Make<Node>());
    std::vector<NodePtr> crowd(100);
    for (std::size_t i = 0; i < crowd.size(); ++i)
        crowd[i] = Hang(i % 2 == 0 ? *world : *raft, Clone(figure));
    world->Update(0);
    Hang(*world, Make<Node>(), {0, 0, 5})->AttachChild(crowd[98]->GetObjectByName<Node>("Arm"));

    for (int frame = 1; frame < 4; ++frame)
    {
        raft->SetTranslate({0, 0, static_cast<float>(frame)});
        for (const NodePtr& each : crowd)
        {
            each->SetTranslate({0, static_cast<float>(frame), 0});
            each->GetController<AnimationPlayer>()->Play(frame % 2 == 0 ? "Ten" : "Twenty");
        }
        world->Update(frame);
        const float x = frame % 2 == 0 ? 10 : 20;
        for (std::size_t i = 0; i < crowd.size(); ++i)
        {
            const APoint expected(2 * x, static_cast<float>(frame + 1), i % 2 == 0 ? 0 : static_cast<float>(frame));
            ASSERT_TRUE(IsAt(crowd[i]->GetWorldBound().GetCenter(), i == 98 ? APoint(x, 1, 5) : expected)) << i;
        }
        EXPECT_NEAR(raft->GetWorldBound().GetCenter().x, 2 * x, 1e-4f);
    }
}

TEST_F(Player, AJointMayDieOrBeMissing)
{
    const LogCatcher log;
    player->Play("Ten");
    Advance(0);
    hips->DetachAllChildren();
    arm.reset();
    player->Blend(Make<AnimationClip>("Wag", std::vector{AnimationChannel::Translate("Tail", {{0, {}}})}), 0.001f,
                  {.layer = 1});
    EXPECT_EQ(Advance(1).x, 10);
    EXPECT_EQ(log.Count("'Tail'"), 1);

    player->rootMotion = {"hips"};
    player->SetLayer(1, {.joints = {"Spin"}});
    Advance(1);
    Advance(1);
    EXPECT_EQ(log.Count("'hips'"), 1);
    EXPECT_EQ(log.Count("'Spin'"), 1);
}
} // namespace
} // namespace wm::test
