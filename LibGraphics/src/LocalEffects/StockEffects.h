#pragma once

#include <Wildmere/Graphics/Effects/VisualEffect.h>

namespace wm
{
/// The embedded effects that scenes use. Files refer to them by name, so they must keep their names and their
/// techniques' names, and their declarations' types.
enum class StockEffect : std::uint8_t
{
    MetallicRoughness
};

/// One for the whole process. Thread-safe.
[[nodiscard]] VisualEffectPtr GetStockEffect(StockEffect effect);
void RegisterStockEffects();
} // namespace wm
