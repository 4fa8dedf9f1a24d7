#include "../../../SampleGraphics/TumblingStack/BulletWorld.h"

#include "Support/TestSupport.h"
#include <Wildmere/Mathematics/Curves/BSplineVolume.h>

namespace wm::test
{
namespace
{
using samples::BulletWorld;

/// Each cell is so twisted that the wrong diagonal would show.
class Spikes final : public HeightSource
{
public:
    [[nodiscard]] float GetHeight(std::int32_t column, std::int32_t row) const override
    {
        return static_cast<float>((column + row) % 2) + 0.1f * static_cast<float>(column - 2 * row);
    }

    [[nodiscard]] std::optional<HeightSize> GetSize() const override { return HeightSize{5, 4}; }
};

TEST(BulletWorld, ABeadLandsWhereTheTerrainIsDrawn)
{
    const auto terrain = Make<Terrain>(Make<Spikes>(), MetallicRoughnessEffect::CreateInstance({}),
                                       TerrainOptions{.spacing = 8, .heightScale = 2});
    terrain->SetTranslate({-7, 3, 11});
    terrain->Update();
    for (const APoint& start : {APoint(-4, 7, 13), APoint(6, 7, 17), APoint(22, 7, 29), APoint(3, 7, 32)})
    {
        BulletWorld world;
        world.AddTerrain(*terrain);
        const VisualPtr bead = StandardMesh::Icosahedron(0.1f);
        bead->SetTranslate(start);
        world.AddSolid(bead, 1000).setLinearFactor({0, 1, 0});
        for (int frame = 0; frame < 30; ++frame)
            world.Advance(0.1f);
        const float ground = terrain->FindGround(bead->GetTranslate()).value().point.y;
        EXPECT_NEAR(bead->GetTranslate().y, ground + 0.1f, 0.04f) << start.x;
    }
}

TEST(BulletWorld, ASpatialMovesEvenlyBetweenSteps)
{
    BulletWorld world;
    const VisualPtr crate = StandardMesh::Box({1, 1, 1});
    world.AddSolid(crate, 100).setLinearVelocity({2, 0, 0});
    world.Advance(0.02f);
    for (int frame = 0; frame < 30; ++frame)
    {
        const float before = crate->GetTranslate().x;
        world.Advance(0.003f);
        EXPECT_NEAR(crate->GetTranslate().x - before, 0.006f, 1e-5f) << frame;
    }
}

TEST(BulletWorld, ASolidTurnsAboutItsCentreOfMass)
{
    const APoint center(3, 1, -2);
    const HQuaternion slant = HQuaternion::FromAxisAngle(Normalize(AVector(1, 2, 3)), 0.7f);
    std::vector<Float3> corners;
    for (const float z : {-0.4f, 0.4f})
    {
        for (const float y : {-0.1f, 0.1f})
        {
            for (const float x : {-1.0f, 1.0f})
                corners.push_back((center + slant * AVector(x, y, z)).ToFloat3());
        }
    }
    const BSplineBasis basis = BSplineBasis::Open(2, 1);
    const VisualPtr plank = Make<TriMesh>();
    TessellateVolume(*plank, BSplineVolume<float>(corners, basis, basis, basis), {1, 1, 1});
    BulletWorld world;
    btRigidBody& body = world.AddSolid(plank, 100);
    body.setGravity({0, 0, 0});
    const AVector axis = slant * AVector(0, 1, 0); // a principal one, so the spin is steady
    body.setAngularVelocity(samples::ToBullet(axis * 2));
    for (int frame = 0; frame < 10; ++frame)
        world.Advance(0.1f);
    plank->Update();
    const HMatrix moved = plank->GetWorldTransform().GetMatrix();
    EXPECT_LT(Length(moved * center - center), 1e-3f);
    EXPECT_LT(Length(moved * axis - axis), 1e-3f);
    EXPECT_NEAR(Dot(moved * (slant * AVector(1, 0, 0)), slant * AVector(1, 0, 0)), std::cos(2.0f), 0.03f);
}
} // namespace
} // namespace wm::test
