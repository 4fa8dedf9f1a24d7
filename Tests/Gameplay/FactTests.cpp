#include "LevelTest.h"

namespace wm::test
{
namespace
{
constexpr const char* gCreatures = R"({
    "queries": {
        "Hurt": {"schema": "Creature", "where": {"fact": "health", ">": 0, "<=": 50}},
        "Odd": {"schema": "Guard", "where": {"any": [{"fact": "name", "==": "Bob"},
                                                     {"not": {"fact": "post", "==": [1, 2, 3]}}]}}
    },
    "schemas": {
        "Guard": {"extends": "Creature", "facts": {
            "health": {"default": 50},
            "post": {"type": "vector", "default": [1, 2, 3]},
            "weapons": {"type": "Weapon[]", "default": [{"ammo": 2}]}}},
        "Creature": {"facts": {"health": {"type": "number", "default": 100}, "name": {"type": "text"}}}
    },
    "structs": {"Weapon": {"ammo": {"type": "integer"}, "range": {"type": "number", "default": 1.5}}}
})";

struct Weapon
{
    std::uint8_t ammo = 0;
    float range = 0.0f;

    void Members(auto& visit) { visit("range", range), visit("ammo", ammo); }
    bool operator==(const Weapon&) const = default;
};

std::string DescribeChange(const FactChange& change)
{
    const std::string& context = change.component.GetContext();
    if (change.kind != FactChange::Kind::Changed)
        return (change.kind == FactChange::Kind::Added ? " +" : " -") + context;
    return Format(" {}.{}:{}>{}", context, change.fact, change.before.ToString(),
                  change.component.Get(change.fact).ToString());
}

class Facts : public LevelTest
{
protected:
    static testing::AssertionResult RefusesJson(const std::string& json, std::initializer_list<std::string_view> words)
    {
        return ThrowsError([&] { std::ignore = MakeFacts(json); }, words);
    }

    std::string Query(std::string_view name) const
    {
        std::string contexts;
        for (const FactComponentPtr& component : registry.Query(name))
            contexts += component->GetContext();
        return contexts;
    }

    FactRegistry registry{MakeFacts(gCreatures)};
};

TEST_F(Facts, SchemasInheritAndHaveTypedDefaults)
{
    const FactComponentPtr guard = registry.Add("g", "Guard");
    EXPECT_EQ(DescribeShared(registry), "g health=50 name=\"\" post=(1, 2, 3) weapons={{ammo = 2, range = 1.5}}\n");
    EXPECT_TRUE(guard->IsA("Creature") && !registry.Add("c", "Creature")->IsA("Guard"));
    const std::vector<Weapon> weapons{{3, 2.0f}, {255, 0.25f}};
    guard->Set("weapons", weapons);
    EXPECT_TRUE(guard->Get<std::vector<Weapon>>("weapons") == weapons);

    EXPECT_TRUE(ThrowsError([&] { guard->Set("health", "ill"); }, {"Guard.health", "expected a number"}));
    EXPECT_TRUE(ThrowsError([&] { guard->Set("weapons", Value::List{Value::Record{{"ammo", 0.5}}}); },
                            {"Guard.weapons: element 1: 'ammo': expected an integer"}));
    EXPECT_TRUE(ThrowsError([&] { guard->Set("name", std::string(1 << 20, 'x')); }, {"Guard.name", "bytes"}));
    EXPECT_TRUE(ThrowsError([&] { guard->Set("wealth", 1); }, {"Guard", "'wealth'"}));
    EXPECT_TRUE(ThrowsError([&] { std::ignore = guard->Get<bool>("name"); }, {"Guard.name", "a boolean"}));
    EXPECT_TRUE(ThrowsError([] { std::ignore = Value(256).As<std::uint8_t>(); }, {"0 to 255"}));
    EXPECT_TRUE(ThrowsError([&] { std::ignore = registry.Add("g", "Guard"); }, {"'g'", "already"}));
}

