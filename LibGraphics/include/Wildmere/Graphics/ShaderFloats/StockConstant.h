#pragma once

#include <Wildmere/Graphics/Effects/ShaderFloat.h>

namespace wm
{
/// The base of the engine's own ShaderFloats, whose updaters start enabled.
/// A class `XConstant` is what the semantic `X` gives.
class StockConstant : public ShaderFloat
{
    WM_OBJECT(StockConstant, ShaderFloat)

    /// While the updater is enabled the value is left out, so that drawing a scene does not change what it saves.
    void Serialize(Archive& archive) override;

protected:
    template <ShaderValue T>
    StockConstant(Frequency frequency, const T& initial) : ShaderFloat(initial)
    {
        SetFrequency(frequency);
        EnableUpdater();
    }
};
} // namespace wm
