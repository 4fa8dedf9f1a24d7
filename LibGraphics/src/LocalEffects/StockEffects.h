#pragma once

#include <Wildmere/Graphics/Effects/VisualEffect.h>

namespace wm
{
/// The embedded effects that scenes use. Files refer to them, their techniques and their declarations by name, so
/// they must keep those names, and those declarations' types.
enum class StockEffect : std::uint8_t
{
    MetallicRoughness
};

/// One for the whole process. Thread-safe.
[[nodiscard]] VisualEffectPtr GetStockEffect(StockEffect effect);
void RegisterStockEffects();
} // namespace wm
