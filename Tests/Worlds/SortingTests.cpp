#include "WorldSupport.h"

#include <random>

namespace wm::test
{
namespace
{
class Sorting : public DrawingTest
{
protected:
    Sorting() { camera->SetPerspective(1.2f, 1, 0.05f, 100); }

    APoint Scatter(float half)
    {
        std::uniform_real_distribution<float> any(-half, half);
        return APoint{any(random), any(random), any(random)};
    }

    std::size_t CountVisible() { return culler.GetVisibleSet().GetVisuals().size(); }

    /// Nine shut rooms of side 2, with a doorway of side 0.8 in each inner wall. `rooms` gets them.
    ConvexRegionManagerPtr MakeBuilding()
    {
        auto building = Make<ConvexRegionManager>();
        const VisualPtr pane = MakePane(MakeFlat({}), {}, {0.5f, 0.5f});
        for (std::size_t i = 0; i < 9; ++i)
        {
            const auto [column, row] = std::array{i % 3, i / 3};
            const APoint middle(2.0f * static_cast<float>(column) - 2, 0, 2.0f * static_cast<float>(row) - 2);
            rooms.push_back(Hang(*building, Make<ConvexRegion>(APoint(-1, -1, -1), APoint(1, 1, 1)), middle));
            for (const AVector& way : {AVector(1, 0, 0), AVector(-1, 0, 0), AVector(0, 1, 0), AVector(0, -1, 0),
                                       AVector(0, 0, 1), AVector(0, 0, -1)})
            {
                const APoint centre = middle + way;
                const bool hasDoor = way.y == 0 && std::max(std::abs(centre.x), std::abs(centre.z)) < 2.5f;
                const HQuaternion facing = HQuaternion::LookAlong(way);
                AddWall(*Hang(*rooms.back(), Make<Node>(), APoint() + way), facing, pane, hasDoor);
                const auto corner = [&](float x, float y) { return centre + facing * AVector(x, y, 0) * 0.4f; };
                if (hasDoor && way.x + way.z < 0)
                    doors.push_back(building->Connect(rooms[i], rooms[i - (way.x < 0 ? 1 : 3)],
                                                      {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)}));
            }
            for (int thing = 0; thing < 4; ++thing)
                Hang(*rooms.back(), StandardMesh::Octahedron(0.15f), Scatter(0.8f))->SetEffectInstance(MakeFlatShade());
        }
        return building;
    }

    /// Its pieces overlap a little, so that no pixel slips between them. Those that face one way have one colour.
    void AddWall(Node& wall, const HQuaternion& facing, const VisualPtr& pane, bool hasDoor)
    {
        wall.SetRotate(facing);
        const VisualEffectInstancePtr shade = flat->CreateInstance();
        const AVector way = facing * AVector(0, 0, 0.3f);
        shade->SetConstant("shade", Float4{0.5f + way.x, 0.5f + way.y, 0.5f + way.z, 1});
        for (const Float4& piece :
             hasDoor
                 ? std::vector<Float4>{{-0.7f, 0, 0.6f, 2}, {0.7f, 0, 0.6f, 2}, {0, -0.7f, 2, 0.6f}, {0, 0.7f, 2, 0.6f}}
                 : std::vector<Float4>{{0, 0, 2, 2}})
        {
            const VisualPtr visual = Hang(wall, Clone(pane), {piece.x, piece.y, 0});
            visual->SetScale({piece.z + 0.002f, piece.w + 0.002f, 1});
            visual->SetEffectInstance(shade);
        }
    }

    VisualEffectInstancePtr MakeFlatShade()
    {
        VisualEffectInstancePtr instance = flat->CreateInstance();
        instance->SetConstant("shade", ToShade(random()));
        return instance;
    }

