#include "GlobalEffects/Forward/CheckSettings.h"

#include "GlobalEffects/Forward/Cascades.h"

#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>

namespace wm
{
namespace
{
constexpr float gLargestSetting = std::numeric_limits<float>::max();

template <class Number>
void RequireWithin(std::string_view name, Number value, std::type_identity_t<Number> least,
                   std::type_identity_t<Number> most)
{
    if (!(value >= least && value <= most))
        throw Error("the pipeline's setting {} cannot be {}", name, value);
}

template <class Enum>
void RequireOneOf(std::string_view name, Enum value, Enum last)
{
    RequireWithin(name, static_cast<int>(value), 0, static_cast<int>(last));
}

void RequirePowerOfTwo(std::string_view name, std::uint32_t value, std::uint32_t least, std::uint32_t most)
{
    if (!std::has_single_bit(value) || value < least || value > most)
        throw Error("the pipeline's setting {} is a power of two from {} to {}, not {}", name, least, most, value);
}
} // namespace

void CheckSettings(const ForwardSettings& settings)
{
    RequireWithin("environmentIntensity", settings.environmentIntensity, 0.0f, gLargestSetting);
    RequireWithin("environmentRotation", settings.environmentRotation, -gLargestSetting, gLargestSetting);
    RequireWithin("shadows.cascades", settings.shadows.cascades, 1, gMaxCascades);
    RequireWithin("shadows.distance", settings.shadows.distance, std::numeric_limits<float>::min(),
                  std::numeric_limits<float>::infinity());
    RequirePowerOfTwo("shadows.resolution", settings.shadows.resolution, 64, 16384);
    RequirePowerOfTwo("shadows.localResolution", settings.shadows.localResolution, 64, 16384);
    RequireWithin("occlusion.radius", settings.occlusion.radius, 0.0f, gLargestSetting);
    RequireWithin("fog.density", settings.fog.density, 0.0f, gLargestSetting);
    for (std::size_t channel = 0; channel < 3; ++channel)
        RequireWithin("fog.color", settings.fog.color[channel], 0.0f, gLargestSetting);
    RequireWithin("fog.height", settings.fog.height, -gLargestSetting, gLargestSetting);
    RequireWithin("fog.falloff", settings.fog.falloff, -gLargestSetting, gLargestSetting);
    RequireOneOf("environmentSun", settings.environmentSun, EnvironmentSun::Fallback);
    RequireOneOf("transparency", settings.transparency, Transparency::Weighted);
    RequireOneOf("toneMapping", settings.toneMapping, ToneMapping::Aces);
    RequirePowerOfTwo("samples", settings.samples, 1, 16);
    RequireWithin("exposure", settings.exposure, 0.0f, gLargestSetting);
    RequireWithin("bloom", settings.bloom, 0.0f, 1.0f);
    for (const auto* effects : {&settings.radianceEffects, &settings.displayEffects})
    {
        if (std::ranges::any_of(*effects,
                                [](const VisualEffectInstancePtr& effect) { return !effect || !effect->GetEffect(); }))
            throw Error("one of the pipeline's full-screen effects is null");
    }
}
} // namespace wm
