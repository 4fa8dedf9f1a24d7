#include "Renderers/Warmer.h"

#include "SceneGraph/SceneStorage.h"
#include "SceneGraph/Selection.h"
#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Graphics/Controllers/MorphTargets.h>

namespace wm
{
namespace
{
/// Each draw of a visible set goes through the whole group, uncharged. So a group grows with the time that is allowed.
constexpr double gSecondsPerMember = 8e-6;
constexpr double gLargestGroup = 16384.0;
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
    mRehearsal.secondsLeft = mJobs.front().options.secondsPerFrame;
    JudgeLastFrame();
    if (mMembers.empty() && !mJobs.empty())
        ListGroup();
    while (!mUploads.empty() && mRehearsal.HasTime())
        mRehearsal.Spend([&] { UploadNext(); });
    if (mMembers.empty())
        EndGroup();
    else if (mUploads.empty() && mRehearsed.empty())
        std::ranges::transform(mMembers, std::back_inserter(mRehearsed),
                               [](const Member& member) { return member.visual.get(); });
}

void Warmer::Join(const VisibleSet& visibleSet, const DrawView& view)
{
    if (mRehearsed.empty())
        return;
    const std::uint32_t mask = visibleSet.mViewpoint != nullptr ? visibleSet.mViewpoint->mask : gAllViews;
    mRuns.clear();
    for (std::size_t i = 0; i < mMembers.size(); ++i)
    {
        if ((mMembers[i].mask & mask) != 0)
            mRuns.push_back({std::span(mRehearsed).subspan(i, 1), &mMembers[i].scope});
    }
    if (!mRuns.empty() && !Rehearse(mRuns, view))
        mOutcome = Outcome::Unready;
    else if (!IsDepthOnly(view.options.mode))
        mOutcome = std::max(mOutcome, Outcome::Ready);
}

void Warmer::AddNeeds(Survey& survey) const
{
    survey.isWarming = !mRehearsed.empty();
    survey.Add(mRehearsed);
    for (const Member& member : std::span(mMembers).first(mRehearsed.size()))
        survey.Add(member.scope.states);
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
    mUndrawnFrames = outcome == Outcome::Undrawn && !mRehearsed.empty() ? mUndrawnFrames + 1 : 0;
    if (outcome == Outcome::Ready || mUndrawnFrames >= gMostUndrawnFrames)
        EndGroup();
}

void Warmer::EndGroup()
{
    mRehearsed.clear();
    mMembers.clear();
    if (mListedJobs > 0) // their handles may be used again
        mRehearsal = {.secondsLeft = mRehearsal.secondsLeft};
    for (; mListedJobs > 0; --mListedJobs)
        mJobs.pop_front();
}

void Warmer::ListGroup()
{
    const double most = std::clamp(mRehearsal.secondsLeft / gSecondsPerMember, 1.0, gLargestGroup);
    while (mListedJobs < mJobs.size() && static_cast<double>(mMembers.size()) < most && mRehearsal.HasTime())
        mRehearsal.Spend([&] { ListNext(); });
}

void Warmer::ListNext()
{
    if (Job& job = mJobs[mListedJobs]; !std::exchange(job.isBegun, true))
        List(job.content, {});
    else if (OpenNode& open = mOpenNodes.back(); open.nextChild < open.node->GetChildren().size())
        List(open.node->GetChildren()[open.nextChild++], open.heritage);
    else
        mOpenNodes.pop_back();
    if (!mOpenNodes.empty())
        return;
    ++mListedJobs;
    mStates.clear();
    mKinds.clear();
}

void Warmer::List(const SpatialPtr& spatial, Heritage heritage)
{
    heritage.mask &= spatial->GetVisibilityMask();
    if (!SceneStorage::IsVisual(*spatial))
    {
        const auto node = std::static_pointer_cast<Node>(spatial);
        mOpenNodes.push_back({node, {node->GetOverrideStates().Over(heritage.states), heritage.mask}});
        return;
    }
    const auto& visual = static_cast<const Visual&>(*spatial);
    const VisualEffectInstance* instance = visual.GetEffectInstance().get();
    if (!visual.GetGeometry() || instance == nullptr || !instance->GetEffect())
        return;
    const std::array traits{SceneStorage::GetWorld(visual).IsMirroring(), visual.CastsShadows(),
                            SceneStorage::FindPose(visual) != nullptr, SceneStorage::GetOverrides(visual).empty()};
    if (!mKinds.emplace(visual.GetGeometry().get(), instance, InternIn(mStates, heritage.states), heritage.mask, traits)
             .second)
        return;
    mMembers.push_back(
        {std::static_pointer_cast<Visual>(spatial), {.states = heritage.states}, heritage.mask, &mJobs[mListedJobs]});
    ListResources(visual);
}

void Warmer::ListResources(const Visual& visual)
{
    const auto list = [&](std::shared_ptr<const Resource> resource) {
        if (resource)
            mUploads.push_back({std::move(resource), &mJobs[mListedJobs]});
    };
    const auto listBuffers = [&](const Geometry& geometry) {
        std::ranges::for_each(geometry.GetVertexBuffers(), list);
        list(geometry.GetIndexBuffer());
    };
    listBuffers(*visual.GetGeometry());
    for (const DetailLevel& level : visual.GetGeometry()->GetLevels())
        listBuffers(*level.geometry);
    for (const ShaderParameters::TextureBinding& binding : visual.GetEffectInstance()->GetTextures())
        list(binding.texture);
    if (const Pose* pose = SceneStorage::FindPose(visual); pose != nullptr && pose->targets)
        list(pose->targets->GetTexture());
}

void Warmer::UploadNext()
{
    const Resource* resource = mUploads.back().resource.get();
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
        Report(*mUploads.back().job, error);
    }
    if (!hasMore)
        mUploads.pop_back();
}

bool Warmer::Rehearse(std::span<const VisualRun> runs, const DrawView& view) // NOLINT(misc-no-recursion): 14 deep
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
            Report(*mMembers[static_cast<std::size_t>(runs.front().visuals.data() - mRehearsed.data())].job, error);
            return true;
        }
    }
    const bool isFirstHalfReady = Rehearse(runs.first(runs.size() / 2), view);
    return Rehearse(runs.subspan(runs.size() / 2), view) && isFirstHalfReady;
}

void Warmer::Report(Job& job, const Error& error)
{
    if (!std::exchange(job.hasFailed, true))
        Log(LogLevel::Warning, "not all of the content '{}' can be warmed up: {}", job.content->GetName(),
            error.what());
}
} // namespace wm