    std::mt19937 random{3};
    VisualEffectPtr flat = MakeFlat({})->GetEffect();
    std::vector<ConvexRegionPtr> rooms;
    std::vector<PortalPtr> doors;
};

TEST_F(Sorting, PortalsCullAndChangeNoPicture)
{
    const ConvexRegionManagerPtr building = Hang(*scene, MakeBuilding(), {5, 1, 0});
    building->SetRotate(AboutZ(0.4f));
    const NodePtr plain = Make<Node>();
    plain->SetLocalTransform(building->GetLocalTransform());
    for (const ConvexRegionPtr& room : rooms)
        plain->AttachChild(Clone(room));
    const NodePtr culled = scene;
    std::size_t kept = 0;
    std::size_t all = 0;
    for (int view = 0; view < 60; ++view)
    {
        // Some eyes are in a doorway, or next to one.
        const APoint place = Scatter(0.3f) + (rooms[random() % 9]->GetTranslate() - APoint());
        const APoint eye = view % 3 == 0 ? APoint(view % 2 == 0 ? 1 : 1.01f, place.y, place.z) : place;
        const AVector way = Scatter(1) - APoint();
        camera->LookAt(building->GetLocalTransform() * eye,
                       building->GetLocalTransform() * (eye + AVector(way.x, 0.3f * way.y, way.z)));
        scene = plain;
        const Texture2DPtr expected = Render();
        all += CountVisible();
        scene = view % 2 == 0 ? culled : Clone(culled);
        ASSERT_TRUE(SamePicture(*Render(), *expected)) << view;
        kept += CountVisible();
    }
    EXPECT_LT(kept, all * 5 / 6);
}

TEST_F(Sorting, ShutDoorsHideRoomsButNotTheirLights)
{
    const ConvexRegionManagerPtr building = Hang(*scene, MakeBuilding());
    rooms[0]->AttachChild(Make<LightNode>());
    camera->LookAt({2, 0, -2}, {0, 0, -2});
    const auto sees = [&](const ConvexRegion& room) {
        Render();
        return std::ranges::any_of(culler.GetVisibleSet().GetVisuals(),
                                   [&](const Visual* visual) { return visual->GetParent()->GetParent() == &room; });
    };
    EXPECT_TRUE(sees(*rooms[0]));
    EXPECT_EQ(building->FindRegion(camera->GetPosition()), rooms[2]);
    doors[0]->open = false;
    EXPECT_TRUE(sees(*rooms[1]));
    EXPECT_FALSE(sees(*rooms[0]));
    EXPECT_EQ(culler.GetVisibleSet().GetLights().size(), 1U);

    // From nowhere all is seen; and from the outside only what its portals show.
    camera->LookAt({9, 0, -2}, {0, 0, -2});
    EXPECT_TRUE(sees(*rooms[0]));
    const auto outside = Make<ConvexRegion>();
    building->Connect(outside, rooms[2], {{3, 0.3f, -2}, {3, -0.3f, -2.3f}, {3, -0.3f, -1.7f}});
    EXPECT_TRUE(sees(*rooms[1]));
    EXPECT_FALSE(sees(*rooms[0]) || sees(*rooms[8]));
    EXPECT_EQ(building->FindRegion(camera->GetPosition()), outside);
    EXPECT_TRUE(ThrowsError([&] { building->Connect(rooms[0], rooms[1], {{}, {}}); }, {"three corners"}));
}

TEST_F(Sorting, RoomsShowFromWithinTheWallBetweenThem)
{
    const ConvexRegionManagerPtr building = Hang(*scene, Make<ConvexRegionManager>());
    const auto vault = Make<ConvexRegion>(APoint(8.5f, 0, 0), APoint(12, 3, 8));
    building->AttachChild(Make<ConvexRegion>());
    building->Connect(Make<ConvexRegion>(APoint(0, 0, 0), APoint(8, 3, 8)), vault,
                      {{8.25f, 0, 3}, {8.25f, 0, 5}, {8.25f, 2, 5}, {8.25f, 2, 3}});
    Hang(*vault, StandardMesh::Octahedron(0.5f), {11, 1, 4});
    scene->Update();
    for (const auto& [eye, expected] : {std::pair{APoint(8.2f, 1.7f, 4), 1U}, {APoint(8.2f, 9, 4), 0U}})
    {
        camera->LookAt(eye, {11, 1, 4});
        EXPECT_EQ(culler.ComputeVisibleSet(*scene, *camera).GetVisuals().size(), expected);
    }
}

TEST_F(Sorting, ABspTreeNeedsNoDepthBufferAndCullsWithoutChangingThePicture)
{
    const VisualEffectPtr depthless = MakeFlat({}, "depthTest = always;")->GetEffect();
    const auto plain = Make<Node>();
    const std::function<void(Node&, const APoint&, int)> divide = [&](Node& parent, const APoint& middle, int depth) {
        if (depth == 6)
        {
            const VisualPtr box = Hang(*plain, StandardMesh::Box({0.4f, 0.4f, 0.4f}), middle);
            box->SetEffectInstance(MakeFlatShade());
            const VisualPtr twin = Hang(parent, Clone(box), middle);
            twin->SetEffectInstance(depthless->CreateInstance());
            twin->SetConstant("shade", box->GetEffectInstance()->GetConstant("shade"));
            return;
        }
        const AVector axis =
            std::array{AVector(1, 0, 0), AVector(0, 1, 0), AVector(0, 0, 1)}[static_cast<std::size_t>(depth % 3)];
        const BspNodePtr node = Hang(parent, Make<BspNode>(HPlane::FromNormal(axis, middle)));
        const AVector step = axis * (depth < 3 ? 1 : 0.5f);
        divide(node->GetSide(BspNode::Side::Negative), middle - step, depth + 1);
        divide(node->GetSide(BspNode::Side::Positive), middle + step, depth + 1);
    };
    const NodePtr tree = scene;
    divide(*tree, {}, 0);
    std::size_t kept = 0;
    std::size_t all = 0;
    for (int view = 0; view < 40; ++view)
    {
        const APoint eye = Scatter(3);
        camera->LookAt(view % 2 == 0 ? APoint(eye.x, 0.02f, eye.z) : APoint(eye.x, eye.y, 4), Scatter(3));
        if (view == 39)
            camera->SetOrthographic(6, 1, -10, 20);
        scene = plain;
        const Texture2DPtr expected = Render();
        all += CountVisible();
        scene = tree;
        ASSERT_TRUE(SamePicture(*Render(), *expected)) << view;
        kept += CountVisible();
    }
    EXPECT_LT(kept, all);
    const Node& leaf = dynamic_cast<BspNode&>(*tree->GetChildren()[0]).FindLeaf({1.1f, -0.2f, 7});
    EXPECT_TRUE(IsAt(leaf.GetChildren()[0]->GetTranslate(), {1.5f, -0.5f, 1.5f}));
}
} // namespace
} // namespace wm::test
