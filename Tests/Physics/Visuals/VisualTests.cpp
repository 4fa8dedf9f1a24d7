#include "Support/TestSupport.h"

#include <Wildmere/Graphics/SceneGraph/Node.h>
#include <Wildmere/Graphics/SceneGraph/StandardMesh.h>
#include <Wildmere/Physics.h>

#include <numbers>

namespace wm::test
{
namespace
{
static_assert(CollisionMesh<Visual> && CollisionMesh<TriMesh> && CollisionMesh<TriStrip> && CollisionBound<Bound>);

template <class Volume>
std::vector<MeshContact> MeetTwoBalls(float apart, float duration)
{
    const NodePtr scene = Make<Node>();
    const TriMeshPtr ball = StandardMesh::Sphere(0.5f);
    const TriMeshPtr other = Clone(ball);
    scene->AttachChild(ball);
    scene->AttachChild(other);
    scene->SetUniformScale(2.0f);
    other->SetTranslate({apart / 2.0f, 0.0f, 0.0f});
    other->SetRotate(HQuaternion::FromAxisAngle({1.0f, 2.0f, 3.0f}, 1.0f));
    scene->Update();

    CollisionGroup<Visual, Volume> group;
    group.Add(other, group.Add(ball)->GetTree())->velocity = {-1.0f, 0.0f, 0.0f};
    group.Add(Make<Visual>());
    return group.Collide(duration).at(0).contacts;
}

TEST(PhysicsOfVisuals, TwoBallsCrossInACircleByEitherBound)
{
    const std::vector<MeshContact> contacts = MeetTwoBalls<Bound>(1.2f, 0.0f);
    EXPECT_TRUE(contacts == MeetTwoBalls<BoxBound>(1.2f, 0.0f));
    float length = 0.0f;
    for (const MeshContact& contact : contacts)
    {
        length += Length(contact.points.back() - contact.points.front());
        EXPECT_NEAR(contact.points.front().x, 0.6f, 0.003f);
    }
    EXPECT_NEAR(length, 2.0f * std::numbers::pi_v<float> * 0.8f, 0.02f);
}

TEST(PhysicsOfVisuals, TwoBallsFirstTouchWhenTheirGapIsGone)
{
    const std::vector<MeshContact> contacts = MeetTwoBalls<Bound>(5.0f, 3.02f);
    EXPECT_TRUE(contacts == MeetTwoBalls<BoxBound>(5.0f, 3.02f));
    EXPECT_NEAR(contacts.front().time, 3.002f, 0.003f);
    EXPECT_GT(contacts.front().normal.x, 0.99f);
}

TEST(PhysicsOfVisuals, EachClosedStandardMeshHasItsMass)
{
    constexpr float pi = std::numbers::pi_v<float>;
    const auto weigh = [](const TriMeshPtr& mesh) { return ComputeMassProperties(ToPolyhedron(*mesh), 1.0f); };
    EXPECT_NEAR(weigh(StandardMesh::Box({1, 2, 3}, {.columns = 3, .rows = 7})).mass, 48.0f, 1e-4f);
    EXPECT_NEAR(weigh(StandardMesh::Sphere(1.0f)).mass, 4.0f * pi / 3.0f, 0.02f);
    EXPECT_NEAR(weigh(StandardMesh::Cylinder(1.0f, 2.0f)).inertia(1, 1), pi, 0.02f);
    const MassProperties torus = weigh(StandardMesh::Torus(2.0f, 0.5f));
    EXPECT_NEAR(torus.mass, pi * pi, 0.1f);
    EXPECT_NEAR(torus.inertia(1, 1) / torus.mass, 4.0f + 0.75f * 0.25f, 0.02f);
    EXPECT_NEAR(weigh(StandardMesh::Dodecahedron(1.0f)).mass, 2.78516f, 1e-4f);

    EXPECT_TRUE(ThrowsError([&] { weigh(StandardMesh::Cylinder(1.0f, 2.0f, StandardMesh::Ends::Open)); }, {"open"}));
    EXPECT_TRUE(ThrowsError([&] { weigh(StandardMesh::Sphere(1.0f, {.insideOut = true})); }, {"inside out"}));
}
} // namespace
} // namespace wm::test
