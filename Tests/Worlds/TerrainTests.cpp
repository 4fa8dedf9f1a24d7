#include "WorldSupport.h"

#include <map>
#include <random>
#include <set>

namespace wm::test
{
namespace
{
class Ripples final : public HeightSource
{
public:
    [[nodiscard]] float GetHeight(std::int32_t column, std::int32_t row) const override
    {
        const auto [x, z] = std::array{static_cast<float>(column), static_cast<float>(row)};
        return std::sin(0.3f * x) * std::cos(0.2f * z) + 0.1f * std::sin(1.3f * x + 0.7f * z);
    }
};

class Terrains : public testing::Test
{
protected:
    Terrains()
    {
        terrain->cameras = {camera};
        camera->SetPerspective(2.6f, 1, 0.1f, 1000);
        camera->LookAt({0, 6, 0}, {}, {0, 0, -1});
    }

    void Settle()
    {
        terrain->WaitForPages();
        terrain->Update();
    }

    CameraPtr camera = Make<Camera>();
    TerrainPtr terrain =
        Make<Terrain>(Make<Ripples>(), nullptr, TerrainOptions{.spacing = 0.5f, .range = 30, .pageCells = 16});
};

TEST_F(Terrains, MixedLevelsLeaveNoCracks)
{
    Settle();
    Culler culler;
    camera->SetPerspective(3, 1, 0.1f, 1000);
    const VisibleSet& visible = culler.ComputeVisibleSet(*terrain, *camera, {.tolerance = 0.002f});
    std::map<std::array<float, 6>, int> edges;
    std::set<std::uint32_t> sizes;
    for (std::size_t page = 0; page < visible.GetVisuals().size(); ++page)
    {
        const Geometry& drawn = *visible.GetGeometry(page);
        const std::vector<Float3> positions = visible.GetVisuals()[page]->ComputePositions();
        sizes.insert(drawn.GetTriangleCount());
        float area = 0;
        for (std::uint32_t i = 0; i < 3 * drawn.GetTriangleCount(); ++i)
        {
            const Float3 a = positions[drawn.GetTriangle(i / 3)[i % 3]];
            const Float3 b = positions[drawn.GetTriangle(i / 3)[(i + 1) % 3]];
            ++edges[{a.x, a.y, a.z, b.x, b.y, b.z}];
            --edges[{b.x, b.y, b.z, a.x, a.y, a.z}];
            area += Cross(a, b).y / 2;
        }
        EXPECT_NEAR(area, 64, 0.01f);
    }
    EXPECT_GE(sizes.size(), 3U);
    for (const auto& [ends, unmatched] : edges)
        ASSERT_TRUE(unmatched == 0 || std::hypot(ends[0], ends[2]) >= 30) << ends[0] << ' ' << ends[2];
}

TEST_F(Terrains, ALevelStraysByNoMoreThanItsError)
{
    Settle();
    const Geometry& page = *dynamic_cast<Visual&>(*terrain->GetChildren()[0]).GetGeometry();
    ASSERT_EQ(page.GetLevels().size(), 4U);
    const std::vector<Float3> vertices = Visual(page.GetLevels()[0].geometry).ComputePositions();
    for (const auto& [geometry, error] : page.GetLevels())
    {
        const Visual level(geometry);
        float worst = 0;
        for (int row = 0; row <= 96; ++row)
        {
            for (int column = 0; column <= 96; ++column)
            {
                const AVector offset = AVector(static_cast<float>(column), 0, static_cast<float>(row)) / 12.0f;
                const APoint ground = terrain->FindGround(APoint(vertices.front()) + offset).value().point;
                worst = std::max(
                    worst, std::abs(Picker().Pick(level, PickProbe::FromLine(ground, {0, 1, 0})).value().distance));
            }
        }
        EXPECT_LE(worst, error + 1e-4f);
        EXPECT_GT(worst, 0.9f * error);
    }
}

TEST_F(Terrains, EvenTheSmallestPageKnowsItsErrorAndReturnsIfDetached)
{
    terrain = Make<Terrain>(Make<Ripples>(), nullptr, TerrainOptions{.range = 1, .pageCells = 2});
    Settle();
    terrain->DetachAllChildren();
    Settle();
    ASSERT_EQ(terrain->GetChildren().size(), 4U);
    EXPECT_GT(dynamic_cast<Visual&>(*terrain->GetChildren()[0]).GetGeometry()->GetLevels()[0].error, 0);
}

TEST_F(Terrains, QueriesAgreeWithTheTriangles)
{
    terrain->SetLocalTransform({{3, 1, -2}, AboutZ(0.2f), {1, 2, -1.5f}});
    Settle();
    std::mt19937 random(1);
    std::uniform_real_distribution<float> any(-15, 15);
    for (int i = 0; i < 300; ++i)
    {
        const APoint point{any(random), any(random), any(random)};
        const PickRecord hit =
            Picker().Pick(*terrain, PickProbe::FromLine(point, terrain->GetRotate() * AVector(0, 1, 0))).value();
        EXPECT_TRUE(IsAt(terrain->FindGround(point).value().point, hit.point, 1e-3f));
        EXPECT_TRUE(IsAlong(terrain->FindGround(point).value().normal, hit.normal));
    }
}

TEST_F(Terrains, PagesFollowEachCameraOnAnotherThread)
{
    const auto isThere = [&](float x) {
        return Picker().Pick(*terrain, PickProbe::FromLine({x, 0, 0}, {0, 1, 0})).has_value();
    };
    terrain->Update();
    EXPECT_TRUE(terrain->GetChildren().empty());
    EXPECT_TRUE(Eventually([&] {
        terrain->Update();
        return isThere(-29) && isThere(29);
    }));
    camera->SetPosition({-500, 0, 0});
    terrain->cameras.push_back(Make<Camera>());
    terrain->cameras.back()->SetPosition({900, 0, 0});
    Settle();
    EXPECT_TRUE(isThere(-529) && isThere(929));
    EXPECT_FALSE(isThere(0) || isThere(-550));
    EXPECT_TRUE(Clone(terrain)->GetChildren().empty());
}

TEST_F(Terrains, ImagesJoinEndOrRepeatAndABadOneIsNamed)
{
    const ScratchFolder folder;
    for (std::uint32_t file = 0; file < 2; ++file)
    {
        Texture2D image(TextureFormat::R8, 4, 4);
        for (std::uint32_t i = 0; i < 16; ++i)
            image.Edit()[i] = static_cast<std::byte>(10 * (3 * file + i % 4) + i / 4);
        SaveTexture(image, folder.GetPath() / Format("H{}.0.png", file));
    }
    HeightImageOptions images{Format("{}", folder.GetPath() / "H{column}.{row}.png"), {2, 1}, 4};
    const auto restart = [&] {
        terrain = Make<Terrain>(Make<HeightImages>(images), nullptr,
                                TerrainOptions{.heightScale = 255, .range = 20, .pageCells = 4});
    };
    restart();
    Settle();
    EXPECT_EQ(terrain->GetChildren().size(), 2U);
    EXPECT_TRUE(IsAt(terrain->FindGround({4.5f, 0, 2.5f}).value().point, {4.5f, 47.5f, 2.5f}));
    EXPECT_TRUE(IsAt(terrain->FindGround({6, 0, 3}).value().point, {6, 63, 3}));
    EXPECT_FALSE(terrain->FindGround({6.1f, 0, 1}) ||
                 Picker().Pick(*terrain, PickProbe::FromLine({6.1f, 0, 1}, {0, 1, 0})));

    images.edges = HeightEdges::Repeat;
    restart();
    EXPECT_NEAR(terrain->FindGround({-2, 0, 7}).value().point.y, 41, 1e-4f);
    images.images.columns = 3;
    images.edges = HeightEdges::End;
    restart();
    EXPECT_TRUE(ThrowsError([&] { Settle(); }, {"H2.0.png"}));
    Settle();
    EXPECT_FALSE(terrain->GetChildren().empty());
    EXPECT_TRUE(
        ThrowsError([] { Terrain(Make<Ripples>(), nullptr, {.pageCells = 5}).Update(); }, {"power of two", "5"}));
}
} // namespace
} // namespace wm::test
