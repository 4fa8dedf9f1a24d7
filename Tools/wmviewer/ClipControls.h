#pragma once

#include <Wildmere/Applications.h>

/// Lists, plays and scrubs a model's clips.
class ClipControls
{
public:
    /// `player` may be null.
    explicit ClipControls(wm::AnimationPlayerPtr player = nullptr) noexcept : mPlayer(std::move(player)) {}

    /// A line for each: its index, name and length.
    [[nodiscard]] std::string List() const;
    /// By name, or else by index. Returns false if there is no such clip.
    bool Play(std::string_view clip);
    void Update(const wm::Input& input, const wm::FrameTime& frame);
    /// Once a key has asked for it: the list, and the place in the clip.
    void Draw(wm::Renderer& renderer) const;

private:
    [[nodiscard]] std::span<const wm::AnimationClipPtr> GetClips() const noexcept;
    [[nodiscard]] std::string Describe(std::size_t index) const;

    wm::AnimationPlayerPtr mPlayer;
    std::optional<std::size_t> mPlaying;
    double mStart = 0.0; ///< When, on the application's clock, the clip would have begun.
    bool mIsPaused = false;
    bool mShowsList = false;
};
