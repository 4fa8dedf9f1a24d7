#include "Compiler/Generation/EntryPoint.h"

#include "Compiler/Generation/Prologue.h"

namespace wm::fx
{
namespace
{
/// The author's shader runs for both ends, so that the other is wherever that shader would put it. An end that is
/// nearer than the near plane is brought up to it, as a quad that passed the eye would be twisted.
void WriteStroking(GlslModule& glsl, const ProgramPlan& plan)
{
    const Declaration& position = *plan.strokedPosition;
    glsl.Write("layout(location = {}) in vec4 wm_stroke;", plan.program.inputs.size() - 1);
    glsl.Write("void wm_Stroke() {{"
               "  vec4 wm_own = gl_Position; {0} wm_here = {1};"
               "  {1} = {0}(vec4(wm_stroke.xyz, 1.0)); {2}();"
               "  vec2 wm_along = (gl_Position.xy * wm_own.w - wm_own.xy * gl_Position.w) * wm_camera.viewportSize;"
               "  vec2 wm_ahead = vec2(wm_own.w - wm_own.z, gl_Position.w - gl_Position.z);"
               "  bool wm_cut = wm_stroke.w != 0.0 && wm_ahead.x < 0.0 && wm_ahead.y > 0.0;"
               "  {1} = wm_cut ? mix(wm_here, {1}, wm_ahead.x / (wm_ahead.x - wm_ahead.y)) : wm_here; {2}();"
               "  vec2 wm_left = vec2(-wm_along.y, wm_along.x) * inversesqrt(max(dot(wm_along, wm_along), 1e-36));"
               "  vec2 wm_pixels = wm_stroke.w != 0.0 ? wm_left * wm_stroke.w : wm_stroke.xy;"
               "  gl_Position.xy += wm_pixels * 2.0 * gl_Position.w / wm_camera.viewportSize; }}",
               SpellType(position.type), position.GetName(), gAuthorsMain);
}

/// Morphs and skins the author's position, normal and tangent in place.
void WriteDeforming(GlslModule& glsl, const ProgramPlan& plan)
{
    glsl.Write("layout(location = {}) in uvec4 wm_joints; layout(location = {}) in vec4 wm_weights;"
               "void wm_DeformInputs() {{ mat3 wm_vectors = mat3(0.0);",
               plan.inputs.size(), plan.inputs.size() + 1);
    const auto forEachVector = [&](std::string_view pattern) {
        for (std::size_t i = 0; i < plan.inputs.size(); ++i)
        {
            const Type& type = plan.inputs[i]->type;
            const VertexSemantic semantic = plan.program.inputs[i].semantic;
            if (semantic <= VertexSemantic::Tangent && type.scalar == Scalar::Float && type.rows > 1)
                glsl.Write(pattern, static_cast<int>(semantic), plan.inputs[i]->GetName(),
                           type.rows > 2 ? "xyz" : "xy");
        }
    };
    forEachVector("wm_vectors[{0}].{2} = {1}.{2};");
    glsl.Write("wm_Deform(wm_vectors[0], wm_vectors[1], wm_vectors[2], wm_joints, wm_weights, gl_VertexIndex);");
    forEachVector("{1}.{2} = wm_vectors[{0}].{2};");
    glsl.Write("}}");
}

void WriteVertexMain(GlslModule& glsl, const ProgramPlan& plan)
{
    if (plan.strokedPosition != nullptr)
        WriteStroking(glsl, plan);
    if (plan.deforms)
        WriteDeforming(glsl, plan);
    glsl.Write("void main() {{ gl_PointSize = 1.0; {} {} {}();", SpellForwarding(plan),
               plan.deforms ? "wm_DeformInputs();" : "", gAuthorsMain);
    if (plan.strokedPosition != nullptr)
        glsl.Write("if ((wm_absent & {}u) == 0u) wm_Stroke();", 1U << (plan.program.inputs.size() - 1));
    glsl.Write("}}");
}

std::string SpellShading(const ProgramPlan& plan)
{
    if (plan.pixelShader.declarations.empty())
        return {};
    return Format("{}();{}", gAuthorsMain, plan.program.discards ? Format(" if ({}) discard;", gDiscarded) : "");
}

std::string SpellWidening(const ProgramPlan& plan)
{
    constexpr std::array<std::string_view, 3> missing{"0.0, 0.0, 1.0", "0.0, 1.0", "1.0"};
    std::string text;
    for (const Declaration* output : plan.pixel.GetAll(Declaration::Kind::Output))
    {
        if (plan.colors == Colors::Written && IsWidened(output->type))
            text += Format(" wm_wide{0} = vec4({0}, {1});", output->GetName(), missing.at(output->type.rows - 1U));
    }
    return text;
}

/// McGuire and Bavoil's weighted blending. Nearer surfaces weigh more.
void WriteWeightedMain(GlslModule& glsl, const ProgramPlan& plan)
{
    glsl.Write("layout(location = 0) out vec4 wm_sum; layout(location = 1) out vec4 wm_weights;"
               "void main() {{ {0}"
               "  float wm_alpha = clamp({1}.a, 0.0, 1.0);"
               "  float wm_nearness = wm_camera.weightedDepth / max(LinearDepth(gl_FragCoord.z), 1e-30);"
               "  float wm_weight = 0.125 * pow(clamp(wm_nearness, 0.25, 2.0), 4.0);"
               "  wm_sum = vec4({1}.rgb * ({2} * wm_weight), wm_alpha);"
               "  wm_weights = vec4(wm_alpha * wm_weight); }}",
               SpellShading(plan), plan.pixel.GetAll(Declaration::Kind::Output).front()->GetName(),
               plan.colors == Colors::Weighted ? "wm_alpha" : "1.0");
}
} // namespace

void WriteEntryPoint(GlslModule& glsl, Stage stage, const ProgramPlan& plan)
{
    if (stage == Stage::Vertex)
        WriteVertexMain(glsl, plan);
    else if (IsWeighted(plan.colors))
        WriteWeightedMain(glsl, plan);
    else
        glsl.Write("void main() {{ {}{} }}", SpellShading(plan), SpellWidening(plan));
}
} // namespace wm::fx
