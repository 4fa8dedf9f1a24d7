#include <Wildmere/Graphics/GlobalEffects/Environment.h>

#include "GlobalEffects/Environment/SkyImage.h"

#include <algorithm>

namespace wm
{
namespace
{
constexpr Float3 gDefaultToSun{-0.38f, 0.73f, 0.568f};

Float3 Mix(const Float3& a, const Float3& b, float t) noexcept
{
    return a + (b - a) * t;
}

float SmoothStep(float low, float high, float value) noexcept
{
    const float t = std::clamp((value - low) / (high - low), 0.0f, 1.0f);
    return t * t * (3.0f - 2.0f * t);
}

/// From 0 to 1: waves that bend each other, on a ceiling above the viewer.
float GetCloudCover(const Float3& direction) noexcept
{
    Float2 place = Float2{direction.x, direction.z} * (1.6f / (direction.y + 0.3f));
    float depth = 0.0f;
    for (float size : {1.0f, 0.55f, 0.3f, 0.16f})
    {
        depth += size * std::sin(place.x + 1.3f * std::sin(place.y + 2.0f)) * std::cos(0.8f * place.y - 1.0f);
        place = {1.5f * place.x + 1.1f * place.y + 1.7f, 1.5f * place.y - 1.1f * place.x + 4.1f};
    }
    return SmoothStep(0.1f, 1.0f, depth) * SmoothStep(0.02f, 0.3f, direction.y);
}

Float3 GetSkyRadiance(const Float3& direction) noexcept
{
    constexpr Float3 zenith{0.16f, 0.28f, 0.58f};
    constexpr Float3 haze{0.62f, 0.66f, 0.73f};
    const float glow = std::pow(0.5f + 0.5f * Dot(direction, gDefaultToSun), 12.0f);
    const Float3 clear = Mix(zenith, haze, std::exp(-4.0f * direction.y)) + Float3{0.6f, 0.5f, 0.35f} * glow;
    return Mix(clear, Float3{1.0f, 0.97f, 0.93f} * (1.0f + glow), GetCloudCover(direction));
}

/// The ground is wet sand: it mirrors the sky, and glitters towards the sun. So metal has something to show all round.
Float3 GetDefaultRadiance(const Float3& direction) noexcept
{
    if (direction.y >= 0.0f)
        return GetSkyRadiance(direction);
    const float fresnel = 0.14f + 0.8f * std::pow(1.0f + direction.y, 7.0f);
    const float offSun =
        Length(Normalize(Float2{direction.x, direction.z}) - Normalize(Float2{gDefaultToSun.x, gDefaultToSun.z}));
    const float glitter =
        std::exp(-14.0f * offSun * offSun) * SmoothStep(0.0f, 0.15f, -direction.y) * (1.0f + direction.y);
    return Mix({0.085f, 0.085f, 0.09f}, GetSkyRadiance({direction.x, -direction.y, direction.z}), fresnel) +
           Float3{1.9f, 1.7f, 1.4f} * glitter;
}
} // namespace

EnvironmentPtr Environment::CreateDefault(Renderer& renderer, std::source_location where)
{
    const detail::CallerScope caller(where);
    constexpr std::uint32_t height = 256;
    Texture2D panorama(TextureFormat::RGBA32F, 2 * height, height);
    panorama.SetName("default environment");
    for (std::uint32_t y = 0; y < height; ++y)
    {
        for (std::uint32_t x = 0; x < 2 * height; ++x)
        {
            const Float3 light = GetDefaultRadiance(GetPanoramaDirection((static_cast<float>(x) + 0.5f) / (2 * height),
                                                                         (static_cast<float>(y) + 0.5f) / height));
            panorama.SetTexel({light.x, light.y, light.z, 1.0f}, x, y);
        }
    }
    auto environment = Make<Environment>(renderer, panorama);
    environment->sun = Sun{Normalize(gDefaultToSun), {2.3f, 2.15f, 1.9f}};
    return environment;
}
} // namespace wm
