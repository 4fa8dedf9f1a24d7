// A character that cross-fades between standing, walking and running, and goes where the user clicks. Picks find the
// ground under it, and the walls in its way.
#include "../Common/Figure.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

constexpr std::uint32_t gSolid = 1;
constexpr std::uint32_t gAlive = 2;
constexpr AVector gEyeLevel{0.0f, 1.0f, 0.0f};
constexpr AVector gCameraOffset{3.2f, 2.2f, 5.0f};

class Meadow final : public HeightSource
{
public:
    [[nodiscard]] float GetHeight(std::int32_t column, std::int32_t row) const override
    {
        const Float3 place{static_cast<float>(column), 0.0f, static_cast<float>(row)};
        return Clouds(place * 0.02f) * Mix(3.0f, 22.0f, Ramp(20.0f, 150.0f, Length(place)));
    }
};

/// Of the clips whose names have `word`, the one with the shortest; or else the first.
AnimationClipPtr FindClip(const AnimationPlayer& player, std::string_view word)
{
    return *std::ranges::min_element(player.GetClips(), {}, [&](const AnimationClipPtr& clip) {
        return clip->GetName().find(word) != std::string::npos ? clip->GetName().size() : SIZE_MAX;
    });
}

class Characters : public WindowApplication3
{
public:
    Characters()
        : WindowApplication3({.name = "Characters", .summary = "Click the ground to go there. Hold W to wave."})
    {
        commandLine.AddPositional("[CHARACTER]", mCharacterFile,
                                  "A model with clips named Idle, Walk and Run, or nearly so");
        commandLine.AddPositional("[LEVEL]", mLevelFile, "A model to walk in");
    }

private:
    void OnInitialize() override
    {
        ForwardSettings& settings = GetPipeline().settings;
        settings.shadows = {.cascades = 2, .distance = 30.0f, .resolution = 1024};
        settings.fog = {.density = 0.008f, .color = {0.5f, 0.6f, 0.72f}, .falloff = 0.05f};
        mCharacter = mCharacterFile.empty() ? MakeFigure(SrgbColor(215, 70, 45)) : LoadScene(mCharacterFile);
        mCharacter->SetVisibilityMask(gAlive);
        if (const float radius = mCharacter->GetWorldBound().GetRadius(); radius > 5.0f)
            mCharacter->SetUniformScale(1.5f / radius); // it is not in metres
        mPlayer = mCharacter->FindController<AnimationPlayer>();
        if (!mPlayer)
            throw Error("{}: the model has no clips", mCharacterFile);
        mHome = mLevelFile.empty() ? AddMeadow() : AddLevel();
        Place(GetScene(), mCharacter, mHome);
        LookAt(mHome + gCameraOffset, mHome + gEyeLevel);
    }

    void OnUpdate(const FrameTime& frame) override
    {
        if (!mIsLed)
            mGoal = mHome + Around(1.0f + 2.4f * std::floor(static_cast<float>(frame.seconds) / 6.0f), 4.0f, 0.0f);
        const APoint place = mCharacter->GetTranslate();
        const AVector way(mGoal.x - place.x, 0.0f, mGoal.z - place.z);
        const bool isBlocked =
            mPicker
                .Pick(GetScene(), PickProbe::FromSegment(place + gEyeLevel, place + gEyeLevel + Normalize(way) * 0.5f),
                      {.mask = gSolid})
                .has_value();
        const float distance = isBlocked ? 0.0f : Length(way);
        const auto [gait, speed] = distance > 4.5f   ? std::pair("Run", 4.0f)
                                   : distance > 0.2f ? std::pair("Walk", 1.4f)
                                                     : std::pair("Idle", 0.0f);
        mPlayer->Play(FindClip(*mPlayer, gait), {.fade = frame.index > 0 ? 0.3f : 0.0f});
        if (GetInput().IsDown(Key::W))
            mPlayer->Play(FindClip(*mPlayer, "Wave"), {.fade = 0.2f, .layer = 1});
        else
            mPlayer->Stop(0.3f, 1);

        const auto step = static_cast<float>(frame.step);
        if (speed > 0.0f)
            mCharacter->SetRotate(
                Slerp(mCharacter->GetRotate(), HQuaternion::LookAlong(-way), std::min(8.0f * step, 1.0f)));
        mCharacter->SetTranslate(Drop(place + Normalize(way) * std::min(speed * step, distance)).value_or(place));
        GetCamera().SetPosition(GetCamera().GetPosition() + (mCharacter->GetTranslate() - place));
    }

