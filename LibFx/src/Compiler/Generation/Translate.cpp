#include "Compiler/Generation/Translate.h"

#include "Compiler/Generation/SpirvModule.h"

#include <Wildmere/Fx/Description/ShaderInterface.h>

#include <spirv_hlsl.hpp>

#include <set>

namespace wm::fx
{
namespace
{
std::string TranslateToGlsl(const std::vector<std::uint32_t>& spirv)
{
    spirv_cross::CompilerGLSL compiler(spirv);
    spirv_cross::CompilerGLSL::Options options = compiler.get_common_options();
    options.version = 450;
    options.es = false;
    options.vertex.support_nonzero_base_instance = false;
    options.force_zero_initialized_variables = true; // else Mesa warns of what is passed as an `out` argument
    compiler.set_common_options(options);
    return compiler.compile();
}

/// Wine's HLSL compiler has no overloading.
void RenameOverloads(spirv_cross::Compiler& compiler, std::span<const std::uint32_t> spirv)
{
    std::set<std::string> names;
    for (const std::uint32_t function : FindFunctions(spirv))
    {
        const std::string& signature = compiler.get_name(function);
        const std::string name = signature.substr(0, signature.find('('));
        if (!names.insert(name).second)
            compiler.set_name(function, Format("wm_{}{}", name, function));
    }
}

std::string TranslateToHlsl(std::vector<std::uint32_t> spirv, std::span<const std::uint32_t> samplers)
{
    KeepLoopsRolled(spirv); // Wine's compiler crashes on unrolling some.
    spirv_cross::CompilerHLSL compiler(spirv);
    spirv_cross::CompilerHLSL::Options options;
    options.shader_model = 50;
    options.point_size_compat = true;
    options.point_coord_compat = true;
    compiler.set_hlsl_options(options);
    RenameOverloads(compiler, spirv);

    for (std::uint32_t k = 0; k < samplers.size(); ++k)
    {
        spirv_cross::HLSLResourceBinding binding;
        binding.stage = compiler.get_execution_model();
        binding.desc_set = gSamplerSet;
        binding.binding = samplers[k];
        binding.srv.register_binding = gFirstTextureRegister + k;
        binding.sampler.register_binding = k;
        compiler.add_hlsl_resource_binding(binding);
    }
    return compiler.compile();
}
} // namespace

void Translate(ShaderCode& code, const Location& where)
{
    const char* language = "OpenGL's GLSL";
    try
    {
        code.glsl = TranslateToGlsl(code.spirv);
        language = "HLSL";
        code.hlsl = TranslateToHlsl(code.spirv, code.samplers);
    }
    catch (const spirv_cross::CompilerError& error)
    {
        Fail(where, "the shader '{}' cannot be written in {}: {}", code.name, language, error.what());
    }
}
} // namespace wm::fx
