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

/// The lux of the view's ambient lights together, as a vec3.
class AmbientLightConstant final : public StockConstant
{
    WM_OBJECT(AmbientLightConstant, StockConstant)
    AmbientLightConstant() : StockConstant(Frequency::PerView, Float3()) {}
    void UpdateView(const ViewState& view) override;
};

/// The number of the view's other lights. This and the next two are what Lights.glsl declares.
class LightCountConstant final : public StockConstant
{
    WM_OBJECT(LightCountConstant, StockConstant)
    LightCountConstant() : StockConstant(Frequency::PerView, 0) {}
    void UpdateView(const ViewState& view) override;
};

/// The first eight of them.
class FirstLightsConstant final : public StockConstant
{
    WM_OBJECT(FirstLightsConstant, StockConstant)
    FirstLightsConstant() : StockConstant(Frequency::PerView, std::span<const float>()) {}
    void UpdateView(const ViewState& view) override;
};

/// The rest, however many.
class FurtherLightsConstant final : public StockConstant
{
    WM_OBJECT(FurtherLightsConstant, StockConstant)
    FurtherLightsConstant() : StockConstant(Frequency::PerView, std::span<const float>()) {}
    void UpdateView(const ViewState& view) override;

private:
    std::vector<float> mScratch;
};
} // namespace wm
