#include "FxSupport.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

#include <bit>

namespace wm::test
{
namespace
{
void ExpectStagesLink(const std::string& vertex, const std::string& pixel, glslang::EShSource language)
{
    [[maybe_unused]] static const bool started = glslang::InitializeProcess();
    const bool isHlsl = language == glslang::EShSourceHlsl;
    const EShMessages rules = isHlsl ? EShMsgReadHlsl : EShMsgDefault;
    glslang::TShader vertexShader(EShLangVertex);
    glslang::TShader pixelShader(EShLangFragment);
    glslang::TProgram program;
    for (const auto& [shader, text] :
         {std::pair(&vertexShader, vertex.c_str()), std::pair(&pixelShader, pixel.c_str())})
    {
        shader->setStrings(&text, 1);
        if (isHlsl)
            shader->setEntryPoint("main");
        ASSERT_TRUE(shader->parse(GetDefaultResources(), 100, false, rules)) << shader->getInfoLog() << text;
        program.addShader(shader);
    }
    ASSERT_TRUE(isHlsl || program.link(rules)) << program.getInfoLog() << vertex << pixel;
}
} // namespace

std::string WriteSource(const EffectParts& parts)
{
    return Format("{}\nvertex V {{ {} }}\npixel P {{ {} }}\ntechnique T {{ pass {{ vertex = V; pixel = P; {} }} }}\n",
                  parts.shared, parts.vertex, parts.pixel, parts.pass);
}

fx::EffectDescription CompileParts(const EffectParts& parts)
{
    fx::EffectDescription effect = fx::CompileText(WriteSource(parts), "Test.fx");
    ExpectTranslationsCompile(effect);
    return effect;
}

void ExpectTranslationsCompile(const fx::EffectDescription& effect)
{
    for (const fx::Program& program : effect.programs)
    {
        EXPECT_TRUE(program.vertex.glsl.starts_with("#version 450\n") &&
                    program.pixel.glsl.starts_with("#version 450\n"));
        ExpectStagesLink(program.vertex.glsl, program.pixel.glsl, glslang::EShSourceGlsl);
        ExpectStagesLink(program.vertex.hlsl, program.pixel.hlsl, glslang::EShSourceHlsl);
    }
}

testing::AssertionResult FailsAt(const EffectParts& parts, int line, std::string_view words)
{
    return ThrowsError([&] { (void)fx::CompileText(WriteSource(parts), "Test.fx"); },
                       {Format("Test.fx:{}: error: ", line), words});
}

std::string PixelOf(std::string_view expression)
{
    return Format("out vec4 color; void main() {{ color = vec4({}); }}", expression);
}

std::string Repeat(std::string_view pattern, int count)
{
    std::string text;
    for (int i = 0; i < count; ++i)
        text += Format(pattern, i);
    return text;
}

std::vector<std::uint32_t> FloatBits(std::initializer_list<float> values)
{
    std::vector<std::uint32_t> words;
    for (const float value : values)
        words.push_back(std::bit_cast<std::uint32_t>(value));
    return words;
}

bool Contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}
} // namespace wm::test
