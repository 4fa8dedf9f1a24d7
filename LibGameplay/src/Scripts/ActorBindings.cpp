#include "Actors/ActorWorld.h"
#include "Scripts/Bindings.h"
#include "Scripts/Scripting.h"

namespace wm
{
namespace
{
/// What `self.facts` gives.
struct FactsBox
{
    static constexpr const char* msName = "facts";
    ActorId actor;
};

template <class T>
using Optional = std::optional<T>;

Value FindNearest(Actor& self, std::string_view className, Optional<double> within)
{
    const ActorData& seeker = ActorData::Of(self);
    const auto from = self.Get<Float3>("position");
    const std::set<ActorId>& members = seeker.world->GetMembers(className);
    seeker.world->scripting->machine.Spend(4 * members.size());
    ActorId nearest{};
    double least = within.value_or(HUGE_VAL);
    for (const ActorId id : members)
    {
        const double distance = Length((*seeker.world->Find(id))[BaseSlot::Position].As<Float3>() - from);
        if (id != seeker.id && (distance < least || (distance == least && nearest == ActorId())))
            std::tie(nearest, least) = std::pair(id, distance);
    }
    return nearest;
}

FactComponent& RequireFacts(const Actor& actor)
{
    if (!actor.GetFacts())
        throw Error("{} has no facts, as it has no schema", ActorData::Of(actor).Describe());
    return *actor.GetFacts();
}

template <bool Loops>
void PlayClip(Actor& self, std::string_view clip, Optional<float> fade, Optional<float> speed)
{
    self.PlayAnim(clip, {Loops, fade.value_or(ClipOptions().fade), speed.value_or(1.0f)});
}

/// The functions that every actor has. ClassTable reserves their names.
const TextMap<Function<Actor>>& GetMethods()
{
    using Text = std::string_view;
    static const TextMap<Function<Actor>> methods{
        {"GotoState", [](Actor& self, Text state, Optional<Text> label) { self.GotoState(state, label.value_or("")); }},
        {"SetTimer", [](Actor& self, Text function, double delay,
                        Optional<double> period) { self.SetTimer(function, delay, period.value_or(0.0)); }},
        {"ClearTimer", [](Actor& self, Text function) { self.ClearTimer(function); }},
        {"Send",
         [](Actor& self, const Arguments& all) {
             self.Send((all.empty() ? Value() : all[0]).As<std::string>(),
                       Arguments(Value::List(all.begin() + (all.empty() ? 0 : 1), all.end())));
         }},
        {"Destroy", [](Actor& self) { self.Destroy(); }},
        {"PlayAnim", &PlayClip<false>},
        {"LoopAnim", &PlayClip<true>},
        {"IsA", [](Actor& self, Text name) { return self.IsA(ActorData::Of(self).world->classes->Get(name).name); }},
        {"Has",
         [](Actor& self, Text name) {
             const ClassInfo& info = *ActorData::Of(self).info;
             return info.slots.contains(name) || info.functionNames.contains(name);
         }},
        {"Matches", [](Actor& self, Text query) { return RequireFacts(self).Matches(query); }},
        {"FindNearest", &FindNearest}};
    return methods;
}

/// Calls out with an actor and the arguments after it, and returns the result.
int CallOnActor(lua_State* state, const auto& call)
{
    ActorData& actor = RequireActor(state, 1);
    const Arguments arguments = ReadArguments(state, 2);
    Value result;
    Scripting::Of(state).CallOut([&] { result = call(actor, arguments); });
    PushValue(state, result);
    return 1;
}

/// Its upvalue is the function's name.
int CallByName(lua_State* state)
{
    const std::string_view name = GetText(state, lua_upvalueindex(1));
    return CallOnActor(state, [&](ActorData& actor, const Arguments& arguments) {
        const Function<Actor>* method = Lookup(GetMethods(), name);
        return At(name, [&] { return method != nullptr ? (*method)(actor, arguments) : actor.Call(name, arguments); });
    });
}

/// Its upvalue is the Routine.
int CallRoutine(lua_State* state)
{
    const auto& routine = *static_cast<const Routine*>(lua_touserdata(state, lua_upvalueindex(1)));
    return CallOnActor(state,
                       [&](ActorData& actor, const Arguments& arguments) { return actor.Invoke(routine, arguments); });
}

int PushVariable(lua_State* state, ActorId actor, Variable::Kind kind, const Value& value)
{
    if (IsListOrRecord(value))
        Scripting::Of(state).loans.Lend({actor, kind, std::string(GetText(state, 2))}, value);
    else
        PushValue(state, value);
    return 1;
}

int AssignVariable(lua_State* state, ActorId actor, Variable::Kind kind)
{
    Scripting& scripting = Scripting::Of(state);
    const Variable variable{actor, kind, std::string(RequireText(state, 2, "the key"))};
    variable.Set(scripting.world, ReadValue(state, 3));
    if (!scripting.loans.IsEmpty())
        scripting.loans.Cancel(variable);
    return 0;
}

int IndexActor(lua_State* state)
{
    Scripting& scripting = Scripting::Of(state);
    const ActorData& actor = RequireActor(state, 1);
    const std::string_view key = RequireText(state, 2, "an actor's key");
    if (const std::size_t* slot = Lookup(actor.info->slots, key))
        return PushVariable(state, actor.id, Variable::Kind::Property, actor.values[*slot]);
    // Another actor's function is called through C++, so that its failure stops that actor, and not this.
    const Routine* routine = Lookup(actor.state->functions, key);
    if (routine != nullptr && !routine->native && &actor == scripting.world.GetRunning())
        scripting.machine.Push(routine->script);
    else if (GetMethods().contains(key) || actor.info->functionNames.contains(key))
    {
        lua_settop(state, 2);
        lua_pushcclosure(state, Protect<CallByName>, 1);
    }
    else if (key == "facts")
    {
        RequireFacts(actor);
        Boxed<FactsBox>::Push(state, {actor.id});
    }
    else if (key == "state" || key == "class")
        PushText(state, key == "state" ? actor.state->name : actor.info->name);
    else if (key == "id")
        lua_pushinteger(state, static_cast<lua_Integer>(actor.id));
    else
        throw Error("the class {} has no property or function '{}'", actor.info->name, key);
    return 1;
}

int AssignProperty(lua_State* state)
{
    return AssignVariable(state, RequireActor(state, 1).id, Variable::Kind::Property);
}

int WriteActor(lua_State* state)
{
    PushText(state, RequireActor(state, 1).Describe());
    return 1;
}

const ActorData& GetFactsOwner(lua_State* state)
{
    PushActor(state, Boxed<FactsBox>::Find(state, 1)->actor);
    return RequireActor(state, -1);
}

int IndexFacts(lua_State* state)
{
    const ActorData& actor = GetFactsOwner(state);
    return PushVariable(state, actor.id, Variable::Kind::Fact, actor.facts->Get(RequireText(state, 2, "the key")));
}

int AssignFact(lua_State* state)
{
    return AssignVariable(state, GetFactsOwner(state).id, Variable::Kind::Fact);
}
} // namespace

void BindActors(lua_State* state)
{
    Boxed<ActorBox>::Define(state, {{"__index", Protect<IndexActor>},
                                    {"__newindex", Protect<AssignProperty>},
                                    {"__tostring", Protect<WriteActor>}});
    Boxed<FactsBox>::Define(state, {{"__index", Protect<IndexFacts>}, {"__newindex", Protect<AssignFact>}});
}

void PushNativeRoutine(lua_State* state, const Routine& routine) noexcept
{
    lua_pushlightuserdata(state, const_cast<Routine*>(&routine));
    lua_pushcclosure(state, Protect<CallRoutine>, 1);
}
} // namespace wm
