#include <Wildmere/Graphics/LocalEffects/ParticleEffect.h>

#include "LocalEffects/StockEffects.h"

namespace wm
{
VisualEffectInstancePtr ParticleEffect::CreateInstance(Blending blending, TexturePtr texture,
                                                       std::source_location where)
{
    const detail::CallerScope caller(where);
    VisualEffectInstancePtr instance =
        CreateStockInstance(StockEffect::Particle, blending == Blending::Alpha ? "Blend" : "Additive");
    instance->SetOption("mapped", texture ? 1 : 0);
    instance->SetTexture("map", std::move(texture));
    return instance;
}
} // namespace wm
