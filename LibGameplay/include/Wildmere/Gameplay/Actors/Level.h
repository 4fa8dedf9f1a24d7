#pragma once

#include <Wildmere/Gameplay/Actors/Actor.h>
#include <Wildmere/Gameplay/Actors/ActorClass.h>
#include <Wildmere/Gameplay/Actors/Script.h>
#include <Wildmere/Gameplay/Facts/FactRegistry.h>
#include <Wildmere/Graphics/SceneGraph/Node.h>

namespace wm
{
class ActorWorld;

/// A script that passes one of these is stopped.
struct ScriptLimits
{
    std::uint64_t instructions = 10'000'000;          ///< In one call: some tens of milliseconds.
    std::size_t callBytes = std::size_t{32} << 20U;   ///< Of what the running scripts work on.
    std::size_t actorBytes = std::size_t{256} << 10U; ///< Of one actor's properties, and again of its events in a tick.
    std::size_t actors = 100'000;                     ///< In the level, when a script spawns one.
    /// Of one call. It is a last resort, for loops of slow instructions, and the one limit that depends on the machine.
    double seconds = 5.0;
};

struct LevelOptions
{
    /// In any order.
    std::vector<ScriptPtr> scripts{};
    std::vector<ActorClass> classes{};
    /// Global functions for the scripts.
    std::map<std::string, Function<Level>> functions{};
    /// Borrowed. It supplies models, and a saved level names its resources instead of storing them.
    ResourceManager* resources = nullptr;
    FactProviderPtr facts{};
    /// Where "grounded" actors stand. With none, their height is left alone.
    std::function<float(float x, float z)> groundHeight{};
    std::uint64_t seed = 0;
    ScriptLimits limits{};
};

using EventListener = std::function<void(std::string_view event, const Arguments& arguments)>;

/// Actors, with their own clock, scripts, random numbers and facts. It needs no renderer, shares nothing that changes
/// with any other level, and belongs to one thread at a time. The same calls always lead to the same state.
class Level
{
public:
    /// Compiles the classes. Throws Error, naming the file and the line, or the class and the property.
    explicit Level(LevelOptions options = {});
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    /// Its actors' Destroyed is not called. No function or listener that it calls may destroy it.
    ~Level();

    /// Calls the actor's Spawned, and then puts it in its "startState". Throws Error if there is no such class, or a
    /// property does not fit.
    ActorPtr Spawn(std::string_view className, const Value::Record& properties = {});
    /// Null unless it is alive.
    [[nodiscard]] ActorPtr FindActor(ActorId id) const;
    /// Of that class or one derived from it, oldest first. Throws Error if there is no such class.
    [[nodiscard]] std::vector<ActorPtr> ListActors(std::string_view className = "Actor") const;

    /// Moves actors, calls their Tick, runs the state code and the timers that are due, and delivers events. Actors
    /// that only wait cost nothing. It does not update the scene.
    void Tick(double seconds);
    [[nodiscard]] double GetTime() const noexcept;

    /// Sends an event to every actor, and then to the listeners.
    void Broadcast(std::string_view event, Arguments arguments = {});
    Subscription Subscribe(EventListener listener);

    /// From 0 up to 1. It is the scripts' math.random, and is saved.
    [[nodiscard]] double Random() noexcept;

    /// Holds the actors' nodes, and may hold the game's, which are not saved.
    [[nodiscard]] const NodePtr& GetScene() const noexcept;
    [[nodiscard]] FactRegistry& GetFacts() const noexcept;

    /// Between ticks. Equal states give equal bytes. Throws Error.
    void Save(const std::filesystem::path& file) const;
    [[nodiscard]] std::vector<std::byte> SaveToMemory() const;
    /// Between ticks. Replaces the actors and the clock, calling none of their functions. What the classes no longer
    /// have is dropped with a warning. Throws Error, naming the file and any class and property that no longer fit, and
    /// is then as it was.
    void Load(const std::filesystem::path& file);
    /// `name` is for messages.
    void Load(std::span<const std::byte> bytes, std::string_view name);

private:
    std::unique_ptr<ActorWorld> mWorld;
};
} // namespace wm
