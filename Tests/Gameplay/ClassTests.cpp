#include "LevelTest.h"

#include <algorithm>

namespace wm::test
{
namespace
{
using Classes = LevelTest;

TEST_F(Classes, ScriptsThatReferToEachOtherLoadInAnyOrder)
{
    Sources sources{{"A", "Extends(C) Properties { twice = function() return 2 * B.thrice end, friend = Ref(B) }"},
                    {"B", "Extends(A) Properties { thrice = function() return 3 * A.once end, once = 100 }"},
                    {"C", "Properties { once = 7, heir = Ref(B) }"}};
    do
    {
        const ActorPtr b = Start(sources).Spawn("B");
        EXPECT_EQ(b->Get("twice"), Value(42));
        EXPECT_EQ(b->Get("once"), Value(100));
        EXPECT_TRUE(b->IsA("C") && b->IsA("Actor") && !level->Spawn("C")->IsA("A"));
    } while (std::ranges::next_permutation(sources).found);
}

TEST_F(Classes, WhatIsWrongWithOneIsNamed)
{
    EXPECT_TRUE(Refuses({{"A", "Extends(B)"}, {"B", "Extends(A)"}}, {".lua", "A -> B -> A"}));
    EXPECT_TRUE(Refuses({{"A", "Properties { x = function() return A.y end, y = function() return A.x end }"}},
                        {"A.lua", "A.x -> A.y -> A.x"}));
    EXPECT_TRUE(Refuses({{"A", "\nExtends(Missing)"}}, {"A.lua:2:", "'Missing' is not defined"}));
    EXPECT_TRUE(Refuses({{"A", "Extends('Missing')"}}, {"A.lua", "no such class"}));
    EXPECT_TRUE(Refuses({{"A", "\n\nx = = 1"}}, {"A.lua:3:"}));
    EXPECT_TRUE(Refuses({{"A", "Properties { speed = 'fast' }"}}, {"A.lua", "A.speed", "expected a number"}));
    EXPECT_TRUE(Refuses({{"A", "Properties { speed = -1 }"}}, {"A.lua", "A.speed", "negative"}));
    EXPECT_TRUE(Refuses({{"A", "Properties { items = {} }"}}, {"A.items", "empty list"}));
    EXPECT_TRUE(Refuses({{"A", "Properties { x = Actor.speed }"}}, {"A.lua:1:", "within a function"}));
    EXPECT_TRUE(Refuses({{"A", "Properties { x = Ref('Nobody') }"}}, {"A.x", "no class 'Nobody'"}));
    EXPECT_TRUE(Refuses({{"A", "Properties { startState = 'Lost' }"}}, {"A.lua", "Lost"}));
    EXPECT_TRUE(Refuses({{"A", "function A:Destroy() end"}}, {"A.lua", "'Destroy' is the engine's"}));
    EXPECT_TRUE(Refuses({{"A", "function A:speed() end"}}, {"A.speed is both"}));
    EXPECT_TRUE(Refuses({{"A", "function A:F() end\nfunction A:F() end"}}, {"A.lua:2:", "twice"}));
    EXPECT_TRUE(Refuses({{"A", "function B:F() end"}, {"B", ""}}, {"A.lua:1:", "only its own script"}));
    EXPECT_TRUE(Refuses({{"A", "Spawn(A)"}}, {"A.lua:1:", "while its scripts load"}));
    EXPECT_TRUE(Refuses({{"A", ""}, {"A", ""}}, {"defined already"}));
    EXPECT_TRUE(Refuses({{"Vector", ""}}, {"Vector.lua", "something else"}));
}

TEST_F(Classes, PropertiesKeepTheirTypes)
{
    const std::string more =
        "Properties { count = 1, ratio = 0.5, friend = Ref(Thing), bow = { arrows = 3, name = 'yew' } }";
    EXPECT_EQ(Do("self.count = 4.0 self.ratio = 2 Note(math.type(self.count), math.type(self.ratio))", more),
              "integer float");
    EXPECT_EQ(Do("self.bow = { arrows = 9 } Note(self.bow)", more), R"({arrows = 9, name = "yew"})");
    EXPECT_TRUE(Says(Do("self.count = 1.5", more), {"Thing.lua:1:", "Thing.count", "expected an integer"}));
    EXPECT_TRUE(Says(Do("self.ratio = 0/0", more), {"Thing.ratio", "NaN"}));
    EXPECT_TRUE(Says(Do("self.friend = Spawn(Actor)", more), {"Thing.friend", "Actor#2"}));
    EXPECT_TRUE(Says(Do("self.bow.arows = 1", more), {"Thing.lua:1:", "Thing.bow", "no 'arows'"}));
    EXPECT_TRUE(Says(Do("self.cuont = 1", more), {"no property 'cuont'"}));
    EXPECT_TRUE(Says(Do("self.position.x = 1", more), {"a vector cannot be changed"}));
    EXPECT_TRUE(ThrowsError([&] { level->Spawn("Thing", {{"count", "many"}}); }, {"Thing.count", "\"many\""}));
    EXPECT_EQ(level->ListActors().size(), 1U);
}

TEST_F(Classes, AListOrARecordIsChangedInPlace)
{
    const ActorPtr thing = StartThing(R"(
        Properties { jobs = List { cost = 0, place = Vector() }, seen = Map(false), friends = List(Ref()) }
        function Thing:Count() return #self.jobs end
        function Thing:Work()
            for cost = 3, 1, -1 do table.insert(self.jobs, { cost = cost }) end
            table.sort(self.jobs, function(a, b) return a.cost < b.cost end)
            local first = table.remove(self.jobs, 1)
            self.jobs[1].place = Vector(1, 2, 3)
            self.seen.wolf = true
            self.friends = { Spawn(Actor), self, Spawn(Actor) }
            Note(first.cost, Spawn(Thing):CountFor(self))
        end
        function Thing:CountFor(other) return other:Count() end
        function Thing:Tick() Note(#self.friends) end)");
    thing->Call("Work");
    EXPECT_EQ(TakeTrace(), "1 2");
    EXPECT_EQ(thing->Get("jobs").ToString(), "{{cost = 2, place = (1, 2, 3)}, {cost = 3, place = (0, 0, 0)}}");
    EXPECT_EQ(thing->Get("seen").ToString(), "{wolf = true}");
    level->FindActor(ActorId{2})->Destroy();
    EXPECT_EQ(Advance(1), "2 0");
}

TEST_F(Classes, StatesOverrideFunctionsAndCanCallWhatTheyReplace)
{
    Start({{"Base", R"(
        function Base:Greet(name) return "hello " .. name end
        local Angry = State("Angry")
        function Angry:Greet(name) return "go away " .. name end
        function Angry:Stamp() return "thud" end)"},
           {"Heir", R"(
        Extends(Base)
        function Heir:Greet(name) return Base.Greet(self, name) .. "!" end
        local Angry = State("Angry")
        function Angry:Stamp() return Base.states.Angry.Stamp(self) .. " thud" end
        State("Calm"))"}});
    const ActorPtr heir = level->Spawn("Heir");
    EXPECT_EQ(heir->Call("Greet", {"you"}), Value("hello you!"));
    EXPECT_EQ(heir->Call("Stamp"), Value());
    heir->GotoState("Angry");
    EXPECT_EQ(heir->Call("Greet", {"you"}), Value("go away you"));
    EXPECT_EQ(heir->Call("Stamp"), Value("thud thud"));
    heir->GotoState("Calm");
    EXPECT_EQ(heir->Call("Greet", {"you"}), Value("hello you!"));
    EXPECT_TRUE(ThrowsError([&] { heir->Call("Dance"); }, {"Heir", "'Dance'"}));
    EXPECT_TRUE(ThrowsError([&] { heir->GotoState("Glad"); }, {"Heir", "'Glad'"}));
}

struct Lock
{
    std::int32_t pins = 0;
    std::vector<float> depths;

    void Members(auto& visit) { visit("pins", pins), visit("depths", depths); }
};

ActorClass DescribeDoor()
{
    return {.name = "Door",
            .properties = {{"swings", 0}, {"lock", Lock{2, {0.5f}}}},
            .functions = {{"Knock", [](Actor& self, int times) { return times + self.Get<Lock>("lock").pins; }}},
            .states = {{.name = "Swinging",
                        .functions = {{"Knock",
                                       [](Actor& self, int times) {
                                           return -self.CallAs("Door", "", "Knock", {times}).As<int>();
                                       }}},
                        .code = {{"Again", [](Actor&) { return Wait::Sleep(0.5); }}, {.run = [](Actor& self) {
                                     self.Set("swings", self.Get<int>("swings") + 1);
                                     return Wait::Goto("Again");
                                 }}}}}};
}

TEST_F(Classes, CppAndLuaExtendEachOther)
{
    options.classes = {DescribeDoor(), {.name = "Portcullis", .parent = "Gate", .properties = {{"swings", 10}}}};
    Start({{"Gate", R"(Extends(Door)
        function Gate:Knock(times) return 100 * Door.Knock(self, times) end
        function Gate:Fumble() Door.Knock(self, "twice") end)"}});
    const ActorPtr gate = level->Spawn("Portcullis");
    EXPECT_EQ(gate->Call("Knock", {1}), Value(300));
    gate->GotoState("Swinging");
    EXPECT_EQ(gate->Call("Knock", {1}), Value(-3));
    Advance(40);
    level->Load(level->SaveToMemory(), "memory");
    const ActorPtr loaded = level->FindActor(gate->GetId());
    Advance(20);
    EXPECT_EQ(loaded->Get("swings"), Value(11));
    Advance(1);
    EXPECT_EQ(loaded->Get("swings"), Value(12));
    loaded->Call("Fumble");
    EXPECT_TRUE(Says(loaded->GetError(), {"Gate.lua:3:", "argument 1", "expected an integer"}));
}

TEST_F(Classes, AListIsOneArgument)
{
    const Function<Level> count = [](Level&, const Value::List& list) { return list.size(); };
    const Function<Level> countAll = [](Level&, const Arguments& all) { return all.size(); };
    const Value::List items{4, 0, 2};
    Level empty;
    EXPECT_EQ(count(empty, {items}), Value(3));
    EXPECT_EQ(countAll(empty, {items}), Value(1));
    EXPECT_TRUE(ThrowsError([] { std::ignore = Value(UINT64_MAX); }, {"too large"}));
}

TEST_F(Classes, ACppFunctionThatThrowsInATickStopsItsActor)
{
    options.classes = {
        {.name = "Fuse", .functions = {{"Tick", [](Actor&) { throw Error("blown"); }}}},
        {.name = "Wheel", .states = {{.name = "On", .code = {{"Top", [](Actor&) { return Wait::Goto("Top"); }}}}}}};
    const ActorPtr fuse = Start({}).Spawn("Fuse");
    const ActorPtr wheel = level->Spawn("Wheel", {{"startState", "On"}});
    Advance(3);
    EXPECT_EQ(fuse->GetError(), "blown (actor Fuse#1, in no state)");
    EXPECT_TRUE(Says(wheel->GetError(), {"without a wait", "state On"}));
    EXPECT_EQ(log.Count("blown"), 1);
}

TEST_F(Classes, ComeFromPackagesWithTheirModelsWhichArePurgedOnceUnused)
{
    const ScratchFolder folder;
    resources.Add("Things", "Thing", Make<Script>("Thing.lua", "Properties { model = 'Puppet', schema = 'S' }"));
    resources.Add("Things", "Secret", Make<Script>("Secret.lua", ""), Roles::Server);
    resources.Add(
        "Things", "Facts",
        MakeFacts(R"({"schemas": {"S": {"facts": {"n": {"type": "integer", "default": 4}}}}})")->GetSchemas());
    resources.SavePackage(folder.GetPath() / "Things.wmpk");

    ResourceManager mounted({.roles = Roles::Client});
    const PackageInfo info = mounted.Mount(folder.GetPath() / "Things.wmpk");
    EXPECT_EQ(mounted.ListPackages().at(0).fingerprint, info.fingerprint);
    Level packaged({.scripts = LoadScripts(mounted),
                    .resources = &mounted,
                    .facts = std::make_shared<CookedFacts>(mounted, "Facts")});
    EXPECT_TRUE(ThrowsError([&] { packaged.Spawn("Secret"); }, {"no class"}));
    const ActorPtr thing = packaged.Spawn("Thing");
    EXPECT_EQ(thing->GetFacts()->Get("n"), Value(4));
    const std::weak_ptr<Object> clip = thing->GetNode()->GetObjectByName("Nod");
    mounted.Purge();
    EXPECT_FALSE(clip.expired());
    thing->Destroy();
    mounted.Purge();
    EXPECT_TRUE(clip.expired());
    EXPECT_NE(packaged.Spawn("Thing")->GetNode(), nullptr);
}

TEST_F(Classes, AFolderIsReadWhateverItsEditorsDid)
{
    const ScratchFolder folder;
    folder.Write("deep/Thing.LUA",
                 "\xEF\xBB\xBF-- caf\xC3\xA9\r\nProperties {\tsign = [[a\r\nb]] } \rfunction Thing:F() error('x') end");
    folder.Write(".#Thing.lua", "not Lua");
    folder.Write(".history/Thing.lua", "not Lua");
    folder.Write("notes.txt", "not Lua");
    Level read({.scripts = LoadScripts(folder.GetPath())});
    const ActorPtr thing = read.Spawn("Thing");
    EXPECT_EQ(thing->Get("sign"), Value("a\nb"));
    thing->Call("F");
    EXPECT_TRUE(Says(thing->GetError(), {"Thing.LUA:4: x"}));
    EXPECT_TRUE(
        ThrowsError([&] { std::ignore = LoadScript(folder.Write("Wide.lua", "\xFF\xFEx")); }, {"Wide.lua", "UTF-16"}));
    EXPECT_TRUE(ThrowsError([&] { std::ignore = LoadScripts(folder.GetPath() / "notes.txt"); }, {"notes.txt"}));
}

TEST_F(Classes, CallsWithinALoopOverALongListDoNotEachPayForIt)
{
    EXPECT_EQ(Do(R"(for i = 1, 1500 do self.flock[i] = Spawn(Thing) end
                    local sum = 0
                    for _, other in ipairs(self.flock) do other:Send("Hello") sum = sum + other:Count() end
                    Note(sum, #self.flock))",
                 "Properties { flock = List(Ref()), bag = { 1, 2, 3 } } function Thing:Count() return #self.bag end"),
              "4500 1500");
}

TEST_F(Classes, AllCodeSeesTheSameListWhileAScriptChangesIt)
{
    options.functions["Peek"] = [](Level& within) { return within.ListActors().at(0)->Get("bag"); };
    options.functions["Poke"] = [](Level& within) { within.ListActors().at(0)->Set("bag", std::vector{9}); };
    const std::string more = R"(Properties { bag = List(0) }
        function Thing:Give(other, gift) table.insert(other.bag, gift) end)";
    EXPECT_EQ(Do(R"(local bag = self.bag
                    bag[1] = 1 Note(Peek())
                    Spawn(Thing):Give(self, 2) bag[3] = 3 Note(Peek())
                    bag[4] = 4 Poke() Note(self.bag)
                    self.bag[2] = 8 self:Destroy())",
                 more),
              "{1} {1, 2, 3} {9}");
    EXPECT_EQ(Do("local bag = self.bag Spawn(Thing):Give(self, 'x') Note(self.bag)", more), "{}");
    EXPECT_EQ(log.Count("Thing.bag: element 1"), 1);

    const ActorPtr thing = StartThing(more + " function Thing:Die() self.bag[1] = 7 self:Destroy() end");
    thing->Call("Die");
    EXPECT_EQ(thing->Get("bag").ToString(), "{7}");
}

TEST_F(Classes, AFileMayHaveANameThatLuaCannotSpell)
{
    const std::string name = "W\xC3\xA4"
                             "chter 2";
    Start({{name, "local Guard = Class() function Guard:Ask() return Guard.speed end"}});
    EXPECT_EQ(level->Spawn(name)->Call("Ask"), Value(1.0));
    EXPECT_TRUE(Refuses({{"guard", "function Guard:Ask() end"}},
                        {"guard.lua:1:", "'Guard' is not defined", "class is 'guard'", "local Guard = Class()"}));
}

TEST_F(Classes, HabitsFromOtherLuaAreNotPassedOverInSilence)
{
    EXPECT_TRUE(Refuses({{"A", "\nlocal A = {} function A:Tick() end"}}, {"A.lua:2:", "would hide it"}));
    EXPECT_TRUE(Refuses({{"A", "local M = {} function M:Tick() end return M"}}, {"A.lua", "no module"}));
    EXPECT_TRUE(Refuses({{"A", "local S = State('S')\nfunction A:F() return self.state ~= S end"}},
                        {"A.lua:2:", "state is text"}));
    EXPECT_TRUE(Refuses({{"A", "local S = State('S') function S:Code() self.Sleep(1) end"}}, {"self:Sleep(...)"}));
    EXPECT_TRUE(Refuses({{"A", "local S = State('S') function S:Code() self:MoveTo() end"}}, {"needs a place"}));
    EXPECT_TRUE(Says(Do("GotoState('S')"), {"write self:GotoState(...)"}));
    EXPECT_TRUE(Says(Do("self:ClearTimer('Doo')"), {"no function 'Doo'"}));
    EXPECT_TRUE(Says(Do("table.concat { true }"), {"index 1", "'concat'"}));
}
} // namespace
} // namespace wm::test
