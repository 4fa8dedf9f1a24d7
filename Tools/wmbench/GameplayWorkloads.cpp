#include "Workloads.h"

#ifdef WMBENCH_GAMEPLAY
#include <Wildmere/Gameplay.h>

namespace bench
{
using namespace wm;

namespace
{
constexpr double gTickSeconds = 1.0 / 60.0;

constexpr std::string_view gSleeperScript = R"(
Properties { startState = "Asleep" }
local Asleep = State("Asleep")
function Asleep:Ring() end
function Asleep:Code()
    self:SetTimer("Ring", 1e7 + self.id)
    self:Sleep(1e7 + self.id)
end)";

constexpr std::string_view gWalkerScript = R"(
Properties { startState = "Roaming", speed = 4.0, ticks = 0, energy = 1.0 }
function Walker:Tick(seconds)
    self.ticks = self.ticks + 1
    self.energy = math.max(0, self.energy - seconds * self.speed)
end
local Roaming = State("Roaming")
function Roaming:Code()
    while true do
        self:MoveTo(Vector(math.random(-2, 2), 0, math.random(-2, 2)))
        self:Sleep(math.random() / 2)
    end
end)";
} // namespace

Result RunActors(std::size_t sleeping, std::size_t awake)
{
    Level level({.scripts = {Make<Script>("Sleeper.lua", gSleeperScript), Make<Script>("Walker.lua", gWalkerScript)}});
    for (std::size_t i = 0; i < sleeping; ++i)
        level.Spawn("Sleeper");
    for (std::size_t i = 0; i < awake; ++i)
        level.Spawn("Walker");
    // A tick of sleepers alone is too short for the clock.
    const int ticks = awake > 0 ? 1 : 10'000;
    const auto frame = [&](int) {
        for (int tick = 0; tick < ticks; ++tick)
            level.Tick(gTickSeconds);
    };
    return Measure(frame, [&] {
        Result result{.check = level.GetTime()};
        for (const ActorPtr& actor : level.ListActors())
        {
            if (!actor->GetError().empty())
                throw Error(actor->GetError());
            result.check += actor->IsA("Walker") ? actor->Get<double>("ticks") : 0.0;
        }
        return result;
    });
}

Result RunReplication(std::size_t components)
{
    constexpr int factCount = 10;
    constexpr std::size_t changes = 100;
    std::string facts;
    for (int fact = 0; fact < factCount; ++fact)
        facts += Format(R"({}"f{}": {{"type": "number"}})", fact > 0 ? "," : "", fact);
    const std::vector<FactSchemas::Source> sources{{"", R"({"schemas": {"Thing": {"facts": {)" + facts + "}}}}"}};
    const auto provider = std::make_shared<CookedFacts>(Make<FactSchemas>(sources));
    FactRegistry original(provider);
    FactRegistry copy(provider);
    std::vector<FactComponentPtr> things;
    things.reserve(components);
    for (std::size_t i = 0; i < components; ++i)
        things.push_back(original.Add(Format("{}", i), "Thing"));

    FactServer server(original, {.port = 0});
    FactClient client(copy, {.port = server.GetPort()});
    const auto deliver = [&] {
        do
        {
            server.Update();
            client.Update();
            if (client.GetState() == ConnectionState::Disconnected)
                throw Error(client.GetReason());
        } while (client.GetState() != ConnectionState::Connected || !server.IsUpToDate());
    };
    deliver();

    const std::uint64_t sentAtFirst = server.GetTraffic().sentBytes;
    double frames = 0.0;
    const auto frame = [&](int) {
        ++frames;
        for (std::size_t i = 0; i < changes; ++i)
            things[i * components / changes]->Set("f3", frames);
        deliver();
    };
    Result result = Measure(frame, [&] {
        Result sum;
        for (const FactComponentPtr& thing : copy.List())
            sum.check += thing->Get<double>("f3");
        return sum;
    });
    result.bytes = static_cast<double>(server.GetTraffic().sentBytes - sentAtFirst) / frames;
    return result;
}
} // namespace bench
#endif
