#include "Actors/ActorWorld.h"
#include "Facts/FactStore.h"
#include "Scripts/Bindings.h"
#include "Scripts/Scripting.h"
#include <Wildmere/Core/Diagnostics/Log.h>

namespace wm
{
namespace
{
/// A file's top level and its defaults run when there is no level yet.
ActorWorld& RequireLevel(lua_State* state)
{
    ActorWorld& world = Scripting::Of(state).world;
    if (world.GetRunning() == nullptr)
        throw Error("the level cannot be used while its scripts load");
    return world;
}

int SpawnActor(lua_State* state)
{
    constexpr std::size_t instructions = 200;
    ActorWorld& world = RequireLevel(state);
    if (world.GetMembers("Actor").size() >= world.options.limits.actors)
        throw Error("the level has {} actors, which is the most that scripts may make", world.options.limits.actors);
    const auto className = At("Spawn's class", [&] { return ReadValue(state, 1).As<std::string>(); });
    const auto properties =
        At("Spawn's properties", [&] { return ReadValue(state, 2).As<std::optional<Value::Record>>(); });
    ActorId spawned{};
    Machine::Of(state).Spend(instructions);
    Scripting::Of(state).CallOut([&] { spawned = world.Spawn(className, properties.value_or(Value::Record()))->id; });
    PushValue(state, spawned);
    return 1;
}

/// Of a class, and that match a query if one is named.
int ListActors(lua_State* state)
{
    const ActorWorld& world = RequireLevel(state);
    const auto query = ReadValue(state, 2).As<std::optional<std::string>>();
    if (query)
    {
        std::ignore = FactStore::Of(world.facts).GetQuery(*query);
        Scripting::Of(state).loans.CollectFacts();
    }
    const std::set<ActorId>& members = world.GetMembers(ReadValue(state, 1).As<std::string>());
    Machine::Of(state).Spend(members.size());
    Value::List found;
    for (const ActorId id : members)
    {
        if (const FactComponentPtr& facts = world.Find(id)->facts; !query || (facts && facts->Matches(*query)))
            found.emplace_back(id);
    }
    PushValue(state, found);
    return 1;
}

int BroadcastEvent(lua_State* state)
{
    RequireLevel(state).Post({}, RequireText(state, 1, "an event's name"), ReadArguments(state, 2));
    return 0;
}

int GetLevelTime(lua_State* state)
{
    lua_pushnumber(state, Scripting::Of(state).world.clock.time);
    return 1;
}

int DrawRandom(lua_State* state)
{
    lua_pushnumber(state, RequireLevel(state).Random());
    return 1;
}

int WriteLine(lua_State* state)
{
    constexpr std::size_t instructions = 10'000; // so that a loop cannot flood the log
    Machine::Of(state).Spend(instructions);
    const GameLocale locale;
    Log(LogLevel::Info, "{}", RequireText(state, 1, "the line"));
    return 0;
}

int SpendInstructions(lua_State* state)
{
    Machine::Of(state).Spend(static_cast<std::size_t>(std::clamp<lua_Integer>(lua_tointeger(state, 1), 0, INT32_MAX)));
    Machine::Of(state).CheckAllowance();
    return 0;
}

/// Its upvalue is the function's name.
int CallGameFunction(lua_State* state)
{
    ActorWorld& world = RequireLevel(state);
    const std::string name(GetText(state, lua_upvalueindex(1)));
    const Arguments arguments = ReadArguments(state, 1);
    Value result;
    Scripting::Of(state).CallOut([&] {
        const GameLocale locale;
        result = At(name, [&] { return world.options.functions.at(name)(world.level, arguments); });
    });
    PushValue(state, result);
    return 1;
}
} // namespace

void BindLevel(lua_State* state)
{
    SetFunctions(state, {{"Spawn", Protect<SpawnActor>},
                         {"ListActors", Protect<ListActors>},
                         {"Broadcast", Protect<BroadcastEvent>},
                         {"Now", Protect<GetLevelTime>},
                         // The sandbox takes these for itself.
                         {"wm_random", Protect<DrawRandom>},
                         {"wm_print", Protect<WriteLine>},
                         {"wm_spend", Protect<SpendInstructions>}});
}

void BindGameFunctions(lua_State* state)
{
    for (const auto& [name, function] : Scripting::Of(state).world.options.functions)
    {
        if (!function)
            throw Error("the game's function {} is empty", name);
        PushText(state, name);
        lua_pushcclosure(state, Protect<CallGameFunction>, 1);
        AddGlobal(state, name, "the game's functions");
    }
}
} // namespace wm
