#include "SceneChecks.h"

#include <Wildmere/Graphics/SceneGraph/Camera.h>
#include <Wildmere/Graphics/SceneGraph/Culler.h>
#include <Wildmere/Graphics/SceneGraph/LightNode.h>

#include <future>

namespace wm::test
{
namespace
{
/// How far a sphere reaches inside the nearest plane, worked out in view space from the frustum's numbers.
float ReachInside(const Camera& camera, const Bound& bound)
{
    const APoint p = camera.GetViewMatrix() * bound.GetCenter();
    const auto& [projection, left, right, bottom, top, n, f] = camera.GetFrustum();
    const auto side = [&, plane = n, flat = projection == Frustum::Projection::Orthographic](float along, float edge) {
        return flat ? along - edge : (along * plane + edge * p.z) / std::hypot(plane, edge);
    };
    return bound.GetRadius() +
           std::min({side(p.x, left), -side(p.x, right), side(p.y, bottom), -side(p.y, top), -p.z - n, f + p.z});
}

void ListByBruteForce(const Spatial& spatial, const Camera& camera, bool shown,
                      std::vector<const Visual*>& list) // NOLINT(misc-no-recursion)
{
    if (spatial.GetCulling() == CullingMode::Hidden)
        return;
    shown = shown || spatial.GetCulling() == CullingMode::Shown;
    if (const auto* node = dynamic_cast<const Node*>(&spatial))
    {
        for (const SpatialPtr& child : node->GetChildren())
            ListByBruteForce(*child, camera, shown, list);
    }
    else if (shown || ReachInside(camera, spatial.GetWorldBound()) > 0.0f)
        list.push_back(static_cast<const Visual*>(&spatial));
}

testing::AssertionResult MatchesBruteForce(Culler& culler, const Spatial& scene, const Camera& camera)
{
    const auto found = culler.ComputeVisibleSet(scene, camera).GetVisuals(); // while the nodes still have gaps
    std::vector<const Visual*> expected;
    ListByBruteForce(scene, camera, false, expected);
    if (std::ranges::equal(found, expected))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << found.size() << " are listed, and " << expected.size() << " expected";
}

/// A node with thousands of children, and random changes to them.
struct WideScene : RandomScene
{
    WideScene() : RandomScene(5, 1)
    {
        root->AttachChild(wide);
        while (children.size() < 9000)
            AddChild();
    }

    void AddChild()
    {
        SpatialPtr child = MakeBall({}, Between(0.1f, 1.0f));
        if (Below(20) == 0)
        {
            const auto group = Make<Node>();
            group->AttachChild(std::exchange(child, group));
        }
        child->SetTranslate(APoint() + InCube(100.0f));
        wide->AttachChild(children.emplace_back(child));
    }

    void ChangeChild(std::size_t kind)
    {
        const std::size_t index = Below(children.size());
        if (kind == 0)
            AddChild();
        else if (kind == 1)
            children[index]->SetTranslate(APoint() + InCube(Below(50) == 0 ? 400.0f : 100.0f));
        else if (kind == 2)
            children[index]->SetCulling(static_cast<CullingMode>(Below(3)));
        else
        {
            wide->DetachChild(*children[index]);
            children.erase(children.begin() + static_cast<std::ptrdiff_t>(index));
        }
    }

