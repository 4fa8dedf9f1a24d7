#include "../Support/Games.h"
#include "Support/Drawing.h"

namespace wm::test
{
namespace
{
class FactPictures : public DrawingTest
{
protected:
    FactPictures()
    {
        const VisualEffectInstancePtr effect = MakeEffect("object float heat; object vec3 tint; material int alarm;",
                                                          "vec4(tint + vec3(heat, 0, alarm), 1)")
                                                   ->CreateInstance();
        effect->SetConstant("heat", Make<FactConstant>("heat"));
        effect->SetConstant("tint", Make<FactConstant>("tint"));
        effect->SetConstant("alarm", Make<FactConstant>("alarm", "game"));
        lamp = MakePane(effect, {}, {0.5f, 1.0f});
        resources.AddWithDependencies("Lamps", "Lamp", lamp);
        scene = level.GetScene();
    }

    ActorPtr Light(float x)
    {
        return level.Spawn("Actor", {{"model", "Lamp"}, {"schema", "Lamp"}, {"position", Float3{x, 0, 0}}});
    }

    VisualPtr lamp;
    ResourceManager resources;
    Level level{{.resources = &resources, .facts = MakeFacts(R"({"schemas": {
        "Lamp": {"facts": {"heat": {"type": "number"}, "tint": {"type": "vector"}}},
        "Game": {"facts": {"alarm": {"type": "boolean", "default": true}}}}})")}};
};

TEST_F(FactPictures, EachActorShowsItsOwnFactsInOneDrawAndAfterALoad)
{
    Light(-0.5f)->GetFacts()->Set("heat", 1);
    Light(0.5f)->GetFacts()->Set("tint", Float3{0, 1, 0});
    Texture2DPtr picture = Render();
    EXPECT_TRUE(PixelIs(*picture, 10, 32, gRed));
    EXPECT_TRUE(PixelIs(*picture, 50, 32, gGreen));
    EXPECT_EQ(renderer->GetStatistics().drawCalls, 1U);

    level.Load(level.SaveToMemory(), "memory");
    const FactComponentPtr game = level.GetFacts().Add("game", "Game");
    level.ListActors().front()->GetFacts()->Set("heat", 0);
    picture = Render();
    EXPECT_TRUE(PixelIs(*picture, 10, 32, gBlue));
    EXPECT_TRUE(PixelIs(*picture, 50, 32, {0, 255, 255, 255}));
}

TEST_F(FactPictures, WithNoFactItIsZero)
{
    scene = Make<Node>();
    Add(Clone(lamp));
    renderer->SetClearColor({1, 1, 1, 1});
    EXPECT_TRUE(PixelIs(*Render(), 32, 32, gBlack));
}
} // namespace
} // namespace wm::test
