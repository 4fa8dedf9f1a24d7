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

    for (const spirv_cross::Resource& sampler : compiler.get_shader_resources().sampled_images)
        compiler.set_decoration(sampler.id, spv::DecorationBinding,
                                compiler.get_decoration(sampler.id, spv::DecorationBinding) - gFirstSamplerBinding);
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

std::string TranslateToHlsl(std::vector<std::uint32_t> spirv)
{
    KeepLoopsRolled(spirv); // Wine's compiler crashes on unrolling some.
    spirv_cross::CompilerHLSL compiler(spirv);
    spirv_cross::CompilerHLSL::Options options;
    options.shader_model = 50;
    options.point_size_compat = true;
    options.point_coord_compat = true;
    compiler.set_hlsl_options(options);
    RenameOverloads(compiler, spirv);

    for (const spirv_cross::Resource& sampler : compiler.get_shader_resources().sampled_images)
    {
        spirv_cross::HLSLResourceBinding binding;
        binding.stage = compiler.get_execution_model();
        binding.binding = compiler.get_decoration(sampler.id, spv::DecorationBinding);
        binding.srv.register_binding = binding.binding;
        binding.sampler.register_binding = binding.binding - gFirstSamplerBinding;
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
        code.hlsl = TranslateToHlsl(code.spirv);
    }
    catch (const spirv_cross::CompilerError& error)
    {
        Fail(where, "the shader '{}' cannot be written in {}: {}", code.name, language, error.what());
    }
}
} // namespace wm::fx
