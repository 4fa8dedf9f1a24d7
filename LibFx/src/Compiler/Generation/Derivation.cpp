#include "Compiler/Generation/Derivation.h"

#include <algorithm>

namespace wm::fx
{
namespace
{
constexpr auto gDerivations = std::to_array<Derivation>({
    {"WMatrix", true, "wm_World({}, wm_camera.eyePosition.xyz)"},
    {"VWMatrix", true, "wm_TimesWorld({}, wm_camera.viewFromEye)"},
    {"PVWMatrix", true, "wm_TimesWorld({}, wm_camera.clipFromEye)"},
    {"NormalMatrix", true, "wm_InverseTranspose({})"},
    {"CameraModelPosition", false, "wm_EyeInModel({})"},
    {"CameraModelDVector", false, "wm_DirectionInModel({}, wm_camera.eyeDirection.xyz)"},
});

/// An empty array, so that the code that deforms is compiled out for rigid visuals.
constexpr Derivation gNoPose{"Pose", false, "0u"};
} // namespace

// The product is written out, because the position is invariant and a driver may then keep a multiplication by 0.
// Cross products of the rows are the columns of the inverse, times the determinant. A flattened object has no inverse,
// but they still give its normal.
std::string_view GetDerivationFunctions()
{
    return "mat4 wm_World(vec4 x, vec4 y, vec4 z, vec3 eye) {"
           "  return mat4(x.x, y.x, z.x, 0.0, x.y, y.y, z.y, 0.0, x.z, y.z, z.z, 0.0, vec3(x.w, y.w, z.w) + eye, 1.0); "
           "}"
           "mat4 wm_TimesWorld(vec4 x, vec4 y, vec4 z, mat4 m) {"
           "  return mat4(m[0] * x.x + m[1] * y.x + m[2] * z.x, m[0] * x.y + m[1] * y.y + m[2] * z.y,"
           "              m[0] * x.z + m[1] * y.z + m[2] * z.z, m[0] * x.w + m[1] * y.w + m[2] * z.w + m[3]); }"
           "mat3 wm_Inverse(vec4 x, vec4 y, vec4 z) {"
           "  mat3 m = mat3(cross(y.xyz, z.xyz), cross(z.xyz, x.xyz), cross(x.xyz, y.xyz));"
           "  float d = dot(x.xyz, m[0]);"
           "  return m * (d != 0.0 ? 1.0 / d : 1.0); }"
           "mat3 wm_InverseTranspose(vec4 x, vec4 y, vec4 z) {"
           "  return transpose(wm_Inverse(x, y, z)); }"
           "vec4 wm_EyeInModel(vec4 x, vec4 y, vec4 z) {"
           "  return vec4(wm_Inverse(x, y, z) * -vec3(x.w, y.w, z.w), 1.0); }"
           "vec4 wm_DirectionInModel(vec4 x, vec4 y, vec4 z, vec3 direction) {"
           "  return vec4(normalize(wm_Inverse(x, y, z) * direction), 0.0); }";
}

const Derivation* FindDerivation(const Declaration& constant)
{
    if (constant.group != ConstantGroup::Object || constant.semantic == nullptr)
        return nullptr;
    if (constant.semantic->Is(gNoPose.semantic))
    {
        if (!constant.anyLength || SpellType(constant.type) != "vec4")
            Fail(constant.GetLocation(), "'{}' must be a vec4[] to hold a Pose", constant.GetName());
        return &gNoPose;
    }
    const std::span<const Derivation> derivations = gDerivations;
    const auto found = std::ranges::find(derivations, constant.semantic->text, &Derivation::semantic);
    if (found == derivations.end())
        return nullptr;

    const std::string_view kind = found->isMatrix ? "mat" : "vec";
    const std::string type = SpellType(constant.type) + (constant.anyLength ? "[]" : "");
    if (type != Format("{}3", kind) && type != Format("{}4", kind))
        Fail(constant.GetLocation(), "'{}' is a {}, but {} gives a {}3 or a {}4", constant.GetName(), type,
             found->semantic, kind, kind);
    return &*found;
}
} // namespace wm::fx
