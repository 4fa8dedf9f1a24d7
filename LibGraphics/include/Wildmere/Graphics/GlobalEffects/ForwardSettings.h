#pragma once

#include <Wildmere/Graphics/Effects/VisualEffectInstance.h>
#include <Wildmere/Graphics/GlobalEffects/Environment.h>

#include <limits>

namespace wm
{
enum class ToneMapping : std::uint8_t
{
    Off,     ///< What is brighter than 1 is cut off, unless the target holds floats.
    Neutral, ///< Khronos's PBR Neutral: colours stay as they were chosen, and only highlights are pressed down.
    Aces     ///< A film's contrast.
};

enum class Transparency : std::uint8_t
{
    Sorted,  ///< Far to near, visual by visual: exact, unless they cross or enclose each other.
    Weighted ///< A weighted mean, whatever the order: never exact, and it never pops.
};

enum class EnvironmentSun : std::uint8_t
{
    Off,
    On,
    Fallback ///< On, unless the view has a directional light.
};

struct ShadowSettings
{
    bool enabled = true;
    /// Of the brightest directional light: from 1 to 4. A small scene takes fewer.
    std::uint32_t cascades = 4;
    /// Metres from the camera to where those end. In a large scene, less makes them sharper.
    float distance = std::numeric_limits<float>::infinity();
    std::uint32_t resolution = 2048;     ///< Of a cascade: a power of two, from 64.
    std::uint32_t localResolution = 512; ///< Of a spot's map, and of each of a point light's six: likewise, up to that.
    std::uint32_t maxLocalMaps = 64;     ///< The nearest lights get them.
};

struct OcclusionSettings
{
    bool enabled = true;
    /// Metres within which things hide the environment from each other. With 0, a quarter of the picture's height.
    float radius = 0.0f;
};

struct FogSettings
{
    float density = 0.0f; ///< A metre lets exp(-density) through, at `height`. With 0 there is no fog.
    Float3 color{0.6f, 0.65f, 0.7f};
    float height = 0.0f;
    float falloff = 0.0f; ///< Each metre higher, the density is exp(-falloff) times as much.
};

/// How a ForwardPipeline draws. They may change at any time; a feature's first use compiles shaders.
struct ForwardSettings
{
    EnvironmentPtr environment{}; ///< With none, there are only the lights.
    float environmentIntensity = 1.0f;
    float environmentRotation = 0.0f; ///< About +Y.
    EnvironmentSun environmentSun = EnvironmentSun::Fallback;
    bool sky = true; ///< Whether the environment is the background, or the renderer's clear colour is.

    ShadowSettings shadows{};
    OcclusionSettings occlusion{};
    FogSettings fog{};
    Transparency transparency = Transparency::Sorted;
    std::uint32_t samples = 4; ///< 1, 2, 4, 8 or 16.

    /// Multiplies all light: lamps, the environment and what is emissive. Unlit colours, the fog's and the clear
    /// colour are left as they are.
    float exposure = 1.0f;
    float bloom = 0.0f; ///< The share of the light that is scattered; 0.05 is gentle.
    ToneMapping toneMapping = ToneMapping::Neutral;
    bool fxaa = false;

    /// Full-screen effects on Screen.glsl, each of which reads the last one's picture as `sceneColor`.
    std::vector<VisualEffectInstancePtr> radianceEffects{}; ///< Before bloom and tone mapping.
    std::vector<VisualEffectInstancePtr> displayEffects{};  ///< After those, and FXAA.
};
} // namespace wm
