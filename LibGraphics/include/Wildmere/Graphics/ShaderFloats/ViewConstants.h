#pragma once

#include <Wildmere/Graphics/ShaderFloats/StockConstant.h>

namespace wm
{
/// Seconds, from Renderer::SetTime.
class TimeConstant final : public StockConstant
{
    WM_OBJECT(TimeConstant, StockConstant)
    TimeConstant() : StockConstant(Frequency::PerView, 0.0f) {}
    void UpdateView(const ViewState& view) override;
};

/// x, y, width and height, in pixels.
class ViewportConstant final : public StockConstant
{
    WM_OBJECT(ViewportConstant, StockConstant)
    ViewportConstant() : StockConstant(Frequency::PerView, Float4()) {}
    void UpdateView(const ViewState& view) override;
};

/// Stands, on a `view` constant, for the value that Renderer::SetViewConstant gives its semantic; with none, the
/// constant has its default. The engine's lighting comes this way. For a semantic of your own, register this class.
class SuppliedConstant final : public StockConstant
{
    WM_OBJECT(SuppliedConstant, StockConstant)
    SuppliedConstant() : StockConstant(Frequency::PerView, std::span<const float>()) {}
};
} // namespace wm
