#pragma once

#include <Wildmere/Mathematics/Algebra/HMatrix.h>

/// The definition of the crowd workload, which the engine and the baseline share.
namespace bench::crowd
{
inline constexpr std::size_t gCharacters = 1000;
inline constexpr std::size_t gJoints = 40;
inline constexpr std::size_t gClips = 2;
inline constexpr std::size_t gKeys = 31; ///< Evenly over a second, for each joint's translation and rotation.
inline constexpr float gFrameSeconds = 1.0f / 60.0f;

/// Five limbs of eight joints. The first of each hangs from the character itself.
inline constexpr std::size_t gLimbJoints = 8;

[[nodiscard]] inline float GetKeyTime(std::size_t key) noexcept
{
    return static_cast<float>(key) / (gKeys - 1);
}

[[nodiscard]] inline float GetWave(std::size_t clip, std::size_t joint, std::size_t key) noexcept
{
    return std::sin(6.2831853f * GetKeyTime(key) + 0.7f * static_cast<float>(joint + 5 * clip));
}

[[nodiscard]] inline wm::APoint GetTranslation(std::size_t clip, std::size_t joint, std::size_t key) noexcept
{
    return {0.02f * GetWave(clip, joint, key), 0.2f, 0.0f};
}

[[nodiscard]] inline wm::HQuaternion GetRotation(std::size_t clip, std::size_t joint, std::size_t key) noexcept
{
    const auto turn = static_cast<float>(joint + clip);
    return wm::HQuaternion::FromAxisAngle({std::cos(turn), 0.3f, std::sin(turn)}, 0.5f * GetWave(clip, joint, key));
}

/// Where the joint was, in the mesh, when that was bound.
[[nodiscard]] inline wm::AVector GetBindPlace(std::size_t joint) noexcept
{
    return {0.0f, 0.2f * static_cast<float>(joint % gLimbJoints + 1), 0.0f};
}

/// Into the clip, at frame 0.
[[nodiscard]] inline float GetPhase(std::size_t character, std::size_t clip) noexcept
{
    return static_cast<float>((character * 37 + clip * 11) % 101) / 101.0f;
}

/// Of the second clip.
[[nodiscard]] inline float GetShare(std::size_t character) noexcept
{
    return 0.1f * static_cast<float>(character % 9 + 1);
}
} // namespace bench::crowd
