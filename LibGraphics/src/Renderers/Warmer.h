#pragma once

#include "Renderers/Batching/Batcher.h"
#include "Renderers/Survey.h"
#include <Wildmere/Graphics/SceneGraph/Node.h>

#include <deque>
#include <set>

namespace wm
{
/// Gets content ready ahead of its first appearance, a group of visuals at a time. A group's resources are uploaded;
/// then it joins each draw of a visible set, touching no pixel, until a whole frame has left nothing to be compiled.
class Warmer
{
public:
    Warmer(Stores& stores, Batcher& batcher) noexcept : mStores(stores), mBatcher(batcher) {}

    void Add(SpatialPtr content, const WarmOptions& options);
    [[nodiscard]] bool IsIdle() const noexcept { return mJobs.empty(); }
    [[nodiscard]] bool Holds(const Spatial& content) const noexcept;

    /// Does the open frame's share of listing and uploading, unless that has been done.
    void Advance();
    /// Within a draw of a visible set, to a target that has area.
    void Rehearse(const DrawView& view);
    /// Adds what the visuals that are being rehearsed need of a pipeline.
    void AddNeeds(Survey& survey) const;
    void ForgetDevice() noexcept;

private:
    struct Job
    {
        SpatialPtr content;
        WarmOptions options;
        bool isBegun = false;
        bool hasFailed = false;
    };

    struct OpenNode
    {
        NodePtr node;
        std::size_t nextChild = 0;
        OverrideStates states;
    };

    struct Member
    {
        VisualPtr visual;
        VisibleSet::Scope scope;
    };

    /// How the group has fared in one frame. The worst of its draws counts.
    enum class Outcome : std::uint8_t
    {
        Undrawn,
        Ready,
        Unready
    };

    /// Visuals that agree in this need the same of the device.
    using Kind = std::tuple<const Geometry*, const VisualEffectInstance*, std::uint32_t, std::array<bool, 4>>;

    void JudgeLastFrame();
    /// Returns false once all of the first job's content has been listed.
    bool ListNext();
    void List(const SpatialPtr& spatial, const OverrideStates& inherited);
    void ListResources(const Visual& visual);
    void UploadNext();
    /// Returns whether they are ready, or never will be.
    bool Rehearse(std::span<const VisualRun> runs, const DrawView& view);
    void Report(const Error& error);

    Stores& mStores;
    Batcher& mBatcher;
    std::deque<Job> mJobs;

    // Of the first job.
    std::vector<OpenNode> mOpenNodes;
    std::vector<OverrideStates> mStates;
    std::set<Kind> mKinds;
    Rehearsal mRehearsal;

    // Of the group.
    std::vector<Member> mMembers;
    std::vector<std::shared_ptr<const Resource>> mUploads;
    VisibleSet mRehearsed; ///< The members, once their resources are uploaded.
    std::vector<VisualRun> mRuns;
    Outcome mOutcome = Outcome::Undrawn;
    std::uint32_t mUndrawnFrames = 0;
    std::uint64_t mFrame = 0;
};
} // namespace wm
