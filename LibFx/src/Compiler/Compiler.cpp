#include <Wildmere/Fx/Compiler/Compiler.h>

#include "Compiler/Generation/Check.h"
#include "Compiler/Generation/Layout.h"
#include "Compiler/Generation/StageWriter.h"
#include "Compiler/Generation/Translate.h"
#include "Compiler/Source/Library.h"
#include "Compiler/Syntax/Defaults.h"

#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Core/InputOutput/File.h>

#include <algorithm>

namespace wm::fx
{
namespace
{
constexpr std::uint32_t gLanguageVersion = 1;

const Shader& FindShader(const Syntax& syntax, Stage stage, const Token& name)
{
    std::string known;
    for (const Shader& shader : syntax.shaders)
    {
        if (shader.stage != stage)
            continue;
        if (shader.name->Is(name.text))
            return shader;
        known += Format("{} {}", known.empty() ? "; the effect has" : ",", shader.name->text);
    }
    Fail(name.where, "there is no {} shader '{}'{}", stage == Stage::Vertex ? "vertex" : "pixel", name.text, known);
}

/// Returns the index of the shaders' program, which it adds if it is new.
std::uint32_t AddProgram(const Syntax& syntax, const Shader& vertex, const Shader& pixel, Colors colors,
                         const Location& where, EffectDescription& effect)
{
    constexpr std::array suffixes{"", " (depth)", " (weighted)", " (premultiplied, weighted)"};
    const std::string pixelName = pixel.declarations.empty()
                                      ? "(depth)"
                                      : Format("{}{}", pixel.name->text, suffixes.at(static_cast<std::size_t>(colors)));
    const auto count = static_cast<std::uint32_t>(effect.programs.size());
    for (std::uint32_t i = 0; i < count; ++i)
        if (vertex.name->Is(effect.programs[i].vertex.name) && pixelName == effect.programs[i].pixel.name)
            return i;

    const ProgramPlan plan = PlanProgram(syntax, effect, vertex, pixel, colors, where);
    const auto compile = [&](const Shader& shader, std::string_view name, ShaderCode& code) {
        code.name = name;
        code.spirv = CompileStage(shader.stage, syntax, plan, effect);
        Translate(code, shader.name->where);
    };
    Program program = plan.program;
    compile(vertex, vertex.name->text, program.vertex);
    compile(pixel, pixelName, program.pixel);
    effect.programs.push_back(std::move(program));
    return count;
}

/// Nothing unless the pass lays one colour over what is behind it.
std::optional<Colors> ChooseWeighting(const Pass& pass, const Reach& pixel)
{
    const auto& [source, target, operation] = pass.states.alpha.color;
    const std::vector<const Declaration*> outputs = pixel.GetAll(Declaration::Kind::Output);
    if (pass.queue != RenderQueue::Blended || !pass.states.alpha.blend || operation != BlendOperation::Add ||
        target != BlendFactor::OneMinusSourceAlpha || outputs.size() != 1 || SpellType(outputs[0]->type) != "vec4")
        return std::nullopt;
    if (source == BlendFactor::One)
        return Colors::WeightedPremultiplied;
    return source == BlendFactor::SourceAlpha ? std::optional(Colors::Weighted) : std::nullopt;
}

Technique CompileTechnique(const Syntax& syntax, const TechniqueSyntax& source, EffectDescription& effect)
{
    Technique technique{.name = std::string(source.name->text)};
    for (const PassSyntax& written : source.passes)
    {
        const Shader& vertex = FindShader(syntax, Stage::Vertex, *written.vertex);
        const Shader& pixel = FindShader(syntax, Stage::Pixel, *written.pixel);
        const auto add = [&](const Shader& shader, Colors colors) {
            return AddProgram(syntax, vertex, shader, colors, written.where, effect);
        };
        const Reach reach = Reach::FromMain(syntax, pixel);
        Pass& pass = technique.passes.emplace_back(written.pass);
        pass.program = add(pixel, Colors::Written);
        if (const std::optional<Colors> weighting = ChooseWeighting(pass, reach))
            pass.weightedProgram = add(pixel, *weighting);
        if (technique.passes.size() > 1)
            continue;
        const Shader empty{.stage = Stage::Pixel, .name = pixel.name};
        const bool covers = reach.Mentions("discard") || reach.Mentions("gl_FragDepth");
        technique.depthProgram = add(covers ? pixel : empty, Colors::Dropped);
    }
    return technique;
}

EffectDescription CompileSources(Sources& sources, const std::vector<std::string>& defines, CompileReport& report)
{
    const std::string text = Preprocess(sources, defines);
    TokenList tokens = Tokenize(text, sources);
    Syntax syntax = Parse(tokens);
    Check(syntax, report.warnings);
    WarnOfMisnamedReplacements(syntax, report.warnings);
    if (syntax.techniques.empty())
        Fail(syntax.end, "the effect has no technique");

    EffectDescription effect{.name = Format("{}", PathFromUtf8(sources.GetKeptFiles().front().name).stem()),
                             .samplers = syntax.samplers,
                             .origin = {gLanguageVersion, GetLibraryVersion(), sources.GetKeptFiles(), defines}};
    LayOutConstants(syntax, effect);
    for (const Declaration& declaration : syntax.shared)
        if (declaration.kind == Declaration::Kind::Option)
            effect.options.push_back({std::string(declaration.GetName()),
                                      std::string(declaration.semantic != nullptr ? declaration.semantic->text : ""),
                                      declaration.type.scalar, declaration.foldedValue.front()});

    for (const TechniqueSyntax& source : syntax.techniques)
        effect.techniques.push_back(CompileTechnique(syntax, source, effect));
    Validate(effect);
    return effect;
}

/// Calls `compile` with the caller's report, emptied, or else with one whose warnings it logs.
EffectDescription WithReport(CompileReport* report, const auto& compile)
{
    if (report != nullptr)
        return compile(*report = {});
    CompileReport own;
    EffectDescription effect = compile(own);
    constexpr std::string_view label = "warning: "; // the log has its own
    for (std::string& warning : own.warnings)
        Log(LogLevel::Warning, "{}", warning.erase(warning.find(label), label.size()));
    return effect;
}
} // namespace

EffectDescription CompileFile(const std::filesystem::path& path, const CompileOptions& options)
{
    return WithReport(options.report, [&](CompileReport& report) {
        report.files.push_back(path);
        Sources sources(ReadText(path), path, options.includeFolders, report);
        return CompileSources(sources, options.defines, report);
    });
}

EffectDescription CompileText(std::string_view text, std::string_view fileName, const CompileOptions& options)
{
    return WithReport(options.report, [&](CompileReport& report) {
        Sources sources(text, PathFromUtf8(fileName), options.includeFolders, report);
        return CompileSources(sources, options.defines, report);
    });
}

EffectDescription Recompile(const Origin& origin, CompileReport* report)
{
    if (origin.files.empty())
        throw Error("the effect keeps no source to compile again");
    if (origin.languageVersion > gLanguageVersion)
        throw Error("{}: error: it is written in version {} of the FX language, which is newer than this compiler's {}",
                    origin.files.front().name, origin.languageVersion, gLanguageVersion);
    return WithReport(report, [&](CompileReport& used) {
        Sources sources(origin, used);
        return CompileSources(sources, origin.defines, used);
    });
}
} // namespace wm::fx
