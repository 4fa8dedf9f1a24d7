#include "SceneChecks.h"

#include <Wildmere/Core/Threading/ParallelFor.h>
#include <Wildmere/Graphics/Controllers/AnimationPlayer.h>
#include <Wildmere/Graphics/SceneGraph/CameraNode.h>
#include <Wildmere/Graphics/SceneGraph/Culler.h>
#include <Wildmere/Graphics/SceneGraph/FindAll.h>
#include <Wildmere/Graphics/SceneGraph/LightNode.h>

#include <thread>

namespace wm::test
{
namespace
{
void ExpectUpToDate(const RandomScene& scene)
{
    for (const SpatialPtr& thing : scene.all)
    {
        const HMatrix expected = MultiplyOut(*thing);
        ASSERT_TRUE(IsNear(thing->GetWorldTransform() * APoint(1, 2, 3), expected * APoint(1, 2, 3), 1e-2f));
        const auto* visual = dynamic_cast<const Visual*>(thing.get());
        if (visual == nullptr)
            continue;
        const APoint surface =
            expected * (APoint() + Normalize(AVector(1, -2, 2)) * visual->GetModelBound().GetRadius());
        for (const Spatial* above = visual; above != nullptr; above = above->GetParent())
            ASSERT_LE(Length(surface - above->GetWorldBound().GetCenter()), above->GetWorldBound().GetRadius() + 1e-2f);
    }
}

class MoveLog : public Node
{
public:
    MoveLog(std::vector<std::string>& log, std::string_view name) : Node({.moved = true}), mLog(log) { SetName(name); }

    std::thread::id thread;

private:
    void OnMoved(double time) override
    {
        mLog.push_back(Format("{} {}", GetName(), time));
        thread = std::this_thread::get_id();
    }

