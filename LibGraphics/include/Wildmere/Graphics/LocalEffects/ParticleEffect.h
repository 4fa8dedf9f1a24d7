#pragma once

#include <Wildmere/Graphics/Effects/VisualEffectInstance.h>

namespace wm
{
/// Draws a Particles, unlit: each one's colour times the texture, or with none times a soft disc.
class ParticleEffect
{
public:
    enum class Blending : std::uint8_t
    {
        Alpha,   ///< As for smoke. Later particles cover earlier ones.
        Additive ///< As for fire. The order does not matter.
    };

    /// Thread-safe.
    [[nodiscard]] static VisualEffectInstancePtr CreateInstance(
        Blending blending = Blending::Alpha, TexturePtr texture = nullptr,
        std::source_location where = std::source_location::current());
};
} // namespace wm
