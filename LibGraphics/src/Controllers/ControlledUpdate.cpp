#include "Controllers/ControlledUpdate.h"

#include "Controllers/Deform.h"
#include "Resources/ScopeExit.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/Threading/ParallelFor.h>
#include <Wildmere/Graphics/Controllers/AnimationPlayer.h>
#include <Wildmere/Graphics/Controllers/MorphController.h>
#include <Wildmere/Graphics/Controllers/SkinController.h>

#include <cmath>

namespace wm
{
namespace
{
/// Characters that take about as long as waking a thread.
constexpr std::size_t gCharactersInARun = 32;

template <class Final>
bool Is(const Controller& controller) noexcept
{
    return &controller.GetType() == &Final::GetClassType();
}
} // namespace

void ControlledUpdate::Run(Spatial& root, std::optional<double> time)
{
    if (root.Has(Spatial::Updating))
        throw Error("a controller called Update on the tree of '{}', which is being updated", root.GetName());
    if (time && !std::isfinite(*time))
        throw Error("the tree of '{}' cannot be updated for the time {}", root.GetName(), *time);
    std::shared_ptr<ControlledUpdate>& kept = root.GetExtras().controlledUpdate;
    if (!kept)
        kept = std::make_shared<ControlledUpdate>();
    ControlledUpdate& update = *kept;

    root.Set(Spatial::Updating, true);
    const ScopeExit done([&] {
        root.Set(Spatial::Updating, false);
        update.mPlayers.clear();
        update.mCalls.clear();
        update.mDeformed.clear();
    });
    update.Gather(root);
    update.MakeCalls(time);

    Spatial& top = SceneStorage::FindRoot(root); // a controller may have attached it to something
    SceneStorage::Update(top);
    update.PoseVisuals();
    SceneStorage::Update(top);
    SceneStorage::NotifyMoved(top, time.value_or(0.0));
}

void ControlledUpdate::Gather(Spatial& root)
{
    const Spatial* playing = Note(SpatialPtr(SpatialPtr(), &root), false) ? &root : nullptr; // the outermost
    if (SceneStorage::IsVisual(root))
        return;
    auto* node = static_cast<Node*>(&root);
    for (std::uint32_t next = 0;;)
    {
        const ChildArrays arrays = SceneStorage::GetArrays(*node);
        const std::uint32_t count = SceneStorage::CountPlaces(*node);
        const std::uint32_t found = FindFlag(arrays.flags, next, count, ChildFlag::msControlled);
        if (found < count)
        {
            const SpatialPtr& child = arrays.children[found];
            const bool plays = Note(child, playing != nullptr);
            next = found + 1;
            if (SceneStorage::IsVisual(*child))
                continue;
            node = static_cast<Node*>(child.get());
            playing = plays && playing == nullptr ? node : playing;
            next = 0;
            continue;
        }
        if (node == &root)
            return;
        playing = playing == node ? nullptr : playing;
        if (next == 0 && node->GetControllers().empty() && !node->Has(Spatial::Tends)) // they have all gone
        {
            node->Set(Spatial::Controlled, false);
            SceneStorage::GetArrays(*node->mParent).flags[node->mIndex] ^= ChildFlag::msControlled;
        }
        next = node->mIndex + 1;
        node = node->mParent;
    }
}

bool ControlledUpdate::Note(const SpatialPtr& spatial, bool isNested)
{
    bool plays = false;
    bool deforms = false;
    for (const ControllerPtr& controller : spatial->GetControllers())
    {
        const bool skins = Is<SkinController>(*controller);
        const bool morphs = Is<MorphController>(*controller);
        deforms = deforms || skins || morphs;
        if (!skins && !(morphs && !static_cast<MorphController&>(*controller).GetClip()))
            mCalls.push_back({spatial, controller, isNested || plays});
        plays = plays || Is<AnimationPlayer>(*controller);
    }
    if (spatial->Has(Spatial::Tends))
        mCalls.push_back({spatial, nullptr});
    if (deforms)
        mDeformed.push_back(spatial);
    return plays;
}

void ControlledUpdate::MakeCalls(std::optional<double> time)
{
    for (const auto& [object, controller, isNested] : mCalls)
    {
        if (controller && (!time || controller->mObject != object.get()))
            continue;
        const bool isPlayer = controller && Is<AnimationPlayer>(*controller);
        if (!isPlayer || isNested)
            RunPlayers(time.value_or(0.0));
        if (!controller)
            object->Tend();
        else if (!controller->active)
            controller->mLastTime.reset();
        else if (isPlayer)
            mPlayers.push_back(static_cast<AnimationPlayer*>(controller.get()));
        else
            controller->Update(*time);
    }
    RunPlayers(time.value_or(0.0));
}

void ControlledUpdate::RunPlayers(double time)
{
    if (mPlayers.empty())
        return;
    ParallelFor(mPlayers.size(), gCharactersInARun, [&](std::size_t begin, std::size_t end) {
        for (AnimationPlayer* player : std::span(mPlayers).subspan(begin, end - begin))
            player->Animate(time);
    });
    for (AnimationPlayer* player : mPlayers)
        player->Publish();
    mPlayers.clear();
}

void ControlledUpdate::PoseVisuals()
{
    const ScopeExit mark([&] {
        for (const SpatialPtr& visual : mDeformed)
            visual->MarkChanged();
    });
    ParallelFor(mDeformed.size(), gCharactersInARun, [&](std::size_t begin, std::size_t end) {
        for (const SpatialPtr& visual : std::span(mDeformed).subspan(begin, end - begin))
        {
            visual->Set(Spatial::Posed, false); // in case it throws
            visual->Set(Spatial::Posed, Deformer::Run(static_cast<Visual&>(*visual), visual->mExtras->pose));
        }
    });
}
} // namespace wm
