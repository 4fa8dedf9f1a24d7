#include "Support/PipelineTest.h"

namespace wm::test
{
namespace
{
/// A white pane called Hero, below a node called Stage, fills a quarter of the view.
class Pitfall27 : public PipelineTest
{
protected:
    using enum Invisibility;

    Pitfall27()
    {
        hero->SetName("Hero");
        stage->SetName("Stage");
        stage->AttachChild(hero);
        scene->AttachChild(stage);
        renderer->SetClearColor({0, 0, 1, 1});
    }

    /// Holds if that is the cause, with and without a pipeline, and the text has the name and `words`.
    testing::AssertionResult IsStill(Invisibility cause, std::string_view words)
    {
        for (const Diagnosis& found : {Diagnose(*hero, *renderer, *scene, camera, pipeline.culling),
                                       Diagnose(*hero, *renderer, *scene, camera, pipeline)})
        {
            if (found.cause != cause || !found.text.starts_with("the visual 'Hero' ") ||
                found.text.find(words) == std::string::npos)
                return testing::AssertionFailure() << found.text;
        }
        return testing::AssertionSuccess();
    }

    /// The same after an Update; and the picture must agree.
    testing::AssertionResult Is(Invisibility cause, std::string_view words)
    {
        scene->Update();
        testing::AssertionResult result = IsStill(cause, words);
        if (!result || cause == MissingAttribute || cause == CannotBeDrawn)
            return result;
        const Float4 shade = Shoot()->GetTexel(msSide / 2 + 3, msSide / 2 + 1);
        return testing::AssertionResult((shade.y > 0.5f) == (cause == Visible)) << "green is " << shade.y;
    }