    NodePtr wide = Make<Node>();
    std::vector<SpatialPtr> children; ///< Listing the node's own would close its gaps.
};

TEST(Culler, AVeryWideNodeStaysRightWhileItRestsAndChanges)
{
    WideScene random;
    const NodePtr& wide = random.wide;
    const std::vector<SpatialPtr>& children = random.children;
    Camera camera;
    camera.SetPerspective(0.6f, 1.0f, 1.0f, 70.0f);
    Culler culler;
    for (int round = 0; round < 30; ++round)
    {
        for (int i = 0; i < (round == 20 ? 4700 : 40); ++i) // once, so many go that the gaps are closed
            random.ChangeChild(round == 20 ? 3 : random.Below(4));
        ASSERT_TRUE(round % 7 != 5 || std::ranges::equal(wide->GetChildren(), children)); // which closes the gaps
        if (round == 10)
            wide->SetTranslate({30.0f, 0.0f, 0.0f});
        random.root->Update();
        camera.LookAt(APoint() + random.InCube(60.0f), APoint() + random.InCube(60.0f));
        std::vector<const Visual*> expected;
        for (const SpatialPtr& child : children)
            ListByBruteForce(*child, camera, false, expected);
        for (int again = 0; again < (round % 4 == 0 ? 80 : 1); ++again) // often enough to have it sorted
            ASSERT_TRUE(std::ranges::equal(culler.ComputeVisibleSet(*random.root, camera).GetVisuals(), expected))
                << round;

        const auto fresh = Make<Node>();
        for (const SpatialPtr& child : children)
            fresh->AttachChild(MakeBall(child->GetWorldBound().GetCenter(), child->GetWorldBound().GetRadius()));
        fresh->Update();
        ASSERT_TRUE(IsNear(wide->GetWorldBound().GetCenter(), fresh->GetWorldBound().GetCenter())) << round;
        ASSERT_FLOAT_EQ(wide->GetWorldBound().GetRadius(), fresh->GetWorldBound().GetRadius()) << round;
    }
}

TEST(Culler, SeveralCullAVeryWideNodeAtOnce)
{
    const WideScene random;
    random.root->Update();
    const auto countMistakes = [&](float x) {
        Camera camera;
        camera.SetPerspective(0.6f, 1.0f, 1.0f, 70.0f);
        camera.LookAt({x, 0.0f, 60.0f}, {});
        std::vector<const Visual*> expected;
        for (const SpatialPtr& child : random.children)
            ListByBruteForce(*child, camera, false, expected);
        Culler culler;
        int mistakes = 0;
        for (int again = 0; again < 200; ++again)
            mistakes +=
                std::ranges::equal(culler.ComputeVisibleSet(*random.root, camera).GetVisuals(), expected) ? 0 : 1;
        return mistakes;
    };
    std::future<int> other = std::async(std::launch::async, countMistakes, 20.0f);
    EXPECT_EQ(countMistakes(-20.0f), 0);
    EXPECT_EQ(other.get(), 0);
}

TEST(Culler, ListsWhatBruteForceListsInTheSameOrder)
{
    Culler culler;
    std::size_t listed = 0;
    for (std::uint32_t seed = 1; seed <= 24; ++seed)
    {
        RandomScene scene(seed, 300);
        for (int i = 0; i < 40; ++i)
            scene.Change();
        scene.root->Update();

        Camera camera;
        camera.LookAt(APoint() + scene.InCube(25.0f), APoint() + scene.InCube(5.0f));
        if (seed % 4 == 0)
            camera.SetOrthographic(20.0f, 1.5f, -5.0f, 30.0f);
        else
            camera.SetFrustum(
                {Frustum::Projection::Perspective, -0.2f, 0.7f, -0.5f, 0.3f, 1.0f, seed % 4 == 1 ? INFINITY : 40.0f});
        if (seed % 3 == 0)
            camera.SetPreViewMatrix(HMatrix::Translation({0, 4, 0}) * HMatrix::Scale({1, -1, 1}));
        EXPECT_TRUE(MatchesBruteForce(culler, *scene.root, camera)) << "seed " << seed;
        listed += culler.GetVisibleSet().GetVisuals().size();
    }
    EXPECT_GT(listed, 500U);
    EXPECT_LT(listed, 24U * 200U);
}

TEST(Culler, AWideListIsSharedOutAndKeepsItsOrder)
{
    const auto node = Make<Node>();
    const GeometryPtr geometry = MakeBall()->GetGeometry();
    for (int i = 0; i < 70'001; ++i)
    {
        node->AttachChild(Make<Visual>(geometry));
        node->GetChildren().back()->SetTranslate({static_cast<float>(i % 97) - 48.0f, 0.0f, -20.0f});
    }
    node->Update();
    Culler culler;
    EXPECT_TRUE(MatchesBruteForce(culler, *node, Camera()));
    EXPECT_GT(culler.GetVisibleSet().GetVisuals().size(), 16'000U);
}

TEST(Culler, LightsAreListedFromOutsideTheFrustumUnlessHidden)
{
    const auto scene = Make<Node>();
    const auto behind = Make<Node>();
    const auto lamp = Make<LightNode>();
    scene->AttachChild(behind);
    behind->AttachChild(lamp);
    behind->AttachChild(MakeBall());
    behind->SetTranslate({0, 0, 50});
    scene->Update();

    Culler culler;
    EXPECT_TRUE(culler.ComputeVisibleSet(*scene, Camera()).GetVisuals().empty());
    EXPECT_TRUE(std::ranges::equal(culler.GetVisibleSet().GetLights(), std::array{lamp->GetLight().get()}));
    behind->SetCulling(CullingMode::Hidden);
    scene->Update();
    EXPECT_TRUE(culler.ComputeVisibleSet(*scene, Camera()).GetLights().empty());
}

TEST(Culler, TakesALoneVisual)
{
    Culler culler;
    EXPECT_EQ(culler.ComputeVisibleSet(*MakeBall({0, 0, -5}), Camera()).GetVisuals().size(), 1U);
    EXPECT_EQ(culler.ComputeVisibleSet(*MakeBall({0, 0, 5}), Camera()).GetVisuals().size(), 0U);
}

TEST(Culler, LooksAheadToSiblingsThatNeverHadChildren)
{
    const auto scene = Make<Node>();
    for (int i = 0; i < 6; ++i)
    {
        const auto group = Make<Node>();
        scene->AttachChild(group);
        if (i % 2 == 0)
            group->AttachChild(MakeBall({0, 0, i == 2 ? 5.0f : -5.0f}));
    }
    scene->Update();
    EXPECT_EQ(Culler().ComputeVisibleSet(*scene, Camera()).GetVisuals().size(), 2U);
}

TEST(Culler, AnInfiniteBoundIsAlwaysSeen)
{
    const auto scene = Make<Node>();
    const auto group = Make<Node>();
    scene->AttachChild(group);
    group->AttachChild(MakeBall({0, 0, 900}, INFINITY));
    group->AttachChild(MakeBall({0, 0, 900}));
    scene->Update();
    EXPECT_EQ(Culler().ComputeVisibleSet(*scene, Camera()).GetVisuals().size(), 1U);
}
} // namespace
} // namespace wm::test
