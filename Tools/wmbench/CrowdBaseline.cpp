// The crowd's arithmetic with no engine, on one thread: four joints at a time are sampled, blended and made into
// matrices, which are then multiplied by their parents' and by the inverse binds.
#include "Crowd.h"
#include "Workloads.h"

#include <vector>

namespace bench
{
using namespace wm;
using namespace wm::detail;
using namespace crowd;

namespace
{
/// Four joints' translations (0 to 2) and rotations (3 to 6), a component to a register.
using KeyQuad = std::array<Lanes, 7>;
using ClipKeys = std::array<std::array<KeyQuad, gJoints / 4>, gKeys>;
using MatrixRows = std::array<Lanes, 3>;

ClipKeys LayOutKeys(std::size_t clip)
{
    ClipKeys keys{};
    for (std::size_t key = 0; key < gKeys; ++key)
    {
        for (std::size_t joint = 0; joint < gJoints; ++joint)
        {
            const APoint t = GetTranslation(clip, joint, key);
            const HQuaternion q = GetRotation(clip, joint, key);
            for (std::size_t i = 0; const float number : {t.x, t.y, t.z, q.x, q.y, q.z, q.w})
            {
                Lanes& lanes = keys[key][joint / 4][i++];
                auto four = As<Float4>(lanes);
                four[joint % 4] = number;
                lanes = Load(&four);
            }
        }
    }
    return keys;
}

inline MatrixRows Chain(const MatrixRows& outer, const MatrixRows& inner) noexcept
{
    const auto row = [&](Lanes r) {
        return Broadcast<0>(r) * inner[0] + Broadcast<1>(r) * inner[1] +
               (Broadcast<2>(r) * inner[2] + r * MakeLanes(0, 0, 0, 1));
    };
    return {row(outer[0]), row(outer[1]), row(outer[2])};
}

/// The rotation need not be a unit quaternion.
inline std::array<MatrixRows, 4> ToMatrices(const KeyQuad& pose) noexcept
{
    const auto [tx, ty, tz, x, y, z, w] = pose;
    const Lanes one = Splat(1.0f);
    const Lanes scale = Splat(2.0f) / (x * x + y * y + z * z + w * w);
    const auto [sx, sy, sz] = std::array{x * scale, y * scale, z * scale};
    std::array<MatrixRows, 4> joints{{{one - y * sy - z * sz, x * sy + w * sz, x * sz - w * sy},
                                      {x * sy - w * sz, one - x * sx - z * sz, y * sz + w * sx},
                                      {x * sz + w * sy, y * sz - w * sx, one - x * sx - y * sy},
                                      {tx, ty, tz}}};
    TransposeLanes(joints[0][0], joints[1][0], joints[2][0], joints[3][0]);
    TransposeLanes(joints[0][1], joints[1][1], joints[2][1], joints[3][1]);
    TransposeLanes(joints[0][2], joints[1][2], joints[2][2], joints[3][2]);
    return joints;
}

class FlatCrowd
{
public:
    explicit FlatCrowd(std::size_t count) : mPalettes(count)
    {
        for (std::size_t joint = 0; joint < gJoints; ++joint)
        {
            const AVector back = -GetBindPlace(joint);
            mInverseBinds[joint] = {MakeLanes(1, 0, 0, back.x), MakeLanes(0, 1, 0, back.y), MakeLanes(0, 0, 1, back.z)};
        }
    }

    [[gnu::flatten]] void Pose(std::size_t character, int frame) noexcept
    {
        std::array<const KeyQuad*, 2 * gClips> keys{};
        std::array<Lanes, 2 * gClips> weights{};
        for (std::size_t clip = 0; clip < gClips; ++clip)
        {
            const float time = GetPhase(character, clip) + gFrameSeconds * static_cast<float>(frame);
            const float place = (time - std::floor(time)) * (gKeys - 1);
            const std::size_t key = std::min(static_cast<std::size_t>(place), gKeys - 2);
            const float share = clip == 0 ? 1.0f - GetShare(character) : GetShare(character);
            const float later = share * (place - static_cast<float>(key));
            keys[2 * clip] = mClips[clip][key].data();
            keys[2 * clip + 1] = mClips[clip][key + 1].data();
            weights[2 * clip] = Splat(share - later);
            weights[2 * clip + 1] = Splat(later);
        }
        MatrixRows parent{};
        for (std::size_t quad = 0; quad < gJoints / 4; ++quad)
        {
            const auto mix = [&](std::size_t i) {
                return (keys[0][quad][i] * weights[0] + keys[1][quad][i] * weights[1]) +
                       (keys[2][quad][i] * weights[2] + keys[3][quad][i] * weights[3]);
            };
            std::size_t joint = 4 * quad;
            for (const MatrixRows& local : ToMatrices({mix(0), mix(1), mix(2), mix(3), mix(4), mix(5), mix(6)}))
            {
                parent = joint % gLimbJoints == 0 ? local : Chain(parent, local);
                mPalettes[character][joint] = Chain(parent, mInverseBinds[joint]);
                ++joint;
            }
        }
    }

    /// Of the last joints, from their characters.
    [[nodiscard]] double SumHeights() const
    {
        double sum = 0.0;
        const AVector tip = GetBindPlace(gJoints - 1);
        for (const auto& palette : mPalettes)
            sum += Sum(palette.back()[1] * MakeLanes(tip.x, tip.y, tip.z, 1.0f));
        return sum;
    }

private:
    std::vector<ClipKeys> mClips{LayOutKeys(0), LayOutKeys(1)};
    std::array<MatrixRows, gJoints> mInverseBinds{};
    std::vector<std::array<MatrixRows, gJoints>> mPalettes;
};
} // namespace

Result RunCrowdBaseline(std::size_t scale)
{
    FlatCrowd flat(scale * gCharacters);
    const auto frame = [&](int number) {
        for (std::size_t character = 0; character < scale * gCharacters; ++character)
            flat.Pose(character, number);
    };
    return Measure(frame, [&] { return Result{flat.SumHeights()}; });
}
} // namespace bench
