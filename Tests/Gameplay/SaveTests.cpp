#include "LevelTest.h"
#include "Support/KeptClasses.h"
#include <Wildmere/Core/InputOutput/File.h>

#include <fstream>

namespace wm::test
{
namespace
{
class Saves : public LevelTest
{
protected:
    /// Saves a level with one Thing, a second old, and loads it with another script.
    ActorPtr Carry(const std::string& before, const std::string& after)
    {
        StartThing(before);
        Advance(4, 0.25);
        const std::vector<std::byte> saved = level->SaveToMemory();
        Start({{"Thing", after}}).Load(saved, "Old.save");
        return level->FindActor(ActorId{1});
    }
};

TEST_F(Saves, ALevelThatIsReloadedAtEveryTickRunsAsAnUnbrokenOne)
{
    Pasture unbroken;
    Pasture broken;
    unbroken.Populate();
    broken.Populate();
    for (int tick = 0; tick < 400; ++tick)
    {
        broken.level->Load(broken.level->SaveToMemory(), "memory");
        broken.Run(1);
        unbroken.Run(1);
    }
    EXPECT_EQ(DescribeShared(broken.level->GetFacts()), DescribeShared(unbroken.level->GetFacts()));
    EXPECT_TRUE(broken.level->SaveToMemory() == unbroken.level->SaveToMemory());
    EXPECT_GT(unbroken.level->ListActors("Wolf").at(0)->GetFacts()->Get<int>("meals"), 1);
    EXPECT_EQ(log.Count(""), 0);
}

TEST_F(Saves, ClassesMayGainAnythingAndLoseProperties)
{
    const ActorPtr thing = Carry(R"(
        Properties { startState = "S", kept = 0, lost = 1, bag = { coins = 0, lint = 0 } }
        function Thing:Ring() end
        local S = State("S")
        function S:Code()
            self.kept, self.bag.coins = 5, 6
            self:SetTimer("Ring", 9)
            ::Rest:: self:Sleep(2) Note("old")
        end)",
                                 R"(
        Properties { startState = "A", added = "new", kept = 0.5, bag = { coins = 0, keys = 2 } }
        function Thing:Added() end
        State("A")
        local S = State("S")
        function S:Code()
            self:Sleep(7) self:MoveTo(Vector())
            ::Rest:: self:Sleep(100) Note("new", Now())
        end)");
    EXPECT_EQ(thing->Get("added"), Value("new"));
    EXPECT_EQ(thing->Get("kept"), Value(5.0));
    EXPECT_EQ(thing->Get("bag").ToString(), "{coins = 6, keys = 2}");
    EXPECT_EQ(Advance(8, 0.25), "new 2.25");
    for (const char* lost : {"Old.save: Thing has no property 'lost'", "no member 'lint'", "no function Ring"})
        EXPECT_EQ(log.Count(lost), 1) << lost;
}

TEST_F(Saves, CodeWhoseWaitHasGoneGoesOnFromItsLabel)
{
    const std::string start = "Properties { startState = 'S' } local S = State('S') function S:Code() Note('start') ";
    Carry(start + "::L:: self:Sleep(9) end", start + "::L:: Note('label') self:FinishAnim() end");
    EXPECT_EQ(Advance(1), "label");
    Carry(start + "::L:: self:Sleep(9) end", start + "end");
    EXPECT_EQ(Advance(1), "start");
    EXPECT_EQ(log.Count("code of Thing in the state S has changed"), 2);
}

TEST_F(Saves, EveryIncompatibleChangeIsReportedAndNothingIsLost)
{
    EXPECT_TRUE(ThrowsError([&] { Carry("Properties { a = 1.5, b = 'x' }", "Properties { a = 1, b = false }"); },
                            {"Old.save", "Thing.a: expected an integer", "Thing.b: expected a boolean"}));
    EXPECT_TRUE(
        ThrowsError([&] { Carry("State('S') Properties { startState = 'S' }", ""); }, {"Thing has no state 'S'"}));

    StartThing("");
    const std::vector<std::byte> saved = level->SaveToMemory();
    const ActorPtr other = Start({{"Other", ""}}).Spawn("Other");
    const std::vector<std::byte> before = level->SaveToMemory();
    EXPECT_TRUE(ThrowsError([&] { level->Load(saved, "Old.save"); }, {"Old.save", "no class 'Thing'"}));
    for (std::size_t size = 0; size < before.size(); ++size)
        ASSERT_TRUE(ThrowsError([&] { level->Load(std::span(before).first(size), "Cut.save"); }, {"Cut.save"}));
    EXPECT_TRUE(other->IsAlive());
    EXPECT_TRUE(level->SaveToMemory() == before);
}

TEST_F(Saves, FactsAreKeptByName)
{
    const std::string script =
        "Properties { schema = 'S', context = 'it' } function Thing:Spawned() self.facts.b = 7 end";
    const auto describe = [](std::string_view facts) {
        return MakeFacts(Format(R"({{"schemas": {{"S": {{"facts": {}}}}}}})", facts));
    };
    options.facts = describe(R"({"b": {"type": "integer"}, "c": {"type": "text"}})");
    StartThing(script);
    const std::vector<std::byte> saved = level->SaveToMemory();

    options.facts = describe(R"({"a": {"type": "boolean", "default": true}, "b": {"type": "number"}})");
    Start({{"Thing", script}}).Load(saved, "Old.save");
    EXPECT_EQ(DescribeShared(level->GetFacts()), "it a=true b=7\n");
    EXPECT_EQ(log.Count("no fact 'c'"), 1);
    const FactComponentPtr squatter = Start({{"Thing", script}}).GetFacts().Add("it", "S");
    EXPECT_TRUE(ThrowsError([&] { level->Load(saved, "Old.save"); }, {"context 'it'"}));

    options.facts = describe(R"({"b": {"type": "text"}})");
    EXPECT_TRUE(
        ThrowsError([&] { Start({{"Thing", script}}).Load(saved, "Old.save"); }, {"fact S.b", "expected text"}));
}

TEST_F(Saves, AClassMayGainASchemaAndAPropertyForAFact)
{
    options.facts = MakeFacts(R"({"schemas": {"S": {"facts": {"n": {"type": "integer"}}}}})");
    Carry("Properties { n = 4 }", "Properties { n = 0, schema = 'S', context = 'game' }");
    EXPECT_EQ(DescribeShared(level->GetFacts()), "game n=4\n");
    const ActorPtr thing = Carry("Properties { schema = 'S' } function Thing:Spawned() self.facts.n = 7 end",
                                 "Properties { schema = 'S', n = 1 }");
    EXPECT_EQ(thing->Get("n"), Value(7));
    EXPECT_EQ(thing->GetFacts()->Get("n"), Value(7));
}

std::filesystem::path GetKeptGameFile(const char* name)
{
    return GetSourceFolder() / "Tests/Gameplay/Version1" / name;
}

void PlayUpToTheKeptSave(const Pasture& pasture)
{
    pasture.Populate();
    pasture.Run(250);
    pasture.level->Broadcast("Howl", {"kept", 3});
}

// Once released, the files in Version1/ never change, and nor do Pasture's scripts.
TEST_F(Saves, KeptFilesLoadWhole)
{
    EXPECT_EQ(ListUnkeptClasses(), std::vector<std::string>());

    Pasture pasture;
    pasture.level->Load(GetKeptGameFile("Pasture.save"));
    const std::vector<std::byte> facts = ReadFile(GetKeptGameFile("Pasture.txt"));
    EXPECT_EQ(DescribeShared(pasture.level->GetFacts()),
              std::string(reinterpret_cast<const char*>(facts.data()), facts.size()));
    Pasture unbroken;
    PlayUpToTheKeptSave(unbroken);
    for (const Pasture* each : {&pasture, &unbroken})
        each->Run(200);
    EXPECT_EQ(DescribeShared(pasture.level->GetFacts()), DescribeShared(unbroken.level->GetFacts()));
    EXPECT_EQ(pasture.level->GetTime(), unbroken.level->GetTime());
    EXPECT_EQ(pasture.level->Random(), unbroken.level->Random());
    for (const auto& [kind, property] : {std::pair("Sheep", "heard"), {"Wolf", "memory"}, {"Wolf", "prey"}})
        EXPECT_EQ(pasture.level->ListActors(kind).at(0)->Get(property).ToString(),
                  unbroken.level->ListActors(kind).at(0)->Get(property).ToString());
    EXPECT_EQ(log.Count(""), 0);

    ResourceManager kept;
    kept.Mount(GetKeptGameFile("Rules.wmpk"));
    Level ruled(
        {.scripts = LoadScripts(kept), .resources = &kept, .facts = std::make_shared<CookedFacts>(kept, "Facts")});
    const ActorPtr archer = ruled.Spawn("Archer");
    EXPECT_EQ(archer->GetFacts()->Get("bows").ToString(), "{{aim = (1, 2, 3), arrows = 6}}");
    EXPECT_TRUE(archer->GetFacts()->Matches("Calm"));
    EXPECT_EQ(&archer->GetNode()->GetType(), &FactNode::GetClassType());
    EXPECT_EQ(GetFingerprint(*kept.Load<FactConstant>("Fear")), GetFingerprint(FactConstant("fear", "game")));
}

// Run with --gtest_also_run_disabled_tests. It writes into the working folder.
TEST_F(Saves, DISABLED_WriteThoseOfThisVersion)
{
    Pasture pasture;
    PlayUpToTheKeptSave(pasture);
    pasture.level->Save("Pasture.save");
    EXPECT_TRUE(std::ofstream("Pasture.txt", std::ios::binary) << DescribeShared(pasture.level->GetFacts()));

    resources.Add("Rules", "Archer",
                  MakeScripts({{"Archer", "Properties { schema = 'Archer', model = 'Post' }"}}).front());
    resources.Add("Rules", "Facts",
                  MakeFacts(R"({
        "structs": {"Bow": {"arrows": {"type": "integer", "default": 6}, "aim": {"type": "vector"}}},
        "schemas": {"Person": {"facts": {"fear": {"type": "number", "local": true}}},
                    "Archer": {"extends": "Person", "facts": {"bows": {"type": "Bow[]", "default": [{"aim": [1, 2, 3]}]}}}},
        "queries": {"Calm": {"schema": "Person", "where": {"not": {"fact": "fear", ">": 0.5}}}}})")
                      ->GetSchemas());
    resources.Add("Rules", "Post", Make<FactNode>());
    resources.Add("Rules", "Fear", Make<FactConstant>("fear", "game"));
    resources.SavePackage("Rules.wmpk");
}
} // namespace
} // namespace wm::test
