#pragma once

#include <Wildmere/Fx/Description/EffectDescription.h>

/// What an effect declares, as JSON.
[[nodiscard]] std::string DescribeAsJson(const wm::fx::EffectDescription& effect);
