#pragma once

#include <Wildmere/Graphics/ShaderFloats/StockConstant.h>

/// Positions have w = 1, and directions are unit vectors with w = 0. Under a pre-view matrix they are those of the eye
/// from which the world appears to be seen.
namespace wm
{
class CameraWorldPositionConstant final : public StockConstant
{
    WM_OBJECT(CameraWorldPositionConstant, StockConstant)
    CameraWorldPositionConstant() : StockConstant(Frequency::PerView, Float4()) {}
    void Update(const Visual* visual, const Camera* camera) override;
};

class CameraWorldDVectorConstant final : public StockConstant
{
    WM_OBJECT(CameraWorldDVectorConstant, StockConstant)
    CameraWorldDVectorConstant() : StockConstant(Frequency::PerView, Float4()) {}
    void Update(const Visual* visual, const Camera* camera) override;
};

class CameraModelPositionConstant final : public StockConstant
{
    WM_OBJECT(CameraModelPositionConstant, StockConstant)
    CameraModelPositionConstant() : StockConstant(Frequency::PerVisual, Float4()) {}
    void Update(const Visual* visual, const Camera* camera) override;
};

class CameraModelDVectorConstant final : public StockConstant
{
    WM_OBJECT(CameraModelDVectorConstant, StockConstant)
    CameraModelDVectorConstant() : StockConstant(Frequency::PerVisual, Float4()) {}
    void Update(const Visual* visual, const Camera* camera) override;
};
} // namespace wm
