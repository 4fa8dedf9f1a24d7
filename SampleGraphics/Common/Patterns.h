// Generated textures and skies, and the arithmetic behind them.
#pragma once

#include <Wildmere/Graphics.h>

#include <algorithm>
#include <cmath>

namespace wm::samples
{
inline constexpr float gTurn = 2.0f * gPi;

template <class Value>
Value Mix(const Value& from, const Value& to, float share)
{
    return from + (to - from) * share;
}

/// Eases from 0 at `from` to 1 at `to`, which may be the smaller.
inline float Ramp(float from, float to, float value)
{
    const float t = std::clamp((value - from) / (to - from), 0.0f, 1.0f);
    return t * t * (3.0f - 2.0f * t);
}

inline float Fraction(float value)
{
    return value - std::floor(value);
}

/// From 0 to 1, and the same on every machine.
inline float Hash(int x, int y = 0, int z = 0)
{
    auto bits = static_cast<std::uint32_t>(x + 1013 * y + 65'537 * z + 7);
    for (int round = 0; round < 3; ++round)
        bits = (bits ^ (bits >> 15U)) * 0x9E3779B1U;
    return static_cast<float>(bits >> 8U) / 16'777'216.0f;
}

/// Smooth, from 0 to 1, with features about 1 apart.
inline float Noise(const Float3& point)
{
    const auto [x, y, z] = std::array{static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y)),
                                      static_cast<int>(std::floor(point.z))};
    const auto ease = [](float t) { return Ramp(0.0f, 1.0f, Fraction(t)); };
    const Float3 share{ease(point.x), ease(point.y), ease(point.z)};
    const auto row = [&](int j, int k) { return Mix(Hash(x, j, k), Hash(x + 1, j, k), share.x); };
    const auto layer = [&](int k) { return Mix(row(y, k), row(y + 1, k), share.y); };
    return Mix(layer(z), layer(z + 1), share.z);
}

/// Noise with finer noise on it.
inline float Clouds(const Float3& point)
{
    return 0.55f * Noise(point) + 0.27f * Noise(point * 2.1f) + 0.12f * Noise(point * 4.3f) +
           0.06f * Noise(point * 8.9f);
}

/// The middle of one of `count` equal parts of 0..1.
inline float Middle(std::uint32_t index, std::uint32_t count)
{
    return (static_cast<float>(index) + 0.5f) / static_cast<float>(count);
}

/// A square texture from a function of (u, v).
template <class Painter>
TexturePtr Paint(Painter painter, TextureFormat format = TextureFormat::RGBA8Srgb, std::uint32_t side = 256)
{
    auto texture = Make<Texture2D>(format, side, side, TextureOptions{.levels = gAllLevels});
    for (std::uint32_t y = 0; y < side; ++y)
        for (std::uint32_t x = 0; x < side; ++x)
            texture->SetTexel(painter(Middle(x, side), Middle(y, side)), x, y);
    texture->GenerateMipmaps();
    return texture;
}

/// Two squares each way.
inline TexturePtr PaintChecks(const Float4& first, const Float4& second)
{
    return Paint([&](float u, float v) { return (u < 0.5f) == (v < 0.5f) ? first : second; }, TextureFormat::RGBA8Srgb,
                 128);
}

inline Float4 Rainbow(float turns)
{
    const auto wave = [&](float phase) { return std::pow(0.55f + 0.45f * std::cos(gTurn * (turns - phase)), 2.0f); };
    return {wave(0.0f), wave(1.0f / 3.0f), wave(2.0f / 3.0f), 1.0f};
}

/// The direction that a panorama, or a sphere's texture, has at (u, v).
inline Float3 ToDirection(float u, float v)
{
    const float ring = std::sin(gPi * v);
    return {ring * std::cos(gTurn * (u - 0.5f)), std::cos(gPi * v), ring * std::sin(gTurn * (u - 0.5f))};
}

/// An evening sky with streaks of cloud. `toSun` should be low.
inline EnvironmentPtr PaintSunset(Renderer& renderer, const Float3& toSun)
{
    const Float3 sunward = Normalize(toSun);
    const auto sky = [&](float u, float v) {
        const Float3 direction = ToDirection(u, v);
        const float height = std::abs(direction.y);
        const float facing = std::max(0.5f + 0.5f * Dot(direction, sunward), 0.0f);
        const Float4 horizon = Mix(Float4{0.42f, 0.3f, 0.42f, 1.0f}, {1.3f, 0.5f, 0.16f, 1.0f}, std::pow(facing, 6.0f));
        const Float4 clear = Mix(Float4{0.05f, 0.13f, 0.36f, 1.0f}, horizon, std::exp(-7.0f * height));
        const float cloud = Ramp(0.5f, 0.8f, Clouds({3.0f * direction.x, 17.0f * height, 3.0f * direction.z}));
        const Float4 lit = Mix(Float4{0.4f, 0.3f, 0.42f, 1.0f}, {1.1f, 0.5f, 0.36f, 1.0f}, std::pow(facing, 4.0f));
        const Float4 halo = Float4{1.2f, 0.7f, 0.25f, 0.0f} * std::pow(facing, 300.0f);
        return (Mix(clear, lit, 0.7f * cloud * Ramp(0.0f, 0.1f, height)) + halo) *
               Mix(1.0f, 0.35f, Ramp(-0.03f, -0.4f, direction.y));
    };
    auto environment = Make<Environment>(renderer, *Paint(sky, TextureFormat::RGBA16F, 512));
    environment->sun = Environment::Sun{.toSun = sunward, .lux = {4.0f, 2.3f, 1.1f}, .radius = 0.016f};
    return environment;
}
} // namespace wm::samples
