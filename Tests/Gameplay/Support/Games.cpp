#include "Games.h"

#include <Wildmere/Graphics/Controllers/AnimationPlayer.h>

namespace wm::test
{
namespace
{
const Sources gPastureScripts{{"Animal", R"(
Properties { model = "Puppet", schema = "Animal", grounded = true, clip = "Spin", trail = List(Vector()) }
function Animal:Somewhere()
    table.insert(self.trail, self.position)
    if #self.trail > 3 then table.remove(self.trail, 1) end
    return Vector(math.random(-4, 4), 0, 8 * math.random() - 4)
end
)"},
                              {"Sheep", R"(
Extends(Animal)
Properties { startState = "Grazing", speed = 3.0, heard = Map(0) }
function Sheep:Spawned() self:SetTimer("Breed", 0.5 + math.random(), 1.3) end
function Sheep:Breed()
    if #ListActors(Sheep) < 12 then Spawn(Sheep, { position = self.position }) end
end
function Sheep:Howl(wolf, loudness)
    self.heard[tostring(wolf)] = loudness
    if math.random() < 0.3 then self:GotoState("Grazing", "Flee") end
end
local Grazing = State("Grazing")
function Grazing:Code()
    while true do
        if math.random() < 0.5 then
            self:PlayAnim("Nod", 0.1)
            self:FinishAnim()
            self.facts.meals = self.facts.meals + 1
        else
            self:Sleep(math.random())
        end
        ::Flee::
        self:LoopAnim("Spin", 0.2, 1 + math.random())
        self:MoveTo(self:Somewhere())
    end
end
)"},
                              {"Wolf", R"(
Extends(Animal)
Properties { startState = "Hunting", speed = function() return 1.5 * Sheep.speed end, prey = Ref(Sheep),
             memory = { hunger = 0.0, last = Ref(Sheep) } }
function Wolf:Tick(seconds)
    self.memory.hunger = self.memory.hunger + seconds
    self.facts.secret = "local " .. self.id
end
function Wolf:Boast(count) Broadcast("Howl", self, count) end
local Hunting = State("Hunting")
function Hunting:Code()
    self.prey = self:FindNearest(Sheep)
    self:MoveTo(self.prey, 0.3)
    if self.prey and #ListActors(Sheep) > 2 then
        self.memory = { last = self.prey }
        self.facts.meals = self.facts.meals + 1
        self:Send("Boast", self.facts.meals)
        self.prey:Destroy()
    end
    self:GotoState("Resting")
end
local Resting = State("Resting")
function Resting:Code()
    self:Sleep(0.4)
    self:MoveTo(self:Somewhere())
    self:GotoState("Hunting")
end
)"}};
} // namespace

std::vector<ScriptPtr> MakeScripts(const Sources& sources)
{
    std::vector<ScriptPtr> scripts;
    for (const auto& [name, text] : sources)
        scripts.push_back(Make<Script>(name + ".lua", text));
    return scripts;
}

FactProviderPtr MakeFacts(std::string json)
{
    const std::vector<FactSchemas::Source> sources{{"Facts.json", std::move(json)}};
    return std::make_shared<CookedFacts>(Make<FactSchemas>(sources));
}

NodePtr MakePuppet()
{
    const auto makeClip = [](std::string_view name, float seconds) {
        return Make<AnimationClip>(
            name, std::vector{AnimationChannel::Translate("Head", {{0.0f, {}}, {seconds, {seconds, 1.0f, 0.0f}}})});
    };
    auto puppet = Make<Node>();
    puppet->AttachChild(Make<Node>());
    puppet->GetChildren().front()->SetName("Head");
    puppet->AttachController(Make<AnimationPlayer>(std::vector{makeClip("Nod", 0.5f), makeClip("Spin", 2.0f)}));
    return puppet;
}

std::string DescribeShared(const FactRegistry& facts)
{
    std::string text;
    for (const FactComponentPtr& component : facts.List())
    {
        text += component->GetContext();
        for (const std::string& fact : component->ListFacts())
            text += fact != "secret" ? Format(" {}={}", fact, component->Get(fact).ToString()) : "";
        text += '\n';
    }
    return text;
}

Pasture::Pasture()
{
    RegisterGameplayClasses();
    resources.AddWithDependencies("Pasture", "Puppet", MakePuppet());
    level = std::make_unique<Level>(LevelOptions{.scripts = MakeScripts(gPastureScripts),
                                                 .resources = &resources,
                                                 .facts = GetFacts(),
                                                 .groundHeight = [](float x, float z) { return x + 0.5f * z; },
                                                 .seed = 5});
}

void Pasture::Populate() const
{
    for (const char* name : {"Sheep", "Sheep", "Wolf", "Sheep", "Sheep", "Wolf"})
        level->Spawn(name, {{"position", Float3{8.0f * static_cast<float>(level->Random()), 0.0f, 0.0f}}});
}

void Pasture::Run(int ticks) const
{
    level->GetScene()->Update(level->GetTime());
    for (int tick = 0; tick < ticks; ++tick)
    {
        level->Tick(gTick);
        level->GetScene()->Update(level->GetTime());
    }
}

FactProviderPtr Pasture::GetFacts()
{
    return MakeFacts(R"({"schemas": {"Animal": {"facts": {
        "position": {"type": "vector"}, "clip": {"type": "text"}, "trail": {"type": "vector[]"},
        "meals": {"type": "integer"}, "secret": {"type": "text", "local": true}}}}})");
}
} // namespace wm::test
