#include "Renderers/Warmer.h"

#include "SceneGraph/SceneStorage.h"
#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Graphics/Controllers/MorphTargets.h>

namespace wm
{
namespace
{
/// Each draw of a visible set goes through the whole group, outside the time that is allowed.
constexpr std::size_t gLargestGroup = 256;
/// More than read-backs are likely to cut a picture into.
constexpr std::uint32_t gMostUndrawnFrames = 8;
} // namespace

void Warmer::Add(SpatialPtr content, const WarmOptions& options)
{
    mJobs.push_back({std::move(content), options});
}

bool Warmer::Holds(const Spatial& content) const noexcept
{
    return std::ranges::any_of(mJobs, [&](const Job& job) { return job.content.get() == &content; });
}

void Warmer::Advance()
{
    if (mJobs.empty() || std::exchange(mFrame, mStores.timeline.GetFrame()) == mStores.timeline.GetFrame())
        return;
    JudgeLastFrame();
    mRehearsal.secondsLeft = mJobs.front().options.secondsPerFrame;
    while (mMembers.empty())
    {
        bool hasMore = true;
        while (hasMore && mMembers.size() < gLargestGroup && mRehearsal.Spend([&] { hasMore = ListNext(); }))
            continue;
        if (hasMore || !mMembers.empty())
            break;
        mJobs.pop_front();
        mStates.clear();
        mKinds.clear();
        mRehearsal = {.secondsLeft = mRehearsal.secondsLeft};
        if (mJobs.empty())
            return;
    }
    while (!mUploads.empty() && mRehearsal.Spend([&] { UploadNext(); }))
        continue;
    if (!mUploads.empty() || !mRuns.empty())
        return;
    for (const Member& member : mMembers)
        mRehearsed.Insert(*member.visual);
    for (std::size_t i = 0; i < mMembers.size(); ++i)
        mRuns.push_back({mRehearsed.GetVisuals().subspan(i, 1), &mMembers[i].scope});
}

void Warmer::Rehearse(const DrawView& view)
{
    if (mRuns.empty())
        return;
    if (!Rehearse(mRuns, view))
        mOutcome = Outcome::Unready;
    else if (!IsDepthOnly(view.options.mode))
        mOutcome = std::max(mOutcome, Outcome::Ready);
}

void Warmer::AddNeeds(Survey& survey) const
{
    survey.Add(mRehearsed.GetVisuals());
    for (const VisualRun& run : mRuns)
        survey.Add(run.scope->states);
}

void Warmer::ForgetDevice() noexcept
{
    mRehearsal.draws.Clear();
    mRehearsal.isDone.clear();
    mOutcome = Outcome::Unready;
    mFrame = 0;
}

void Warmer::JudgeLastFrame()
{
    const Outcome outcome = std::exchange(mOutcome, Outcome::Undrawn);
    mUndrawnFrames = outcome == Outcome::Undrawn && !mRuns.empty() ? mUndrawnFrames + 1 : 0;
    if (outcome != Outcome::Ready && mUndrawnFrames < gMostUndrawnFrames)
        return;
    mRuns.clear();
    mRehearsed.Clear();
    mMembers.clear();
}

bool Warmer::ListNext()
{
    if (!std::exchange(mJobs.front().isBegun, true))
    {
        List(mJobs.front().content, {});
        return true;
    }
    if (mOpenNodes.empty())
        return false;
    OpenNode& open = mOpenNodes.back();
    if (const std::span children = open.node->GetChildren(); open.nextChild < children.size())
        List(children[open.nextChild++], OverrideStates(open.states));
    else
        mOpenNodes.pop_back();
    return true;
}

void Warmer::List(const SpatialPtr& spatial, const OverrideStates& inherited)
{
    if (!SceneStorage::IsVisual(*spatial))
    {
        const auto node = std::static_pointer_cast<Node>(spatial);
        mOpenNodes.push_back({node, 0, node->GetOverrideStates().Over(inherited)});
        return;
    }
    const auto& visual = static_cast<const Visual&>(*spatial);
    const VisualEffectInstance* instance = visual.GetEffectInstance().get();
    if (!visual.GetGeometry() || instance == nullptr || !instance->GetEffect())
        return;
    const std::array traits{SceneStorage::GetWorld(visual).IsMirroring(), visual.CastsShadows(),
                            SceneStorage::FindPose(visual) != nullptr, SceneStorage::GetOverrides(visual).empty()};
    if (!mKinds.emplace(visual.GetGeometry().get(), instance, InternIn(mStates, inherited), traits).second)
        return;
    mMembers.push_back({std::static_pointer_cast<Visual>(spatial), {.states = inherited}});
    ListResources(visual);
}

void Warmer::ListResources(const Visual& visual)
{
    const auto listBuffers = [&](const Geometry& geometry) {
        std::ranges::copy(geometry.GetVertexBuffers(), std::back_inserter(mUploads));
        if (geometry.GetIndexBuffer())
            mUploads.push_back(geometry.GetIndexBuffer());
    };
    listBuffers(*visual.GetGeometry());
    for (const DetailLevel& level : visual.GetGeometry()->GetLevels())
        listBuffers(*level.geometry);
    for (const ShaderParameters::TextureBinding& binding : visual.GetEffectInstance()->GetTextures())
    {
        if (binding.texture)
            mUploads.push_back(binding.texture);
    }
    if (const Pose* pose = SceneStorage::FindPose(visual); pose != nullptr && pose->targets)
        mUploads.push_back(pose->targets->GetTexture());
}

void Warmer::UploadNext()
{
    const Resource* resource = mUploads.back().get();
    bool hasMore = false;
    try
    {
        if (const auto* vertices = dynamic_cast<const VertexBuffer*>(resource))
            hasMore = mStores.buffers.UploadPiece(*vertices);
        else if (const auto* indices = dynamic_cast<const IndexBuffer*>(resource))
            hasMore = mStores.buffers.UploadPiece(*indices);
        else if (const auto* texture = dynamic_cast<const Texture*>(resource))
            hasMore = mStores.textures.UploadPiece(*texture);
    }
    catch (const gpu::DeviceLost&)
    {
        throw;
    }
    catch (const Error& error)
    {
        Report(error);
    }
    if (!hasMore)
        mUploads.pop_back();
}

bool Warmer::Rehearse(std::span<const VisualRun> runs, const DrawView& view) // NOLINT(misc-no-recursion): 8 deep
{
    try
    {
        return mBatcher.Rehearse(runs, view, mRehearsal);
    }
    catch (const gpu::DeviceLost&)
    {
        throw;
    }
    catch (const Error& error)
    {
        if (runs.size() == 1)
        {
            Report(error);
            return true;
        }
    }
    const bool isFirstHalfReady = Rehearse(runs.first(runs.size() / 2), view);
    return Rehearse(runs.subspan(runs.size() / 2), view) && isFirstHalfReady;
}

void Warmer::Report(const Error& error)
{
    if (Job& job = mJobs.front(); !std::exchange(job.hasFailed, true))
        Log(LogLevel::Warning, "not all of the content '{}' can be warmed up: {}", job.content->GetName(),
            error.what());
}
} // namespace wm
