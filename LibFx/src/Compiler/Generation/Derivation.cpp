#include "Compiler/Generation/Derivation.h"

#include <algorithm>

namespace wm::fx
{
namespace
{
// The products are written out, because the position is invariant and a driver may then keep a multiplication by 0.
// Cross products of the rows are the columns of the inverse, times the determinant. A flattened object has no inverse,
// but they still give its normal.
constexpr auto gDerivations = std::to_array<Derivation>({
    {.semantic = "WMatrix",
     .isMatrix = true,
     .body = "return mat4(vec4(x.x, y.x, z.x, 0.0), vec4(x.y, y.y, z.y, 0.0), vec4(x.z, y.z, z.z, 0.0),"
             "    vec4(vec3(x.w, y.w, z.w) + wm_camera.eyePosition.xyz, 1.0));"},
    {.semantic = "VWMatrix",
     .isMatrix = true,
     .body = "mat4 m = wm_camera.viewFromEye;"
             "return mat4(m[0] * x.x + m[1] * y.x + m[2] * z.x, m[0] * x.y + m[1] * y.y + m[2] * z.y,"
             "    m[0] * x.z + m[1] * y.z + m[2] * z.z, m[0] * x.w + m[1] * y.w + m[2] * z.w + m[3]);"},
    {.semantic = "PVWMatrix",
     .isMatrix = true,
     .body = "mat4 m = wm_camera.clipFromEye;"
             "return mat4(m[0] * x.x + m[1] * y.x + m[2] * z.x, m[0] * x.y + m[1] * y.y + m[2] * z.y,"
             "    m[0] * x.z + m[1] * y.z + m[2] * z.z, m[0] * x.w + m[1] * y.w + m[2] * z.w + m[3]);"},
    {.semantic = "NormalMatrix",
     .isMatrix = true,
     .usesCamera = false,
     .body = "mat3 m = mat3(cross(y.xyz, z.xyz), cross(z.xyz, x.xyz), cross(x.xyz, y.xyz));"
             "float d = dot(x.xyz, m[0]);"
             "return mat4(transpose(m) * (d != 0.0 ? 1.0 / d : 1.0));"},
    {.semantic = "CameraModelPosition",
     .usesCamera = false,
     .body = "mat3 m = mat3(cross(y.xyz, z.xyz), cross(z.xyz, x.xyz), cross(x.xyz, y.xyz));"
             "float d = dot(x.xyz, m[0]);"
             "return vec4(m * vec3(x.w, y.w, z.w) * (d != 0.0 ? -1.0 / d : -1.0), 1.0);"},
    {.semantic = "CameraModelDVector",
     .body = "mat3 m = mat3(cross(y.xyz, z.xyz), cross(z.xyz, x.xyz), cross(x.xyz, y.xyz));"
             "float d = dot(x.xyz, m[0]);"
             "return vec4(normalize(m * wm_camera.eyeDirection.xyz * (d != 0.0 ? 1.0 / d : 1.0)), 0.0);"},
});
} // namespace

const Derivation* FindDerivation(const Declaration& constant)
{
    if (constant.group != ConstantGroup::Object || constant.semantic == nullptr)
        return nullptr;
    const auto found = std::ranges::find(gDerivations, constant.semantic->text, &Derivation::semantic);
    if (found == gDerivations.end())
        return nullptr;

    const std::string_view kind = found->isMatrix ? "mat" : "vec";
    const std::string type = SpellType(constant.type) + (constant.anyLength ? "[]" : "");
    if (type != Format("{}3", kind) && type != Format("{}4", kind))
        Fail(constant.GetLocation(), "'{}' is a {}, but {} gives a {}3 or a {}4", constant.GetName(), type,
             found->semantic, kind, kind);
    return &*found;
}
} // namespace wm::fx
