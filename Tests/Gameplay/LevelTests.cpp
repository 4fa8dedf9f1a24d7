#include "LevelTest.h"

#include <numbers>
#include <thread>

namespace wm::test
{
namespace
{
using Levels = LevelTest;

TEST_F(Levels, AnActorsLifeIsToldInOrder)
{
    const ActorPtr thing = StartThing(R"(
        Properties { startState = "First" }
        function Thing:Spawned() Note("spawned") end
        function Thing:Destroyed() Note("destroyed", self.state) end
        function Thing:BeginState() Note("begin", self.state) end
        function Thing:EndState() Note("end", self.state) end
        local First, Second = State("First"), State("Second")
        function First:Tick(seconds) Note(seconds) self:GotoState("Second") end
        function Second:Code() Note("code") self:Destroy() Note("never") end)");
    EXPECT_EQ(TakeTrace(), "spawned begin First");
    EXPECT_EQ(Advance(3, 0.25), "0.25 end First begin Second code destroyed Second");
    EXPECT_FALSE(thing->IsAlive());
    EXPECT_EQ(level->FindActor(thing->GetId()), nullptr);
    EXPECT_EQ(level->GetTime(), 0.75);
}

TEST_F(Levels, AStateThatEndStateChoosesWins)
{
    StartThing(R"(
        Properties { startState = "A" }
        local A = State("A") State("B") State("C")
        function A:EndState() Note("end") self:GotoState("C") end
        function Thing:BeginState() Note(self.state) end)")
        ->GotoState("B");
    EXPECT_EQ(TakeTrace(), "A end C");
}

TEST_F(Levels, TimersFireInOrderAndDoNotDrift)
{
    const ActorPtr thing = StartThing(R"(
        Properties { beats = 0 }
        function Thing:Beat() self.beats = self.beats + 1 end
        function Thing:Early() Note("early") self:ClearTimer("Cancelled") end
        function Thing:Cancelled() Note("never") end
        function Thing:Late() Note("late", Now()) end)");
    thing->SetTimer("Late", 0.1);
    thing->SetTimer("Late", 0.9);
    thing->SetTimer("Cancelled", 0.8);
    thing->SetTimer("Early", 0.7);
    EXPECT_EQ(Advance(2, 1.0), "early late 1");
    thing->SetTimer("Beat", 0.04, 0.04);
    Advance(600);
    EXPECT_EQ(thing->Get("beats"), Value(250));
    EXPECT_TRUE(ThrowsError([&] { thing->SetTimer("Nothing", 1.0); }, {"'Nothing'"}));
    EXPECT_TRUE(ThrowsError([&] { thing->SetTimer("Beat", -1.0); }, {"-1"}));
}

TEST_F(Levels, EventsWaitForTheEndOfTheTick)
{
    Start({{"Ear", R"(function Ear:Ping(n) Note(self.id, n) if n == 1 then self:Send("Ping", 2) end end)"},
           {"Heir", "Extends(Ear)"},
           {"Deaf", ""}});
    for (const char* name : {"Heir", "Deaf", "Ear"})
        level->Spawn(name);
    const Subscription listening = level->Subscribe([&](std::string_view event, const Arguments& arguments) {
        trace += Format(" game {} {}", event, arguments.at(0).ToString());
    });
    level->Broadcast("Ping", {1});
    EXPECT_EQ(TakeTrace(), "");
    EXPECT_EQ(Advance(1), "1 1 3 1 game Ping 1");
    level->FindActor(ActorId{1})->Destroy();
    EXPECT_EQ(Advance(2), "3 2");
}

TEST_F(Levels, AReferenceToADestroyedActorIsNil)
{
    EXPECT_EQ(Do(R"(local other = Spawn(Thing, { speed = 4 })
                    self.other = other
                    Note(self.other == other, self:FindNearest(Thing) == other)
                    other:Destroy()
                    Note(self.other, other.speed, #ListActors(Thing)))",
                 "Properties { other = Ref() }"),
              "true true nothing 4 1");
}

TEST_F(Levels, ANodeFollowsItsActorAndLeavesWithIt)
{
    options.groundHeight = [](float x, float) { return 2.0f * x; };
    const ActorPtr thing = StartThing("Properties { model = 'Puppet', grounded = true, position = Vector(1, 0, 0) }");
    EXPECT_EQ(thing->Get<APoint>("position"), APoint(1, 2, 0));
    thing->Set("position", APoint(3, 0, 4));
    thing->Set("yaw", std::numbers::pi / 2.0);
    level->GetScene()->Update();
    const APoint nose = thing->GetNode()->GetWorldTransform() * APoint(0, 0, 1);
    EXPECT_LT(Length(nose - APoint(4, 6, 4)), 1e-5f);

    EXPECT_TRUE(ThrowsError([&] { thing->Set("model", "Absent"); }, {"Thing.model", "'Absent'"}));
    EXPECT_EQ(thing->Get("model"), Value("Puppet"));
    thing->SetNode(Make<Node>());
    EXPECT_EQ(level->GetScene()->GetChildren().size(), 1U);
    EXPECT_EQ(level->GetScene()->FindObjectByName("Head"), nullptr);
    thing->Destroy();
    EXPECT_TRUE(level->GetScene()->GetChildren().empty());
}

TEST_F(Levels, AnActorMayOutliveItsLevel)
{
    const ActorPtr thing = StartThing("Properties { n = 3 } State('S') function Thing:F() Note('ran') end");
    thing->SetTimer("F", 1.0);
    level.reset();
    thing->Set("n", 4);
    thing->Call("F");
    thing->Send("F");
    thing->GotoState("S");
    thing->ClearTimer("F");
    thing->Destroy();
    EXPECT_EQ(thing->Get("n"), Value(3));
    EXPECT_EQ(TakeTrace(), "");
    EXPECT_TRUE(ThrowsError([&] { std::ignore = thing->GetLevel(); }, {"Thing#1"}));
}

TEST_F(Levels, ALevelIsNotTickedSavedOrLoadedFromWithin)
{
    options.functions["Save"] = [](Level& within) { std::ignore = within.SaveToMemory(); };
    options.functions["Tick"] = [](Level& within) { within.Tick(1.0); };
    EXPECT_TRUE(Says(Do("Save()"), {"saved only between"}));
    EXPECT_TRUE(Says(Do("Tick()"), {"ticked only between"}));
    EXPECT_TRUE(ThrowsError([&] { level->Tick(-1.0); }, {"-1"}));
}

TEST(LevelThreads, LevelsAreIndependent)
{
    const auto play = [](std::vector<std::byte>& result) {
        Pasture pasture;
        pasture.Populate();
        pasture.Run(300);
        result = pasture.level->SaveToMemory();
    };
    std::array<std::vector<std::byte>, 3> results;
    play(results[0]);
    std::thread other(play, std::ref(results[1]));
    play(results[2]);
    other.join();
    EXPECT_TRUE(results[0] == results[1] && results[0] == results[2]);
}
} // namespace
} // namespace wm::test
