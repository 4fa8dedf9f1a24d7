#include "Actors/ActorWorld.h"
#include <Wildmere/Core/Packages/ResourceManager.h>
#include <Wildmere/Gameplay/Facts/FactConstant.h>
#include <Wildmere/Graphics/Controllers/AnimationPlayer.h>
#include <Wildmere/Mathematics/Base/Cast.h>

#include <cmath>
#include <numbers>

namespace wm
{
namespace
{
constexpr std::size_t ToIndex(BaseSlot slot)
{
    return static_cast<std::size_t>(slot);
}

/// Plays it, and notes its timing. An empty name stops what is playing.
void StartClip(ActorData& actor, const std::string& clip, const ClipOptions& options)
{
    const AnimationPlayerPtr player = actor.node ? actor.node->FindController<AnimationPlayer>() : nullptr;
    if (options.fade < 0.0f || !std::isfinite(options.fade))
        throw Error("a clip cannot fade for {} seconds", options.fade);
    if (clip.empty())
    {
        if (player)
            player->Stop(options.fade);
        actor.clipTiming = {};
        return;
    }
    if (!player)
        throw Error("{} cannot play '{}': it has no model with clips", actor.Describe(), clip);
    if (options.speed <= 0.0f || !std::isfinite(options.speed))
        throw Error("a clip cannot play at a speed of {}", options.speed);
    const ClipTiming old = actor.clipTiming;
    const bool goesOn = options.loops && old.loops && old.lap > 0.0 && actor[BaseSlot::Clip].GetText() == clip;
    const Playback& playback = player->Play(clip, {.repeat = options.loops ? RepeatType::Wrap : RepeatType::Clamp,
                                                   .speed = options.speed,
                                                   .fade = options.fade,
                                                   .restart = !goesOn});
    const double now = actor.world->clock.time;
    const double lap = static_cast<double>(playback.clip->GetDuration()) / options.speed;
    if (!goesOn || lap != old.lap)
        actor.clipTiming = {goesOn ? now - (now - old.start) / old.lap * lap : now, lap, options.loops};
}

void NoteClip(ActorData& actor, const std::string& clip)
{
    actor.Store(ToIndex(BaseSlot::Clip), clip, {});
    if (actor.pause && actor.pause->wait.kind == Wait::Kind::FinishAnim)
        actor.SetPause(actor.pause);
    actor.Mirror(ToIndex(BaseSlot::Clip));
}
} // namespace

SpatialPtr ActorData::MakeModel(const std::string& name) const
{
    if (name.empty())
        return nullptr;
    if (world->options.resources == nullptr)
        throw Error("the level has no resources to take '{}' from", name);
    return Clone(world->options.resources->Load<Spatial>(name));
}

void ActorData::PrepareBody()
{
    At(info->name, [this] {
        node = MakeModel((*this)[BaseSlot::Model].GetText());
        if (const std::string& clip = (*this)[BaseSlot::Clip].GetText(); !clip.empty())
            StartClip(*this, clip, {.loops = true, .fade = 0.0f});
        Settle();
    });
}

void ActorData::Wear(SpatialPtr worn)
{
    if (worn && !carrier)
    {
        carrier = facts ? Make<FactNode>(facts) : Make<Node>();
        world->scene->AttachChild(carrier);
        PlaceNode();
    }
    if (worn)
        carrier->AttachChild(worn);
    if (carrier && node && node != worn)
        carrier->DetachChild(*node);
    if (!worn && carrier)
        world->scene->DetachChild(*std::exchange(carrier, nullptr));
    node = std::move(worn);
}

void ActorData::Settle()
{
    const auto& groundHeight = world->options.groundHeight;
    if (!groundHeight || !(*this)[BaseSlot::Grounded].As<bool>())
        return;
    const GameLocale locale;
    const auto [x, y, z] = (*this)[BaseSlot::Position].As<Float3>();
    Store(ToIndex(BaseSlot::Position), Float3{x, groundHeight(x, z), z}, {});
}

void ActorData::PlaceNode()
{
    if (!carrier)
        return;
    const auto turn = [this](BaseSlot angle, const AVector& axis) {
        return HQuaternion::FromAxisAngle(axis, (*this)[angle].As<float>());
    };
    carrier->SetTranslate((*this)[BaseSlot::Position].As<APoint>());
    carrier->SetRotate(turn(BaseSlot::Yaw, {0.0f, 1.0f, 0.0f}) * turn(BaseSlot::Pitch, {1.0f, 0.0f, 0.0f}) *
                       turn(BaseSlot::Roll, {0.0f, 0.0f, 1.0f}));
}

void ActorData::Walk(double seconds)
{
    const Wait wait = pause->wait;
    const auto from = (*this)[BaseSlot::Position].As<Float3>();
    Float3 goal = from;
    if (wait.goal.GetKind() == ValueKind::Vector)
        goal = wait.goal.As<Float3>();
    else if (ActorData* target = world->FindAlive(wait.goal.As<ActorId>()))
        goal = (*target)[BaseSlot::Position].As<Float3>();
    if ((*this)[BaseSlot::Grounded].As<bool>())
        goal.y = from.y;

    const Vector3<double> way = Cast<double>(goal) - Cast<double>(from);
    const double distance = Length(way);
    const double left = distance - wait.amount;
    const double stride = seconds > 0.0 ? (*this)[BaseSlot::Speed].As<double>() * seconds : 0.0;
    if (left <= stride)
        SetPause(Pause{pause->entry});
    if (left <= 0.0 || stride == 0.0)
        return;
    if (way.x != 0.0 || way.z != 0.0)
    {
        constexpr double fullTurn = 2.0 * std::numbers::pi;
        const auto yaw = (*this)[BaseSlot::Yaw].As<double>();
        const double most = (*this)[BaseSlot::TurnRate].As<double>() * seconds;
        const double wanted = std::atan2(way.x, way.z);
        const double turn = std::remainder(wanted - yaw, fullTurn);
        SetSlot(ToIndex(BaseSlot::Yaw),
                std::abs(turn) <= most ? wanted : std::remainder(yaw + std::copysign(most, turn), fullTurn));
    }
    const double share = std::min(stride, left) / distance;
    SetSlot(ToIndex(BaseSlot::Position), share == 1.0 ? goal : Cast<float>(Cast<double>(from) + way * share));
}

double ActorData::GetClipEnd() const noexcept
{
    const double now = world->clock.time;
    const auto& [start, lap, loops] = clipTiming;
    if (!loops || !(lap > 0.0))
        return std::max(now, start + lap);
    constexpr double slack = 1e-4; // of a lap, so that one that has just ended is not taken for the present one
    return start + (std::floor((now - start) / lap + slack) + 1.0) * lap;
}

const SpatialPtr& Actor::GetNode() const noexcept
{
    return ActorData::Of(*this).node;
}

void Actor::SetNode(SpatialPtr node)
{
    ActorData& self = ActorData::Of(*this);
    if (!IsAlive())
        return;
    self.Wear(std::move(node));
    self.clipTiming = {};
    NoteClip(self, "");
}

void Actor::PlayAnim(std::string_view clip, const ClipOptions& options)
{
    if (!IsAlive())
        return;
    const std::string name(clip);
    StartClip(ActorData::Of(*this), name, options);
    NoteClip(ActorData::Of(*this), name);
}
} // namespace wm
