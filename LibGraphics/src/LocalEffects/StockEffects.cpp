#include "LocalEffects/StockEffects.h"

#include <Wildmere/Core/Streaming/BuiltIn.h>

namespace wm
{
namespace embedded
{
std::span<const std::byte> MetallicRoughness();
}

namespace
{
template <auto GetBytes>
ObjectPtr ReadEmbeddedEffect()
{
    return Make<VisualEffect>(fx::ReadEffect(GetBytes(), "a stock effect"));
}

constexpr auto gStockEffects = std::to_array<detail::BuiltIn>({
    {"MetallicRoughness", ReadEmbeddedEffect<embedded::MetallicRoughness>},
});
} // namespace

VisualEffectPtr GetStockEffect(StockEffect effect)
{
    return std::static_pointer_cast<VisualEffect>(gStockEffects[static_cast<std::size_t>(effect)].Get());
}

void RegisterStockEffects()
{
    for (const detail::BuiltIn& effect : gStockEffects)
        effect.Register();
}
} // namespace wm