    bool OnMouseButton(const MouseButtonEvent& event) override
    {
        // A drag turns the camera, so only a click that stays in place counts.
        if (event.action == ButtonAction::Press)
            mPressedAt = event.position;
        else if (event.button == MouseButton::Left && Length(event.position - mPressedAt) < 4.0f)
        {
            if (const std::optional<PickRecord> hit = mPicker.Pick(GetScene(), GetPickProbe(event.position)))
            {
                SetTitle(Format("'{}', triangle {} - Characters", hit->visual->GetName(), hit->primitive));
                mGoal = hit->point;
                mIsLed = true;
            }
        }
        return false;
    }

    /// The ground below eye level.
    std::optional<APoint> Drop(const APoint& place)
    {
        const auto hit =
            mPicker.Pick(GetScene(), PickProbe::FromRay(place + gEyeLevel, {0.0f, -1.0f, 0.0f}), {.mask = gSolid});
        return hit ? std::optional(hit->point) : std::nullopt;
    }

    APoint AddMeadow()
    {
        const auto grass = [](float u, float v) {
            const auto patch = [&](float x, float y) { return Clouds({24.0f * x, 24.0f * y, 0.0f}); };
            const float tiling =
                Mix(Mix(patch(u + 1.0f, v + 1.0f), patch(u, v + 1.0f), u), Mix(patch(u + 1.0f, v), patch(u, v), u), v);
            return Mix(SrgbColor(78, 118, 50), SrgbColor(132, 152, 70), Ramp(0.3f, 0.7f, tiling));
        };
        const auto terrain = Place(
            GetScene(), Make<Terrain>(Make<Meadow>(),
                                      MetallicRoughnessEffect::CreateInstance(
                                          {.baseColorMap = {Paint(grass), gTrilinear}, .specular = {.strength = 0.1f}}),
                                      TerrainOptions{.spacing = 0.5f, .textureSize = 14.0f, .range = 90.0f}));
        terrain->WaitForPages();
        const auto ground = [&](const APoint& place) { return terrain->FindGround(place)->point; };

        // Clones share their mesh and clips, so these are one draw.
        const NodePtr onlooker = MakeFigure(SrgbColor(60, 130, 200));
        for (int i = 0; i < 14; ++i)
        {
            const AVector away = Around(2.9f + 0.2f * static_cast<float>(i), 5.5f + 4.0f * Hash(i), 0.0f);
            const NodePtr clone =
                Place(GetScene(), Clone(onlooker), ground(APoint() + away), HQuaternion::LookAlong(away));
            clone->SetVisibilityMask(gAlive);
            const AnimationPlayerPtr player = clone->GetController<AnimationPlayer>();
            player->Play("Idle").time = i;
            if (i % 2 == 0)
                player->Play("Wave", {.speed = 0.7f + 0.5f * Hash(i, 1), .layer = 1}).time = Hash(i, 2);
        }
        return ground({});
    }

    /// Returns the low place near its middle that has the most room, and can be seen.
    APoint AddLevel()
    {
        GetScene().AttachChild(LoadScene(mLevelFile, {.detailLevels = true}));
        GetScene().Update();
        const Bound bound = GetScene().GetWorldBound();
        APoint best = bound.GetCenter();
        float mostRoom = 0.0f;
        for (int i = 0; i < 200; ++i)
        {
            const APoint above =
                bound.GetCenter() +
                Around(2.4f * static_cast<float>(i), 0.002f * static_cast<float>(i), 1.0f) * bound.GetRadius();
            const auto floors =
                mPicker.PickAll(GetScene(), PickProbe::FromRay(above, {0.0f, -1.0f, 0.0f}), {.backFaces = false});
            if (floors.empty() || floors.back().normal.y < 0.95f)
                continue;
            const APoint floor = floors.back().point;
            const float room = MeasureRoom(floor + gEyeLevel) * (above.y - floor.y); // roofs have room too
            if (room > mostRoom &&
                !mPicker.Pick(GetScene(), PickProbe::FromSegment(floor + gEyeLevel * 0.2f, floor + gCameraOffset)))
                std::tie(best, mostRoom) = std::pair(floor, room);
        }
        return best;
    }

    float MeasureRoom(const APoint& eye)
    {
        float room = 7.0f;
        for (std::uint32_t i = 0; i < 16; ++i)
        {
            const auto wall =
                mPicker.Pick(GetScene(), PickProbe::FromRay(eye, Around(gTurn * Middle(i, 16), 1.0f, 0.0f)));
            room = std::min(room, wall ? wall->distance : room);
        }
        return room;
    }

    std::filesystem::path mCharacterFile, mLevelFile;
    NodePtr mCharacter;
    AnimationPlayerPtr mPlayer;
    Picker mPicker;
    APoint mHome, mGoal;
    Float2 mPressedAt;
    bool mIsLed = false; ///< Until the user clicks, it wanders.
};
} // namespace

int main(int argc, char** argv)
{
    return Characters().Run(argc, argv);
}
