#pragma once

#include <Wildmere/Graphics/ShaderFloats/StockConstant.h>
#include <Wildmere/Mathematics/Algebra/HMatrix.h>

/// P is the camera's projection matrix, V its view matrix, and W the visual's world matrix.
/// On an `object` constant, the shader derives those that involve W, and Update is not called.
namespace wm
{
class PMatrixConstant final : public StockConstant
{
    WM_OBJECT(PMatrixConstant, StockConstant)
    PMatrixConstant() : StockConstant(Frequency::PerView, HMatrix()) {}
    void Update(const Visual* visual, const Camera* camera) override;
};

class VMatrixConstant final : public StockConstant
{
    WM_OBJECT(VMatrixConstant, StockConstant)
    VMatrixConstant() : StockConstant(Frequency::PerView, HMatrix()) {}
    void Update(const Visual* visual, const Camera* camera) override;
};

class PVMatrixConstant final : public StockConstant
{
    WM_OBJECT(PVMatrixConstant, StockConstant)
    PVMatrixConstant() : StockConstant(Frequency::PerView, HMatrix()) {}
    void Update(const Visual* visual, const Camera* camera) override;
};

class WMatrixConstant final : public StockConstant
{
    WM_OBJECT(WMatrixConstant, StockConstant)
    WMatrixConstant() : StockConstant(Frequency::PerVisual, HMatrix()) {}
    void Update(const Visual* visual, const Camera* camera) override;
};

class VWMatrixConstant final : public StockConstant
{
    WM_OBJECT(VWMatrixConstant, StockConstant)
    VWMatrixConstant() : StockConstant(Frequency::PerVisual, HMatrix()) {}
    void Update(const Visual* visual, const Camera* camera) override;
};

class PVWMatrixConstant final : public StockConstant
{
    WM_OBJECT(PVWMatrixConstant, StockConstant)
    PVWMatrixConstant() : StockConstant(Frequency::PerVisual, HMatrix()) {}
    void Update(const Visual* visual, const Camera* camera) override;
};

/// Takes normals to world space: the inverse transpose of W's upper left.
class NormalMatrixConstant final : public StockConstant
{
    WM_OBJECT(NormalMatrixConstant, StockConstant)
    NormalMatrixConstant() : StockConstant(Frequency::PerVisual, HMatrix()) {}
    void Update(const Visual* visual, const Camera* camera) override;
};
} // namespace wm
