// Sixteen rooms, of which only those seen through doorways are drawn; the map in the corner shows what is left. In the
// first, a BSP tree orders panes of glass that cross each other.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

constexpr int gRoomsAcross = 4;
constexpr float gHalfRoom = 3.0f;
constexpr float gRoomHeight = 3.2f;
constexpr float gHalfDoor = 0.9f;
constexpr float gDoorHeight = 2.4f;

/// Two crossing panes, cut where they meet, as no order of whole ones is right.
SpatialPtr MakeCrossedPanes()
{
    const auto makeHalf = [](Node& parent, const AVector& way, const Float4& tint) {
        Place(parent,
              Dress(StandardMesh::Rectangle({0.35f, 0.7f}),
                    {.baseColor = tint, .roughness = 0.1f, .alphaMode = AlphaMode::Blend, .doubleSided = true}),
              APoint() + way * 0.35f, Yaw(way.x != 0.0f ? 0.0f : gPi / 2.0f));
    };
    auto tree = Make<BspNode>(HPlane{0.0f, 0.0f, 1.0f, 0.0f});
    for (const float side : {-1.0f, 1.0f})
    {
        makeHalf(tree->GetSide(BspNode::Side::Coplanar), {side, 0.0f, 0.0f}, {1.0f, 0.15f, 0.1f, 0.6f});
        makeHalf(tree->GetSide(side < 0.0f ? BspNode::Side::Negative : BspNode::Side::Positive), {0.0f, 0.0f, side},
                 {0.1f, 0.4f, 1.0f, 0.6f});
    }
    return tree;
}

LightPtr MakeMapLight()
{
    auto light = Make<Light>(LightType::Directional);
    light->direction = Normalize(AVector(0.3f, -1.0f, 0.3f));
    return light;
}

class Portals : public WindowApplication3
{
public:
    Portals() : WindowApplication3({.name = "Portals", .summary = "Portal culling, and a BSP tree. Tab flies."}) {}

private:
    void OnInitialize() override
    {
        GetPipeline().settings.shadows = {.cascades = 2, .distance = 30.0f, .resolution = 1024};
        const auto building = Place(GetScene(), Make<ConvexRegionManager>());
        std::vector<ConvexRegionPtr> rooms;
        for (int i = 0; i < gRoomsAcross * gRoomsAcross; ++i)
        {
            const int column = i % gRoomsAcross;
            const int row = i / gRoomsAcross;
            const APoint middle(2.0f * gHalfRoom * static_cast<float>(column), 0.0f,
                                -2.0f * gHalfRoom * static_cast<float>(row));
            rooms.push_back(Place(*building,
                                  MakeRoom(i, {row + 1 < gRoomsAcross, column > 0, row > 0, column + 1 < gRoomsAcross}),
                                  middle));
            if (column > 0)
                building->Connect(rooms.back(), rooms.end()[-2], OutlineDoor(middle, gPi / 2.0f));
            if (row > 0)
                building->Connect(rooms.back(), rooms.end()[-1 - gRoomsAcross], OutlineDoor(middle, gPi));
        }
        mPanes = Place(*rooms.front(), MakeCrossedPanes(), {1.3f, 0.9f, -1.2f});

        constexpr float middle = gHalfRoom * (gRoomsAcross - 1);
        mMapCamera->SetOrthographic(2.0f * gHalfRoom * gRoomsAcross, 1.0f, 1.0f, 20.0f);
        mMapCamera->LookAt({middle, 10.0f, -middle}, {middle, 0.0f, -middle}, {0.0f, 0.0f, -1.0f});
        GetCamera().SetPerspective(Degrees(65.0f), GetCamera().GetAspect(), 0.05f, 100.0f);
        LookAt({-0.5f, 1.6f, 2.4f}, {0.2f, 1.45f, 0.3f});
    }

    void OnUpdate(const FrameTime& frame) override
    {
        mPanes->SetRotate(Yaw(0.2f + 0.2f * static_cast<float>(frame.seconds)));
    }