    std::vector<std::string>& mLog;
};

TEST(Hierarchy, ScalesThenRotatesThenTranslatesThenAppliesTheParent)
{
    const auto parent = Make<Node>();
    const VisualPtr child = MakeBall({1, 0, 0});
    parent->AttachChild(child);
    parent->SetTranslate({0, 0, 7});
    parent->SetRotate(HQuaternion::FromAxisAngle({0, 0, 1}, Degrees(90)));
    parent->SetScale({2, 3, 1});
    parent->Update();
    EXPECT_TRUE(IsNear(child->GetWorldTransform() * APoint(0, 1, 0), {-3, 2, 7}));
    EXPECT_TRUE(IsNear(child->GetWorldBound().GetCenter(), {0, 2, 7}));
    EXPECT_NEAR(child->GetWorldBound().GetRadius(), 3.0f, 1e-5f);
    EXPECT_NEAR(parent->GetWorldBound().GetRadius(), 3.0f, 1e-5f);
}

TEST(Hierarchy, AnyChangesGiveWhatMultiplyingOutGives)
{
    for (std::uint32_t seed = 1; seed <= 10; ++seed)
    {
        RandomScene scene(seed, 120);
        for (int round = 0; round < 20; ++round)
        {
            for (std::size_t i = scene.Below(8); i > 0; --i)
                scene.Change();
            scene.all[scene.Below(scene.all.size())]->Update();
            ASSERT_NO_FATAL_FAILURE(ExpectUpToDate(scene)) << "seed " << seed << ", round " << round;
        }
    }
}

TEST(Hierarchy, ALargeUpdateIsSharedOutAndGivesTheSameResult)
{
    std::size_t jobs = 0;
    SetJobRunner([&](std::size_t count, const std::function<void(std::size_t)>& job) {
        jobs += count;
        std::jthread other([&] {
            for (std::size_t i = 0; i < count; i += 2)
                job(i);
        });
        for (std::size_t i = 1; i < count; i += 2)
            job(i);
    });
    RandomScene scene(7, 20'000);
    std::vector<std::string> log;
    const auto deep = Make<MoveLog>(log, "deep");
    scene.nodes.back()->AttachChild(deep);
    for (const float x : {1.0f, 2.0f, 3.0f})
    {
        scene.root->SetTranslate({x, 0, 0});
        scene.root->Update();
    }
    SetJobRunner({});
    EXPECT_GT(jobs, 1U);
    EXPECT_EQ(log.size(), 3U);
    EXPECT_EQ(deep->thread, std::this_thread::get_id());
    ExpectUpToDate(scene);
}

TEST(Hierarchy, OnMovedComesParentsFirstAndOnlyAfterAMove)
{
    std::vector<std::string> log;
    const auto top = Make<MoveLog>(log, "top");
    const auto left = Make<MoveLog>(log, "left");
    const auto right = Make<MoveLog>(log, "right");
    top->AttachChild(left);
    top->AttachChild(right);
    top->Update(1.0);
    top->Update(2.0);
    right->SetUniformScale(2.0f);
    top->Update(3.0);
    EXPECT_EQ(log, (std::vector<std::string>{"top 1", "left 1", "right 1", "right 3"}));
}

TEST(Hierarchy, DetachingKeepsTheOthersInOrder)
{
    const auto node = Make<Node>();
    const std::array<SpatialPtr, 3> balls{MakeBall({-50, 0, 0}), MakeBall({0, 0, 0}), MakeBall({2, 0, 0})};
    for (const SpatialPtr& ball : balls)
        node->AttachChild(ball);
    node->Update();
    EXPECT_EQ(node->DetachChild(*balls[0]), balls[0]);
    EXPECT_EQ(node->DetachChild(*balls[0]), nullptr);
    EXPECT_EQ(balls[0]->GetParent(), nullptr);
    EXPECT_TRUE(std::ranges::equal(node->GetChildren(), std::array{balls[1], balls[2]}));
    node->Update();
    EXPECT_EQ(node->GetWorldBound(), Bound({1, 0, 0}, 2.0f));
    node->DetachAllChildren();
    node->Update();
    EXPECT_TRUE(node->GetWorldBound().IsEmpty());
}

TEST(Hierarchy, ACycleIsRefusedAndChangesNothing)
{
    const auto top = Make<Node>();
    const auto below = Make<Node>();
    top->SetName("Top");
    top->AttachChild(below);
    EXPECT_TRUE(ThrowsError([&] { below->AttachChild(top); }, {"'Top'", "below it"}));
    EXPECT_TRUE(ThrowsError([&] { below->AttachChild(below); }, {"itself"}));
    EXPECT_EQ(below->GetParent(), top.get());
    EXPECT_TRUE(below->GetChildren().empty());
}

TEST(Hierarchy, AChildOutlivesItsParent)
{
    const VisualPtr child = MakeBall({1, 2, 3});
    Make<Node>()->AttachChild(child);
    EXPECT_EQ(child->GetParent(), nullptr);
    EXPECT_EQ(child->GetWorldBound(), Bound({1, 2, 3}, 1.0f));
}

TEST(Hierarchy, AChildThatIsNotANumberSpoilsNoOtherBound)
{
    const auto node = Make<Node>();
    node->AttachChild(MakeBall({NAN, 0, 0}));
    node->AttachChild(MakeBall({4, 0, 0}));
    node->Update();
    EXPECT_EQ(node->GetWorldBound(), Bound({4, 0, 0}, 1.0f));
}

TEST(Hierarchy, ATreeOfAnyDepthIsUpdatedCulledClonedSearchedAndFreed)
{
    constexpr int depth = 200'000; // more than any stack would take
    NodePtr root = Make<Node>();
    Node* tip = root.get();
    for (int i = 0; i < depth; ++i)
    {
        const auto next = Make<Node>();
        next->SetTranslate({0, 0, -1.0f / 4096.0f});
        tip->AttachChild(next);
        tip = next.get();
    }
    tip->AttachChild(MakeBall());
    tip->GetChildren()[0]->SetName("Leaf");

    const NodePtr copy = Clone(root);
    root.reset();
    copy->Update();
    EXPECT_TRUE(
        IsNear(copy->GetObjectByName<Visual>("Leaf")->GetWorldTransform().GetTranslate(), {0, 0, -depth / 4096.0f}));
    EXPECT_EQ(Culler().ComputeVisibleSet(*copy, Camera()).GetVisuals().size(), 1U);
}

TEST(Hierarchy, CamerasAndLightsFollowTheirNodes)
{
    const auto car = Make<Node>();
    const auto eye = Make<CameraNode>();
    const auto lamp = Make<LightNode>(Make<Light>(LightType::Spot));
    car->AttachChild(eye);
    car->AttachChild(lamp);
    eye->SetTranslate({0, 1, 0});
    car->SetTranslate({5, 0, 0});
    car->SetRotate(HQuaternion::FromAxisAngle({0, 1, 0}, Degrees(90)));
    car->SetUniformScale(2.0f);
    car->Update();
    EXPECT_TRUE(IsNear(eye->GetCamera()->GetPosition(), {5, 2, 0}));
    EXPECT_TRUE(IsNear(APoint() + eye->GetCamera()->GetDirection(), {-1, 0, 0}));
    EXPECT_TRUE(IsNear(lamp->GetLight()->position + lamp->GetLight()->direction, {4, 0, 0}));
}

TEST(Hierarchy, FindAllListsAClassParentsFirstAndChildrenInOrder)
{
    const auto top = Make<Node>();
    const auto lamp = Make<LightNode>();
    const std::array balls{MakeBall(), MakeBall(), MakeBall()};
    top->AttachChild(balls[0]);
    top->AttachChild(lamp);
    top->AttachChild(balls[2]);
    lamp->AttachChild(balls[1]);
    lamp->SetCulling(CullingMode::Hidden);
    EXPECT_EQ(FindAll<Visual>(*top), (std::vector{balls[0].get(), balls[1].get(), balls[2].get()}));
    EXPECT_EQ(FindAll<const Node>(std::as_const(*top)), (std::vector<const Node*>{top.get(), lamp.get()}));
    EXPECT_EQ(FindAll<Spatial>(*balls[1]), std::vector<Spatial*>{balls[1].get()});
    EXPECT_TRUE(FindAll<CameraNode>(*top).empty());
}

TEST(Hierarchy, AControllerThatIsNotThereIsNullOrAnErrorThatNamesIt)
{
    Node crate;
    crate.SetName("Crate");
    EXPECT_EQ(crate.FindController<AnimationPlayer>(), nullptr);
    EXPECT_TRUE(ThrowsError([&] { std::ignore = crate.GetController<AnimationPlayer>(); },
                            {"the Node 'Crate' has no AnimationPlayer"}));
}

TEST(Hierarchy, UserDataStaysWithItsSpatial)
{
    const VisualPtr ball = MakeBall();
    EXPECT_FALSE(ball->GetUserData().has_value());
    ball->SetUserData(std::string("goblin"));
    EXPECT_EQ(std::any_cast<std::string>(ball->GetUserData()), "goblin");
    EXPECT_FALSE(Clone(ball)->GetUserData().has_value());
}
} // namespace
} // namespace wm::test
