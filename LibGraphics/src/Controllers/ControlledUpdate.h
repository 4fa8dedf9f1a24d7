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

private:
    /// Its pointers keep both alive, whatever the controllers before it detach.
    struct Call
    {
        SpatialPtr object;        ///< Owns nothing for the root.
        ControllerPtr controller; ///< Null to tend the object.
        bool isNested = false;    ///< Below a player, or after one on the same object.
    };

    void Gather(Spatial& root);
    /// Returns whether it has a player.
    bool Note(const SpatialPtr& spatial, bool isNested);
    void MakeCalls(std::optional<double> time);
    /// Players that follow each other, and are not nested, touch different spatials; so they run on all cores.
    void RunPlayers(double time);
    void PoseVisuals();

    std::vector<Call> mCalls;
    std::vector<AnimationPlayer*> mPlayers;
    std::vector<SpatialPtr> mDeformed;
};
} // namespace wm