TEST_F(Facts, WhatIsWrongWithASchemaIsNamed)
{
    const auto withFact = [](std::string_view fact) {
        return Format(R"({{"schemas": {{"P": {{"facts": {{"n": {{"type": "integer"}}}}}},
                                        "S": {{"extends": "P", "facts": {{{}}}}}}}}})",
                      fact);
    };
    EXPECT_TRUE(
        RefusesJson(R"({"schemas": {"A": {"extends": "B"}, "B": {"extends": "A"}}})", {"Facts.json", "A -> B -> A"}));
    EXPECT_TRUE(RefusesJson(R"({"structs": {"A": {"a": {"type": "A[]"}}}})", {"structs A -> A"}));
    EXPECT_TRUE(RefusesJson(R"({"schemas": {"A": {"extends": "Z"}}})", {"schema A", "no schema 'Z'"}));
    EXPECT_TRUE(RefusesJson(withFact(R"("f": {"type": "float"})"), {"Facts.json: schema S: fact 'f'", "'float'"}));
    EXPECT_TRUE(RefusesJson(withFact(R"("f": {"type": "vector", "default": [1, 2]})"), {"fact 'f'", "a vector"}));
    EXPECT_TRUE(RefusesJson(withFact(R"("n": {"default": "one"})"), {"schema S: fact 'n'", "expected an integer"}));
    EXPECT_TRUE(RefusesJson(withFact(R"("n": {"default": null})"), {"fact 'n'", "found null"}));
    EXPECT_TRUE(RefusesJson(withFact(R"("n": {"type": "text"})"), {"fact 'n'", "inherits"}));
    EXPECT_TRUE(RefusesJson(withFact(R"("n": {"locale": true})"), {"'locale'", "'local'"}));
    EXPECT_TRUE(RefusesJson(withFact(R"("n": {}, "n": {})"), {"'n' twice"}));
    EXPECT_TRUE(RefusesJson("{\n\n,}", {"Facts.json", "line 3"}));
    EXPECT_TRUE(RefusesJson(std::string(100'000, '['), {"Facts.json", "nested"}));
    EXPECT_TRUE(
        RefusesJson(R"({"schemas": {"A": {}}, "queries": {"Q": {"schema": "A", "where": {"fact": "f", "<": 1}}}})",
                    {"query Q", "fact 'f'", "no such fact"}));
}

TEST_F(Facts, QueriesFindComponents)
{
    const std::array all{registry.Add("c", "Creature"), registry.Add("b", "Guard"), registry.Add("a", "Guard")};
    EXPECT_EQ(Query("Hurt") + '/' + Query("Odd"), "ab/");
    all[0]->Set("health", 1);
    all[0]->Set("name", "Bob");
    all[1]->Set("health", 0);
    all[1]->Set("post", Float3());
    EXPECT_EQ(Query("Hurt") + '/' + Query("Odd"), "ac/b");
    all[2]->Set("name", "Bob");
    EXPECT_EQ(Query("Odd"), "ab");
    EXPECT_TRUE(ThrowsError([&] { Query("Absent"); }, {"'Absent'"}));
}

TEST_F(Facts, ListenersHearOfChangesAndNothingIsKeptAlive)
{
    std::optional<Subscription> global =
        registry.Subscribe([&](const FactChange& change) { trace += DescribeChange(change); });
    FactComponentPtr a = registry.Add("a", "Creature");
    const FactComponentPtr b = registry.Add("b", "Creature");
    const Subscription own = a->Subscribe([&](const FactChange&) { trace += " own"; });
    a->Set("health", 100);
    a->Set("health", 9);
    b->Set("name", "Al");
    a.reset();
    EXPECT_EQ(TakeTrace(), R"( +a +b own a.health:100>9 b.name:"">"Al" own -a)");
    EXPECT_EQ(registry.Find("a"), nullptr);
    EXPECT_EQ(registry.Find("b"), b);
    global.reset();
    b->Set("health", 1);
    EXPECT_EQ(TakeTrace(), "");

    const FactComponentPtr orphan = FactRegistry(MakeFacts(gCreatures)).Add("o", "Guard");
    orphan->Set("health", 3);
    EXPECT_TRUE(orphan->Matches("Hurt"));
}

TEST_F(Facts, FilesAreReloadedAndABadEditLosesNothing)
{
    const ScratchFolder folder;
    const auto write = [&](std::string_view facts) {
        return folder.Write("Child.json", Format(R"({{"schemas": {{"C": {{"extends": "P", "facts": {}}}}}}})", facts));
    };
    const auto files = std::make_shared<FactFiles>(
        std::vector{write(R"({"set": {"type": "integer"}, "tuned": {"type": "integer"}, "typed": {"type": "text"}})"),
                    folder.Write("Parent.json", "\xEF\xBB\xBF// a note\r{\"schemas\": {\"P\": {}}}\r\n")});
    FactRegistry live(files);
    const FactComponentPtr thing = live.Add("t", "C");
    thing->Set("set", 5);
    thing->Set("typed", "word");
    const Subscription listening = live.Subscribe([&](const FactChange& change) { trace += DescribeChange(change); });
    EXPECT_FALSE(live.Refresh());

    write("{oops");
    EXPECT_FALSE(live.Refresh() || live.Refresh());
    EXPECT_EQ(log.Count("Child.json"), 1);
    EXPECT_TRUE(Says(files->GetError(), {"Child.json", "line 1"}));

    write(R"({"added": {"type": "boolean"}, "set": {"type": "integer", "default": 1},
              "tuned": {"type": "integer", "default": 2}, "typed": {"type": "integer"}})");
    EXPECT_TRUE(live.Refresh());
    EXPECT_EQ(files->GetError(), "");
    EXPECT_EQ(TakeTrace(), R"( t.added:nothing>false t.tuned:0>2 t.typed:"word">0)");
    EXPECT_EQ(thing->Get("set"), Value(5));
}

TEST_F(Facts, AnActorHasAComponentThatItsPropertiesAndScriptsWrite)
{
    options.facts = MakeFacts(gCreatures);
    const ActorPtr thing = StartThing(R"(
        Properties { schema = "Guard", name = "Al" }
        function Thing:FactChanged(fact) Note(fact) end
        function Thing:Fire()
            self.facts.weapons[1].ammo = self.facts.weapons[1].ammo - 1
            self.name = "Bob"
            Note(self:Matches("Odd"), #ListActors(Thing, "Hurt"))
        end)");
    const FactComponentPtr facts = level->GetFacts().Find("Thing#1");
    ASSERT_EQ(facts, thing->GetFacts());
    EXPECT_EQ(facts->Get("name"), Value("Al"));
    thing->Call("Fire");
    EXPECT_EQ(Advance(1), "true 1 name weapons");
    EXPECT_EQ(facts->Get<std::vector<Weapon>>("weapons").at(0).ammo, 1);
    thing->Destroy();
    EXPECT_TRUE(level->GetFacts().List().empty());
    EXPECT_TRUE(ThrowsError([&] { level->Spawn("Thing", {{"schema", "Nope"}}); }, {"Thing", "'Nope'"}));
}

TEST_F(Facts, AFactThatFollowsAPropertyNeverPartsFromIt)
{
    const ScratchFolder folder;
    const auto write = [&](std::string_view facts) {
        return folder.Write("Facts.json", Format(R"({{"schemas": {{"S": {{"facts": {}}}}}}})", facts));
    };
    options.facts = std::make_shared<FactFiles>(std::vector{write(R"({"gold": {"type": "integer"}})")});
    const ActorPtr thing =
        StartThing("Properties { schema = 'S', gold = 0, speed = 2.5 } function Thing:Cheat() self.facts.gold = 9 end");
    write(R"({"gold": {"type": "integer", "default": 5}, "speed": {"type": "number"}})");
    level->GetFacts().Refresh();
    EXPECT_TRUE(ThrowsError([&] { thing->GetFacts()->Set("gold", 9); }, {"S.gold", "property"}));
    thing->Call("Cheat");
    EXPECT_TRUE(Says(thing->GetError(), {"Thing.lua:1:", "S.gold", "property"}));
    EXPECT_EQ(DescribeShared(level->GetFacts()), "Thing#1 gold=0 speed=2.5\n");
}

TEST_F(Facts, TheDefaultsThatFillAFactCountTowardsItsSize)
{
    const FactComponentPtr guard = registry.Add("g", "Guard");
    EXPECT_TRUE(ThrowsError([&] { guard->Set("weapons", Value::List(5000, Value::Record())); },
                            {"Guard.weapons", "262144 bytes"}));

    // Written out, these few lines have half a million records.
    std::string many = "{}";
    for (int i = 1; i < 80; ++i)
        many += ",{}";
    std::string structs = R"("S0": {"n": {"type": "integer"}})";
    for (int i = 1; i <= 3; ++i)
        structs += Format(R"(, "S{}": {{"m": {{"type": "S{}[]", "default": [{}]}}}})", i, i - 1, many);
    EXPECT_TRUE(RefusesJson(R"({"structs": {)" + structs + "}}", {"Facts.json: struct S2", "262144 bytes"}));
}
} // namespace
} // namespace wm::test
