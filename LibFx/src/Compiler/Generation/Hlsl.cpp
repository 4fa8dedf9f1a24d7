#include "Compiler/Generation/Hlsl.h"

#include "Compiler/Generation/SpirvModule.h"

#include <Wildmere/Core/Diagnostics/Format.h>
#include <Wildmere/Fx/Description/ShaderInterface.h>

#include <spirv_hlsl.hpp>

#include <set>
#include <sstream>

namespace wm::fx
{
namespace
{
class HlslWriter : public spirv_cross::CompilerHLSL
{
public:
    explicit HlslWriter(const std::vector<std::uint32_t>& spirv) : CompilerHLSL(spirv)
    {
        Options settings;
        settings.shader_model = 50;
        settings.point_size_compat = true;
        settings.support_nonzero_base_vertex_base_instance = true;
        set_hlsl_options(settings);
        options.force_zero_initialized_variables = true; // Microsoft's compiler may refuse a half-filled `inout` struct

        RenameOverloads(spirv);
        // Wine takes a comparison's result for a float4, until it has been stored.
        for (const std::uint32_t result : FindDepthComparisons(spirv))
            forced_temporaries.insert(result);
    }

    void NumberRegisters(std::span<const std::uint32_t> samplers)
    {
        for (std::uint32_t k = 0; k < samplers.size(); ++k)
        {
            spirv_cross::HLSLResourceBinding binding;
            binding.stage = get_execution_model();
            binding.desc_set = gSamplerSet;
            binding.binding = samplers[k];
            binding.srv.register_binding = gFirstTextureRegister + k;
            binding.sampler.register_binding = k;
            add_hlsl_resource_binding(binding);
        }
    }

private:
    /// Wine has no overloading.
    void RenameOverloads(std::span<const std::uint32_t> spirv)
    {
        std::set<std::string> names;
        for (const std::uint32_t function : FindFunctions(spirv))
        {
            const std::string& signature = get_name(function);
            const std::string name = signature.substr(0, signature.find('('));
            if (!names.insert(name).second)
                set_name(function, Format("wm_{}{}", name, function));
        }
    }
};

/// SPIRV-Cross defines `mod` as four overloads. Its arguments never have side effects, so a macro can serve.
void ReplaceMod(std::string& hlsl)
{
    const std::size_t first = hlsl.find("\nfloat mod(float x, float y)");
    if (first == std::string::npos)
        return;
    const std::size_t last = hlsl.find('}', hlsl.find("\nfloat4 mod(float4 x, float4 y)", first));
    hlsl.replace(first, last + 1 - first, "\n#define mod(x, y) ((x) - (y) * floor((x) / (y)))");
}

/// Wine lacks these, and Microsoft's compiler may assume that they are false.
void DefineFloatTests(std::string& hlsl)
{
    for (const auto& [name, comparison] : {std::pair("isnan(", ">"), {"isinf(", "=="}})
    {
        if (hlsl.find(name) != std::string::npos)
            hlsl.insert(0, Format("#define {}x) ((asuint(x) & 0x7fffffffu) {} 0x7f800000u)\n", name, comparison));
    }
}

void Replace(std::string& hlsl, std::string_view old, std::string_view replacement)
{
    if (const std::size_t found = hlsl.find(old); found != std::string::npos)
        hlsl.replace(found, old.size(), replacement);
}

/// Gives each flat varying a whole register. Wine misreads SV_IsFrontFace where it is packed beside one.
void WidenFlatVaryings(std::string& hlsl)
{
    std::istringstream words(hlsl);
    for (std::string word, type, name; words >> word;)
    {
        if (word != "nointerpolation" || !(words >> type >> name) || name.ends_with(']'))
            continue;
        const std::string scalar = type.substr(0, type.find_first_of("234"));
        const auto rows = static_cast<std::size_t>(type == scalar ? 1 : type[scalar.size()] - '0');
        if (rows == 4 || type.size() > scalar.size() + 1) // or it is a matrix
            continue;
        const std::string_view own = std::string_view("xyz").substr(0, rows);
        Replace(hlsl, Format("nointerpolation {} {} :", type, name), Format("nointerpolation {}4 {} :", scalar, name));
        Replace(hlsl, Format("= stage_input.{};", name), Format("= stage_input.{}.{};", name, own));
        Replace(hlsl, Format("stage_output.{0} = {0};", name),
                Format("stage_output.{0} = {0}.{1}{2};", name, own, std::string(4 - rows, 'x')));
    }
}

} // namespace

std::string TranslateToHlsl(std::vector<std::uint32_t> spirv, std::span<const std::uint32_t> samplers)
{
    KeepLoopsRolled(spirv); // Wine crashes on unrolling some.
    HlslWriter writer(spirv);
    writer.NumberRegisters(samplers);
    std::string hlsl = writer.compile();
    ReplaceMod(hlsl);
    DefineFloatTests(hlsl);
    WidenFlatVaryings(hlsl);
    Replace(hlsl, "cbuffer SPIRV_Cross_VertexInfo",
            Format("cbuffer wm_FirstVertex : register(b{})", gFirstVertexRegister));
    return hlsl;
}
} // namespace wm::fx
