#pragma once

#include "Import/WildMagic/Records.h"
#include <Wildmere/Fx/Description/RenderStates.h>
#include <Wildmere/Fx/Description/SamplerState.h>

namespace wm::wm5
{
/// Of a VisualPass, but for its alpha test. A state that it lacks has the default.
[[nodiscard]] RenderStates ConvertStates(const Record& pass, ImportContext& context);

/// One of a PixelShader's.
[[nodiscard]] SamplerState ConvertSampler(const Record& shader, std::size_t index, ImportContext& context);
} // namespace wm::wm5
