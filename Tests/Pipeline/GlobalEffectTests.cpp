#include "Support/PipelineTest.h"

namespace wm::test
{
namespace
{
using GlobalEffects = PipelineTest;

/// Draws its set from half a metre further to the left.
class Shift : public GlobalEffect
{
    WM_OBJECT(Shift, GlobalEffect)

    void Draw(Renderer& renderer, const VisibleSet& visibleSet, const DrawOptions& options) override
    {
        ++calls;
        Camera& viewer = *renderer.GetCamera();
        viewer.SetPosition(viewer.GetPosition() - AVector(0.5f, 0, 0));
        renderer.Draw(visibleSet, options);
        viewer.SetPosition(viewer.GetPosition() + AVector(0.5f, 0, 0));
    }

    int calls = 0;
};

NodePtr Group(std::initializer_list<SpatialPtr> children)
{
    auto node = Make<Node>();
    for (const SpatialPtr& child : children)
        node->AttachChild(child);
    return node;
}

TEST_F(GlobalEffects, ANodesStatesReachItsSubtreeAndGiveWayToInnerOnesAndTheRenderers)
{
    const auto white = MakeFlat(gWhiteShade);
    const auto column = [&](float x) { return MakePane(white, {x, 0, 0}, {0.2f, 1}); };
    const NodePtr inner = Group({column(-0.25f)});
    const NodePtr outer = Group({column(-0.75f), inner, Group({column(0.25f)})});
    outer->SetOverrideStates({.alpha = AlphaState{.write = {true, false, false, true}}});
    inner->SetOverrideStates({.alpha = AlphaState{.write = {false, true, false, true}}});
    scene = Group({outer, column(0.75f)});
    const auto colors = [](const Texture2DPtr& picture) {
        return std::array{GetPixel(*picture, 8, 9), GetPixel(*picture, 24, 9), GetPixel(*picture, 40, 9),
                          GetPixel(*picture, 56, 9)};
    };
    EXPECT_EQ(colors(Render()), (std::array{gRed, gGreen, gRed, gWhite}));

    inner->SetOverrideStates({.cull = CullState{CullFace::Neither}});
    scene->Update();
    renderer->ClearBuffers();
    renderer->Draw(culler.ComputeVisibleSet(*inner, *camera));
    EXPECT_EQ(colors(renderer->ReadColor()), (std::array{gBlack, gRed, gBlack, gBlack}));
    renderer->SetOverrideStates({.alpha = AlphaState{}});
    EXPECT_EQ(colors(Render()), (std::array{gWhite, gWhite, gWhite, gWhite}));
}

TEST_F(GlobalEffects, ANodeThatBlendsSortsItsSubtreeAfterWhatIsOpaque)
{
    const NodePtr ghost = Group({MakePane(MakeFlat({1, 0, 0, 0.5f}), {0, 0, 1})});
    ghost->SetOverrideStates({.alpha = AlphaState{.blend = true}});
    scene = Group({ghost, MakePane(MakeFlat(gGreenShade))});
    EXPECT_TRUE(IsNear(At(*Shoot(), {}), {0.5f, 0.5f, 0, 1}));
}

TEST_F(GlobalEffects, TheyDrawAWholeSetOrANodesSubtreeOnceAndNest)
{
    const auto square = [](const Float4& shade, float y) {
        return MakePane(MakeFlat(shade), {-0.5f, y, 0}, {0.1f, 0.1f});
    };
    const auto first = Make<Shift>();
    const auto second = Make<Shift>();
    const NodePtr inner = Group({square(gBlueShade, -0.5f)});
    const NodePtr outer = Group({square(gGreenShade, 0), inner});
    outer->SetGlobalEffect(first);
    inner->SetGlobalEffect(second);
    scene = Group({outer, square(gRedShade, 0.5f)});
    PutLight(LightType::Directional, {}, {0, 0, -1});
    const Texture2DPtr picture = Shoot();
    EXPECT_TRUE(IsNear(At(*picture, {-0.5f, 0.5f, 0}), gRedShade));
    EXPECT_TRUE(IsNear(At(*picture, {0, 0, 0}), gGreenShade));
    EXPECT_TRUE(IsNear(At(*picture, {0.5f, -0.5f, 0}), gBlueShade));
    EXPECT_TRUE(IsNear(At(*picture, {-0.5f, 0, 0}), {0, 0, 0, 1}));
    EXPECT_EQ(std::pair(first->calls, second->calls), std::pair(1, 1));

    renderer->ClearBuffers();
    renderer->Draw(culler.ComputeVisibleSet(*scene, *camera), Make<Shift>());
    EXPECT_TRUE(PixelIs(*renderer->ReadColor(), 32, 16, gRed));
}

TEST_F(GlobalEffects, BelowANodesEffectEachQueueKeepsItsStage)
{
    Add(MakePane(MakeFlat({0, 0.5f, 0, 1}), {0, 0, -2}, {2, 2}));
    Put(StandardMesh::Rectangle({0.2f, 1}), {.roughness = 0.0f, .transmission = {1.0f}}, {-1, 0, 0});
    Add(MakePane(MakeFlat({1, 0, 0, 0.5f}, "blend = alpha;"), {-0.5f, 0, 0}, {0.2f, 1}));
    Add(MakePane(MakeFlat(gBlueShade, "queue = overlay;"), {0, 0, -3}, {0.2f, 1}));
    for (const Transparency transparency : {Transparency::Sorted, Transparency::Weighted})
    {
        pipeline.settings.transparency = transparency;
        scene->SetGlobalEffect(Make<Shift>());
        const Texture2DPtr picture = Shoot();
        EXPECT_TRUE(IsNear(At(*picture, {-0.5f, 0, 0}), {0, 0.48f, 0, 1}, 0.01f));
        EXPECT_TRUE(IsNear(At(*picture, {0, 0, 0}), {0.5f, 0.25f, 0, 1}, 0.01f));
        EXPECT_TRUE(IsNear(At(*picture, {0.5f, 0, 0}), gBlueShade));
    }
}

TEST_F(GlobalEffects, PlanarEffectsNestAndAHiddenPlaneStaysHidden)
{
    const VisualPtr floor = PutGround(3, MakeFlat({0, 0, 0, 1}));
    const VisualPtr wall = MakePane(MakeFlat(gWhiteShade), {0, 3, -3}, {6, 3});
    const VisualPtr ball = Put(StandardMesh::Sphere(0.4f), MakeFlat(gRedShade), {-1, 1, 0});
    const auto sun = Make<Light>();
    sun->direction = {2, 0, -3};
    scene->DetachAllChildren();
    const NodePtr room = Group({wall, ball});
    const NodePtr below = Group({floor});
    room->SetGlobalEffect(Make<PlanarShadowEffect>(std::vector<PlanarShadowEffect::Plane>{{wall, sun}}));
    scene = Group({room, below});
    scene->SetGlobalEffect(Make<PlanarReflectionEffect>(std::vector<PlanarReflectionEffect::Plane>{{floor, 0.5f}}));
    camera->SetPerspective(1, 1, 0.1f, 100);
    camera->LookAt({0, 2.5f, 8}, {0, 0.5f, 0});
    const Texture2DPtr picture = Shoot(128);
    EXPECT_TRUE(IsNear(At(*picture, {1, 1, -3}), {0.5f, 0.5f, 0.5f, 1}, 2e-3f));
    EXPECT_TRUE(IsNear(At(*picture, {-1, -1, 0}), {0.5f, 0, 0, 1}, 2e-3f));
    EXPECT_TRUE(IsNear(At(*picture, {2.5f, -1, -3}), {0.5f, 0.5f, 0.5f, 1}, 2e-3f));
    EXPECT_TRUE(IsNear(At(*picture, {5, -1, -3}), {0, 0, 0, 1})); // beside the mirror

    below->SetCulling(CullingMode::Hidden);
    EXPECT_TRUE(IsNear(At(*Shoot(128), {-1, -1, 0}), {0, 0, 0, 1}));
}

TEST_F(GlobalEffects, TwoMirrorsShowImagesInTheirPlacesAndNothingFromBehind)
{
    const VisualPtr floor = PutGround(3, MakeFlat(gBlueShade));
    const VisualPtr wall = MakePane(MakeFlat(gGreenShade), {0, 3, -3}, {3, 3}); // in no scene
    Put(StandardMesh::Sphere(0.4f), MakeFlat(gRedShade), {-1, 1, 0});
    Put(StandardMesh::Sphere(0.4f), MakeFlat(gRedShade), {1, 1, 9});     // behind the camera
    Put(StandardMesh::Sphere(0.4f), MakeFlat(gRedShade), {1.5f, -1, 0}); // below the floor
    Add(MakePane(MakeFlat({0, 0, 0, 0.5f}, "blend = alpha;"), {0, 2.75f, 6}, {0.3f, 0.1f}));
    scene->SetGlobalEffect(
        Make<PlanarReflectionEffect>(std::vector<PlanarReflectionEffect::Plane>{{floor, 0.25f}, {wall, 0.5f}}));
    for (const bool perspective : {true, false})
    {
        perspective ? camera->SetPerspective(1, 1, 0.1f, INFINITY) : camera->SetOrthographic(8, 1, 0.1f, 100);
        camera->LookAt({0, 2.5f, 8}, {0, 0.5f, 0});
        pipeline.settings.samples = perspective ? 4 : 1;
        const Texture2DPtr picture = Shoot(128);
        EXPECT_TRUE(IsNear(At(*picture, {-1, 1, 0}), gRedShade));
        EXPECT_TRUE(IsNear(At(*picture, {-1, 1, -6}), {0.5f, 0.5f, 0, 1}, 2e-3f));
        EXPECT_TRUE(IsNear(At(*picture, {2.5f, 0, 2}), {0, 0, 0.75f, 1}, 2e-3f));
        EXPECT_EQ(At(*picture, {1.5f, 1, 0}).x, 0);
        if (!perspective)
            continue;
        EXPECT_TRUE(IsNear(At(*picture, {-1, -1, 0}), {0.25f, 0, 0.75f, 1}, 2e-3f));
        EXPECT_TRUE(IsNear(At(*picture, {1, 1, -15}), {0.5f, 0.5f, 0, 1}, 2e-3f));
        EXPECT_TRUE(IsNear(At(*picture, {0.2f, 2.75f, 6}), {0, 0.25f, 0, 1}, 2e-3f));
    }
}

TEST_F(GlobalEffects, AMirrorImageIsLitAndShadowedAsTheThingIs)
{
    const VisualPtr floor = PutGround(3, MakeFlat({0, 0, 0, 1}));
    Put(StandardMesh::Rectangle({1, 1}), MakeMatt(), {0, 1, 0});
    Put(StandardMesh::Box({0.5f, 1, 0.1f}), MakeFlat(gRedShade), {3.5f, 1, 3});
    PutLight(LightType::Directional, {}, {-1, 0, -1});
    scene->SetGlobalEffect(Make<PlanarReflectionEffect>(std::vector<PlanarReflectionEffect::Plane>{{floor, 1.0f}}));
    camera->SetPerspective(1, 1, 0.1f, 100);
    camera->LookAt({0, 2, 4}, {});
    const Texture2DPtr picture = Shoot();
    for (const float y : {1.0f, -1.0f})
    {
        EXPECT_NEAR(At(*picture, {-0.5f, y, 0}).x, std::sqrt(0.5f), 0.01f);
        EXPECT_NEAR(At(*picture, {0.5f, y, 0}).x, 0, 0.01f);
    }
}

TEST_F(GlobalEffects, PlanarShadowsFallOnEachPlaneOnceAndNotFromBehindIt)
{
    const VisualPtr floor = PutGround(3, MakeFlat(gWhiteShade));
    const VisualPtr wall = MakePane(MakeFlat(gWhiteShade), {0, 3, -3}, {3, 3});
    const VisualPtr ball = Put(StandardMesh::Sphere(0.4f), MakeFlat(gRedShade), {-1, 2, 0});
    Add(Clone(ball));
    Add(Clone(ball))->SetTranslate({0, -1, 2});
    const auto sun = Make<Light>();
    sun->direction = {1, -1, 0};
    const auto lamp = Make<Light>(LightType::Point);
    lamp->position = {-2, 2, 3};
    const auto shadows =
        Make<PlanarShadowEffect>(std::vector<PlanarShadowEffect::Plane>{{floor, sun, {0, 0, 1, 0.5f}}, {wall, lamp}});
    camera->SetPerspective(1, 1, 0.1f, 100);
    camera->LookAt({0, 5, 7}, {0, 1, 0});
    scene->Update();
    renderer->ClearBuffers();
    renderer->Draw(culler.ComputeVisibleSet(*scene, *camera), shadows);
    const Texture2DPtr picture = renderer->ReadColor();
    EXPECT_TRUE(IsNear(At(*picture, {1, 0, 0}), {0.5f, 0.5f, 1, 1}, 0.01f));
    for (const float x : {-0.55f, 0.0f, 0.55f})
        EXPECT_TRUE(IsNear(At(*picture, {x, 2, -3}), {0.5f, 0.5f, 0.5f, 1}, 0.01f));
    for (const APoint& lit : {APoint(1.8f, 0, 0), APoint(1.1f, 2, -3), APoint(-1, 0, 2)})
        EXPECT_TRUE(IsNear(At(*picture, lit), gWhiteShade));

    Restart({.width = msSide, .height = msSide, .stencil = false});
    EXPECT_TRUE(
        ThrowsError([&] { renderer->Draw(culler.GetVisibleSet(), shadows); }, {"PlanarShadowEffect", "stencil"}));
}

TEST_F(GlobalEffects, ScreenRectanglesLieInFrontOfTheSceneOrBehindIt)
{
    const ScreenTarget screen;
    const VisualPtr front = ScreenTarget::CreateRectangle({0.25f, 0.5f}, {0.75f, 0.75f});
    const VisualPtr back = ScreenTarget::CreateRectangle({0, 0}, {1, 1}, 1.0f);
    front->SetEffectInstance(MakeEffect("", "vec4(step(0.5, uv), 1.0, 1.0)")->CreateInstance());
    back->SetEffectInstance(MakeFlat(gGreenShade));
    Add(MakePane(MakeFlat(gRedShade), {-1, 0, 0}));
    Render();
    screen.Draw(*renderer, *back);
    screen.Draw(*renderer, *front);
    const Texture2DPtr picture = renderer->ReadColor();
    EXPECT_EQ(CountPixels(*picture, gGreen), 32 * 64 - 16 * 16);
    EXPECT_TRUE(PixelIs(*picture, 16, 32, gBlue) && PixelIs(*picture, 47, 47, gWhite) &&
                PixelIs(*picture, 15, 32, gRed));
    EXPECT_EQ(renderer->GetCamera(), camera);
}

TEST_F(GlobalEffects, AProjectorThrowsItsPictureAlongItsRays)
{
    const auto projector = Make<Projector>();
    projector->SetPerspective(gPi / 2, 1, 0.1f, 10);
    projector->SetPosition({0.25f, 0, 2});
    const auto effect =
        MakeEffect("object mat4 thrown : ProjectorMatrix; vec4 Divide(vec4 p) { return vec4(p.xy / p.w, 0, 1); }",
                   "Divide(thrown * vec4(place, 1.0))")
            ->CreateInstance();
    effect->SetConstant("thrown", Make<ProjectorMatrixConstant>(projector));
    EXPECT_TRUE(IsNear(Probe(*MakePane(effect)), {0.5f - 0.25f / 4, 0.5f, 0, 1}));
}
} // namespace
} // namespace wm::test
