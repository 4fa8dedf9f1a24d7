#include "Effects/Semantics.h"

#include <Wildmere/Graphics/ShaderFloats/CameraConstants.h>
#include <Wildmere/Graphics/ShaderFloats/LightConstants.h>
#include <Wildmere/Graphics/ShaderFloats/MaterialConstants.h>
#include <Wildmere/Graphics/ShaderFloats/MatrixConstants.h>
#include <Wildmere/Graphics/ShaderFloats/ProjectorConstants.h>
#include <Wildmere/Graphics/ShaderFloats/ViewConstants.h>

namespace wm
{
std::span<const StockSemantic> GetStockSemantics() noexcept
{
    static constexpr auto semantics = std::to_array<StockSemantic>({
        {"CameraWorldPosition", &CameraWorldPositionConstant::GetClassType},
        {"CameraWorldDVector", &CameraWorldDVectorConstant::GetClassType},
        {"CameraModelPosition", &CameraModelPositionConstant::GetClassType},
        {"CameraModelDVector", &CameraModelDVectorConstant::GetClassType},
        {"LightAmbient", &LightAmbientConstant::GetClassType},
        {"LightDiffuse", &LightDiffuseConstant::GetClassType},
        {"LightSpecular", &LightSpecularConstant::GetClassType},
        {"LightAttenuation", &LightAttenuationConstant::GetClassType},
        {"LightSpot", &LightSpotConstant::GetClassType},
        {"LightWorldPosition", &LightWorldPositionConstant::GetClassType},
        {"LightWorldDVector", &LightWorldDVectorConstant::GetClassType},
        {"LightModelPosition", &LightModelPositionConstant::GetClassType},
        {"LightModelDVector", &LightModelDVectorConstant::GetClassType},
        {"MaterialEmissive", &MaterialEmissiveConstant::GetClassType},
        {"MaterialAmbient", &MaterialAmbientConstant::GetClassType},
        {"MaterialDiffuse", &MaterialDiffuseConstant::GetClassType},
        {"MaterialSpecular", &MaterialSpecularConstant::GetClassType},
        {"PMatrix", &PMatrixConstant::GetClassType},
        {"VMatrix", &VMatrixConstant::GetClassType},
        {"PVMatrix", &PVMatrixConstant::GetClassType},
        {"WMatrix", &WMatrixConstant::GetClassType},
        {"VWMatrix", &VWMatrixConstant::GetClassType},
        {"PVWMatrix", &PVWMatrixConstant::GetClassType},
        {"NormalMatrix", &NormalMatrixConstant::GetClassType},
        {"ProjectorMatrix", &ProjectorMatrixConstant::GetClassType},
        {"ProjectorWorldPosition", &ProjectorWorldPositionConstant::GetClassType},
        {"Time", &TimeConstant::GetClassType},
        {"Viewport", &ViewportConstant::GetClassType},
        {"AmbientLight", &AmbientLightConstant::GetClassType},
        {"Lights", &LightsConstant::GetClassType},
    });
    return semantics;
}
} // namespace wm
