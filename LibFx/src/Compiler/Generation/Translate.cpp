#include "Compiler/Generation/Translate.h"

#include "Compiler/Generation/Hlsl.h"

#include <spirv_glsl.hpp>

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
