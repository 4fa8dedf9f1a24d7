#pragma once

#include "SceneGraph/SceneStorage.h"

namespace wm
{
class AnimationPlayer;

/// Spatial::Update, for a tree that has controllers: it runs them, updates transforms, and then poses what deforms.
class ControlledUpdate
{
public:
    /// `root` has no parent.
    static void Run(Spatial& root, std::optional<double> time);
    /// Something with a controller has joined a tree, perhaps one that this thread is updating.
    static void NoteArrival() noexcept;

private:
    /// Its pointers keep both alive, whatever the controllers before it detach.
    struct Call
    {
        SpatialPtr object;             ///< Owns nothing for the root.
        ControllerPtr controller;      ///< Null to tend the object.
        bool isNested = false;         ///< Below a player, or after one on the same object.
        std::size_t firstDeformed = 0; ///< Of those at or below the object.
        bool isPublished = false;
    };

    struct Deformed
    {
        SpatialPtr visual;
        bool isPosed = false;
    };

    [[nodiscard]] static AnimationPlayer& GetPlayer(const Call& call) noexcept;
    void Gather(Spatial& root);
    /// Returns whether it has a player.
    bool Note(const SpatialPtr& spatial, bool isNested);
    void Clear() noexcept;
    /// Leaves the last players waiting.
    void MakeCalls(std::optional<double> time);
    /// Takes in what those calls attached, and calls those of its controllers that only pose it.
    void CallArrivals(Spatial& root, double time);
    void MakeCall(Call& call, double time);
    /// The waiting players touch different spatials, so they run on all cores.
    void RunPlayers(double time);
    /// The same, and each one's character is also updated and posed there and then, while its joints are in the cache.
    void FinishCharacters(const Spatial& root, double time);
    void FinishCharacter(Call& call, double time);
    void DropStalePlayers();
    /// Whether it is a node below `root`, and nothing above it has moved or has a player.
    [[nodiscard]] static bool StandsApart(const Spatial& owner, const Spatial& root) noexcept;
    void PoseVisuals();
    static void PoseVisual(Spatial& visual);

    std::uint64_t mRun = 0, mRunBefore = 0; ///< Updates with a time are numbered, across all trees.
    std::vector<Call> mCalls;
    std::vector<Call*> mPlayers;
    std::vector<Call*> mCharacters;
    std::vector<Deformed> mDeformed;
};
} // namespace wm