    void OnDraw() override
    {
        WindowApplication3::OnDraw();
        Renderer& renderer = GetRenderer();
        const Viewport whole = renderer.GetViewport();
        const Viewport corner{8, 8, whole.height / 3 + 1, whole.height / 3 + 1};
        renderer.SetViewport(corner);
        renderer.SetScissor(corner);
        renderer.ClearBuffers();
        renderer.SetCamera(mMapCamera);
        mMap = GetPipeline().GetVisibleSet();
        mMap.Insert(*mMapLight);
        renderer.Draw(mMap);
        renderer.SetScissor(std::nullopt);
        renderer.SetViewport(whole);
    }

    /// In the wall that `yaw` turns the north one to.
    static std::vector<APoint> OutlineDoor(const APoint& room, float yaw)
    {
        const auto corner = [&](float x, float y) { return room + Yaw(yaw) * AVector(x, y, -gHalfRoom); };
        return {corner(-gHalfDoor, 0.0f), corner(gHalfDoor, 0.0f), corner(gHalfDoor, gDoorHeight),
                corner(-gHalfDoor, gDoorHeight)};
    }

    /// `doors` are to the north, west, south and east.
    ConvexRegionPtr MakeRoom(int number, const std::array<bool, 4>& doors)
    {
        auto room = Make<ConvexRegion>(APoint(-gHalfRoom, 0.0f, -gHalfRoom), APoint(gHalfRoom, gRoomHeight, gHalfRoom));
        const Float4 hue = Rainbow(0.08f + 0.382f * static_cast<float>(number));
        const auto plaster =
            MetallicRoughnessEffect::CreateInstance({.baseColor = Mix(hue, {0.8f, 0.8f, 0.8f, 1.0f}, 0.6f)});
        const auto addBlock = [&](Node& wall, const Float2& middle, const Float2& half) {
            Place(wall, Dress(Clone(mBlock), plaster), {middle.x, middle.y, 0.08f - gHalfRoom})
                ->SetScale({half.x, half.y, 0.08f});
        };
        for (std::size_t side = 0; side < doors.size(); ++side)
        {
            const NodePtr wall = Place(*room, Make<Node>(), {}, Yaw(static_cast<float>(side) * gPi / 2.0f));
            const float sill = doors[side] ? gDoorHeight : 0.0f;
            addBlock(*wall, Float2{0.0f, gRoomHeight + sill} / 2.0f, {gHalfDoor, (gRoomHeight - sill) / 2.0f});
            for (const float hand : {-1.0f, 1.0f})
                addBlock(*wall, Float2{hand * (gHalfRoom + gHalfDoor), gRoomHeight} / 2.0f,
                         Float2{gHalfRoom - gHalfDoor, gRoomHeight} / 2.0f);
        }
        PlaceFlat(*room, Clone(mFloor));
        Place(*room, Dress(Clone(mStatue), {.baseColor = hue, .roughness = 0.25f}), {-1.5f, 0.85f, -1.5f}, Yaw(0.6f))
            ->SetUniformScale(0.85f);
        return room;
    }

    VisualPtr mBlock = StandardMesh::Box({1.0f, 1.0f, 1.0f});
    VisualPtr mStatue = MakeKnot();
    VisualPtr mFloor =
        Dress(StandardMesh::Rectangle({gHalfRoom, gHalfRoom}),
              {.roughness = 0.5f,
               .baseColorMap = {.texture = PaintChecks(SrgbColor(215, 205, 185), SrgbColor(140, 125, 110)),
                                .sampler = gTrilinear,
                                .scale = {4.0f, 4.0f}}});
    SpatialPtr mPanes;
    CameraPtr mMapCamera = Make<Camera>();
    LightPtr mMapLight = MakeMapLight();
    VisibleSet mMap;
};
} // namespace

int main(int argc, char** argv)
{
    return Portals().Run(argc, argv);
}