    VisualPtr hero = MakePane(MakeFlat(gWhiteShade), {}, {0.5f, 0.5f});
    NodePtr stage = Make<Node>();
};

TEST_F(Pitfall27, WhatShowsIsSaidToAndTheRendererIsLeftAsItWas)
{
    const Texture2DPtr before = Render();
    EXPECT_TRUE(IsStill(Visible, "is visible"));
    EXPECT_TRUE(SamePicture(*renderer->ReadColor(), *before));
    EXPECT_TRUE(SamePicture(*Render(), *before));
}

TEST_F(Pitfall27, InNoSceneOrNotUpdated)
{
    EXPECT_TRUE(IsStill(NotUpdated, "'Stage' above it was attached"));
    hero->SetTranslate({9, 0, 0});
    scene->Update();
    hero->SetTranslate({});
    EXPECT_TRUE(IsStill(NotUpdated, "call Update"));
    hero->SetModelBound({{9, 0, 0}, 1});
    EXPECT_TRUE(Is(NotUpdated, "UpdateModelBound"));
    scene->DetachChild(*stage);
    EXPECT_TRUE(Is(NotInScene, "'Stage' above it has no parent"));
}

TEST_F(Pitfall27, HiddenOrMasked)
{
    stage->SetVisibilityMask(6);
    pipeline.culling.mask = 9;
    EXPECT_TRUE(Is(Masked, "'Stage' above it has the visibility mask 0x6, and the view has 0x9"));
    hero->SetCulling(CullingMode::Hidden);
    EXPECT_TRUE(Is(Hidden, "it has CullingMode::Hidden"));
}

TEST_F(Pitfall27, OutsideEachPlane)
{
    camera->SetOrthographic(2, 1, 1, 10);
    const std::vector<std::pair<APoint, std::string_view>> cases{
        {{-3, 0, 0}, "1.29 m outside the left"},
        {{3, 0, 0}, "right"},
        {{0, -3, 0}, "bottom"},
        {{0, 3, 0}, "top"},
        {{0, 0, 9}, "behind"},
        {{0, 0, -9}, "far"},
        {{1.6f, 0, 0}, "0.1 m outside the right"}}; // its bound is in view, and its corners are not
    for (const auto& [place, words] : cases)
    {
        hero->SetTranslate(place);
        EXPECT_TRUE(Is(OutsideFrustum, words));
    }
    hero->SetTranslate({});
    pipeline.culling.clipPlanes = {HPlane{0, 1, 0, 5}, HPlane{1, 0, 0, -2}};
    EXPECT_TRUE(Is(OutsideFrustum, "clip plane 1"));
}

TEST_F(Pitfall27, SwitchedOff)
{
    const auto lever = Make<SwitchNode>();
    lever->SetName("Lever");
    const auto detail = Make<DlodNode>(DlodOptions{.thresholds = {2}});
    detail->AttachChild(stage);
    lever->AttachChild(detail);
    scene->AttachChild(lever);
    EXPECT_TRUE(Is(SwitchedOff, "an unnamed DlodNode"));
    detail->SetOptions({.thresholds = {20}});
    EXPECT_TRUE(Is(Visible, ""));
    lever->activeChild = 1;
    EXPECT_TRUE(Is(SwitchedOff, "'Lever'"));
}

TEST_F(Pitfall27, BehindAPortal)
{
    camera->SetPerspective(0.4f, 1, 0.1f, 100);
    const auto house = Make<ConvexRegionManager>();
    const auto cellar = Make<ConvexRegion>(APoint(-2, -2, -2), APoint(2, 2, 2));
    cellar->SetName("Cellar");
    cellar->AttachChild(stage);
    const PortalPtr door = house->Connect(Make<ConvexRegion>(APoint(-2, -2, 2), APoint(2, 2, 9)), cellar,
                                          {{-1, -1, 2}, {1, -1, 2}, {1, 1, 2}, {-1, 1, 2}});
    scene->AttachChild(house);
    EXPECT_TRUE(Is(Visible, ""));
    door->open = false;
    EXPECT_TRUE(Is(BehindPortal, "'Cellar'"));
}

TEST_F(Pitfall27, EmptyNanOrWithNoSize)
{
    stage->SetScale({1, 0, 1});
    EXPECT_TRUE(Is(ZeroScale, "'Stage' above it has a scale of (1, 0, 1)"));
    stage->SetScale({1, 1, 0});
    EXPECT_TRUE(Is(Visible, ""));
    stage->SetUniformScale(0.002f);
    EXPECT_TRUE(Is(SmallerThanAPixel, "0.091 of one across"));
    stage->SetTranslate({NAN, 0, 0});
    EXPECT_TRUE(Is(NotANumber, "'Stage'"));
    hero->SetDrawRange({0, 2});
    EXPECT_TRUE(Is(Empty, "draw range"));
    hero->SetGeometry(nullptr);
    EXPECT_TRUE(Is(Empty, "no geometry"));
}

TEST_F(Pitfall27, FacingAwayUnlessABillboardTurnsIt)
{
    const auto board = Make<BillboardNode>();
    board->SetRotate(HQuaternion::FromAxisAngle({0, 1, 0}, gPi));
    stage->SetRotate(board->GetRotate());
    EXPECT_TRUE(Is(FacingAway, "winding"));
    board->AttachChild(hero);
    scene->AttachChild(board);
    EXPECT_TRUE(Is(Visible, ""));
}

TEST_F(Pitfall27, FailingTheDepthOrStencilTest)
{
    stage->SetOverrideStates({.stencil = StencilState{.enabled = true, .reference = 1, .front = {StencilTest::Equal}}});
    EXPECT_TRUE(Is(FailsStencilTest, "stencil"));
    stage->SetOverrideStates({.depth = DepthState{DepthTest::Farther}});
    EXPECT_TRUE(Is(FailsDepthTest, "DepthState"));
    stage->SetOverrideStates({});
    const VisualPtr wall = Add(MakePane(MakeFlat(gRedShade), {0, 0, 1}));
    wall->SetName("Wall");
    Add(MakePane(MakeFlat(gRedShade, "cull = front;"), {0, 0, 2})); // which hides nothing
    EXPECT_TRUE(Is(FailsDepthTest, "its 1024 pixels: it is behind the visual 'Wall'"));
    wall->SetTranslate({-1, 0, 1});
    EXPECT_TRUE(Is(Visible, ""));
}

TEST_F(Pitfall27, TransparentOrBlack)
{
    hero->SetEffectInstance(MakeFlat({1, 1, 1, 0}, "blend = alpha;"));
    EXPECT_TRUE(Is(Transparent, "alpha"));
    hero->SetEffectInstance(
        MetallicRoughnessEffect::CreateInstance({.baseColor = {1, 1, 1, 0.2f}, .alphaMode = AlphaMode::Mask}));
    EXPECT_TRUE(Is(Transparent, "discards"));
    hero->SetEffectInstance(MakeFlat({0, 0, 0, 1}));
    EXPECT_TRUE(Is(Black, "any light"));
    hero->SetEffectInstance(MakeFlat({0, 0, 0, 0.5f}, "blend = alpha;"));
    EXPECT_TRUE(IsStill(Visible, ""));
    hero->SetEffectInstance(MetallicRoughnessEffect::CreateInstance({.transmission = {.strength = 1}}));
    EXPECT_TRUE(IsStill(Visible, ""));
}

TEST_F(Pitfall27, LackingAnAttributeOrAnEffect)
{
    Add(MakePane(nullptr))->SetName("Other");
    EXPECT_TRUE(Is(CannotBeDrawn, "'Other' has no effect"));
    hero->SetEffectInstance(VertexColor3Effect::CreateInstance());
    EXPECT_TRUE(Is(MissingAttribute, "no COLOR0"));
    hero->SetEffectInstance(nullptr);
    EXPECT_TRUE(Is(CannotBeDrawn, "SetEffectInstance"));
}

TEST_F(Pitfall27, UnlitOrInShadow)
{
    hero->SetEffectInstance(MetallicRoughnessEffect::CreateInstance(gChalk));
    EXPECT_TRUE(Is(Unlit, "no light"));
    PutLight(LightType::Directional, {}, {1, 0, -1});
    pipeline.settings.shadows.resolution = 256;
    EXPECT_TRUE(Is(Visible, ""));
    Add(MakePane(MakeFlat(gRedShade), {-3, 0, 3}));
    scene->Update();
    EXPECT_EQ(Diagnose(*hero, *renderer, *scene, camera, pipeline).cause, Unlit);
    EXPECT_EQ(Diagnose(*hero, *renderer, *scene, camera).cause, Visible);
}
} // namespace
} // namespace wm::test
