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
    using enum StockSemantic::Source;
    static constexpr auto semantics = std::to_array<StockSemantic>({
        {"CameraWorldPosition", &CameraWorldPositionConstant::GetClassType, Draw},
        {"CameraWorldDVector", &CameraWorldDVectorConstant::GetClassType, Draw},
        {"CameraModelPosition", &CameraModelPositionConstant::GetClassType, Draw},
        {"CameraModelDVector", &CameraModelDVectorConstant::GetClassType, Draw},
        {"LightAmbient", &LightAmbientConstant::GetClassType, Object},
        {"LightDiffuse", &LightDiffuseConstant::GetClassType, Object},
        {"LightSpecular", &LightSpecularConstant::GetClassType, Object},
        {"LightAttenuation", &LightAttenuationConstant::GetClassType, Object},
        {"LightSpot", &LightSpotConstant::GetClassType, Object},
        {"LightWorldPosition", &LightWorldPositionConstant::GetClassType, Object},
        {"LightWorldDVector", &LightWorldDVectorConstant::GetClassType, Object},
        {"LightModelPosition", &LightModelPositionConstant::GetClassType, Object},
        {"LightModelDVector", &LightModelDVectorConstant::GetClassType, Object},
        {"MaterialEmissive", &MaterialEmissiveConstant::GetClassType, Object},
        {"MaterialAmbient", &MaterialAmbientConstant::GetClassType, Object},
        {"MaterialDiffuse", &MaterialDiffuseConstant::GetClassType, Object},
        {"MaterialSpecular", &MaterialSpecularConstant::GetClassType, Object},
        {"PMatrix", &PMatrixConstant::GetClassType, Draw},
        {"VMatrix", &VMatrixConstant::GetClassType, Draw},
        {"PVMatrix", &PVMatrixConstant::GetClassType, Draw},
        {"WMatrix", &WMatrixConstant::GetClassType, Draw},
        {"VWMatrix", &VWMatrixConstant::GetClassType, Draw},
        {"PVWMatrix", &PVWMatrixConstant::GetClassType, Draw},
        {"NormalMatrix", &NormalMatrixConstant::GetClassType, Draw},
        {"ProjectorMatrix", &ProjectorMatrixConstant::GetClassType, Object},
        {"ProjectorWorldPosition", &ProjectorWorldPositionConstant::GetClassType, Object},
        {"Time", &TimeConstant::GetClassType, Draw},
        {"Viewport", &ViewportConstant::GetClassType, Draw},
        {"LightSet", &SuppliedConstant::GetClassType, Draw},
        {"FirstLights", &SuppliedConstant::GetClassType, Draw},
        {"Pose", &SuppliedConstant::GetClassType, Draw},
        {"Exposure", &SuppliedConstant::GetClassType, Draw},
        {"Surroundings", &SuppliedConstant::GetClassType, Draw},
        {"Shadows", &SuppliedConstant::GetClassType, Draw},
    });
    return semantics;
}
} // namespace wm
