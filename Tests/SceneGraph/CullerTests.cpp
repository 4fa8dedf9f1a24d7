#include "SceneChecks.h"

#include <Wildmere/Graphics/SceneGraph/Camera.h>
#include <Wildmere/Graphics/SceneGraph/Culler.h>
#include <Wildmere/Graphics/SceneGraph/LightNode.h>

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
