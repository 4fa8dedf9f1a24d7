#include <Wildmere/Gameplay/Actors/Level.h>

#include "Actors/ActorWorld.h"
#include "Actors/SavedLevel.h"
#include "Scripts/Scripting.h"
#include <Wildmere/Core/Streaming/InStream.h>
#include <Wildmere/Core/Streaming/OutStream.h>

namespace wm
{
namespace
{
OutStream PrepareToSave(const ActorWorld& world)
{
    world.CheckIsAtRest("saved");
    world.scripting->CheckNothingIsHidden();
    OutStream stream(Roles::All, world.options.resources);
    stream.Insert(Make<SavedLevel>(world));
    return stream;
}
} // namespace

Level::Level(LevelOptions options) : mWorld(std::make_unique<ActorWorld>(*this, std::move(options))) {}

Level::~Level()
{
    mWorld->Close();
}

ActorPtr Level::Spawn(std::string_view className, const Value::Record& properties)
{
    return mWorld->Spawn(className, properties);
}

ActorPtr Level::FindActor(ActorId id) const
{
    ActorData* actor = mWorld->FindAlive(id);
    return actor != nullptr ? actor->shared_from_this() : nullptr;
}

std::vector<ActorPtr> Level::ListActors(std::string_view className) const
{
    std::vector<ActorPtr> actors;
    for (const ActorId id : mWorld->GetMembers(className))
        actors.push_back(FindActor(id));
    return actors;
}

void Level::Tick(double seconds)
{
    mWorld->Tick(seconds);
}

double Level::GetTime() const noexcept
{
    return mWorld->clock.time;
}

void Level::Broadcast(std::string_view event, Arguments arguments)
{
    mWorld->Post({}, event, std::move(arguments));
}

Subscription Level::Subscribe(EventListener listener)
{
    return mWorld->listeners.Add(std::move(listener));
}

double Level::Random() noexcept
{
    return mWorld->Random();
}

const NodePtr& Level::GetScene() const noexcept
{
    return mWorld->scene;
}

FactRegistry& Level::GetFacts() const noexcept
{
    return mWorld->facts;
}

void Level::Save(const std::filesystem::path& file) const
{
    PrepareToSave(*mWorld).Save(file);
}

std::vector<std::byte> Level::SaveToMemory() const
{
    return PrepareToSave(*mWorld).SaveToMemory();
}

void Level::Load(const std::filesystem::path& file)
{
    mWorld->CheckIsAtRest("loaded");
    InStream stream({}, mWorld->options.resources);
    stream.Load(file);
    stream.GetObjectAt<SavedLevel>(0)->Restore(*mWorld, Format("{}", file));
}

void Level::Load(std::span<const std::byte> bytes, std::string_view name)
{
    mWorld->CheckIsAtRest("loaded");
    InStream stream({}, mWorld->options.resources);
    stream.Load(bytes, name);
    stream.GetObjectAt<SavedLevel>(0)->Restore(*mWorld, name);
}
} // namespace wm
