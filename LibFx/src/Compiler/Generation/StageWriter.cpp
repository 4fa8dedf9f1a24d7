#include "Compiler/Generation/StageWriter.h"

#include "Compiler/Generation/EntryPoint.h"
#include "Compiler/Generation/Prologue.h"

#include <Wildmere/Fx/Description/ShaderInterface.h>

#include <algorithm>

namespace wm::fx
{
namespace
{
class StageWriter
{
public:
    StageWriter(GlslModule& glsl, Stage stage, const ProgramPlan& plan)
        : mGlsl(glsl), mStage(stage), mPlan(plan), mReach(stage == Stage::Vertex ? plan.vertex : plan.pixel)
    {
        for (const Declaration* constant : mReach.GetAll(Declaration::Kind::Constant))
            mConstants.emplace(constant->GetName(), constant);
    }

    /// What the prologue may need: options, structs and `const` values.
    void WriteDefinitions()
    {
        for (const Declaration* declaration : mReach.GetAll())
        {
            if (declaration->kind == Declaration::Kind::Option)
            {
                mGlsl.At(declaration->GetLocation())
                    .Write("layout(constant_id = {}) const {} {} = ", gFirstOptionId + declaration->index,
                           declaration->typeName->text, declaration->GetName());
                mGlsl.Copy(declaration->value).Write(";");
            }
            else if (IsEarly(*declaration))
                mGlsl.Copy(declaration->code);
        }
    }

    void WriteCode()
    {
        // Invariance keeps the depth of one expression the same from pass to pass.
        if (mStage == Stage::Vertex)
            mGlsl.Write(" invariant gl_Position;");
        if (mStage == Stage::Vertex && std::ranges::any_of(mPlan.program.inputs, &VertexInput::optional))
            mGlsl.Write(" layout(constant_id = {}) const uint wm_absent = 0u;", gAbsentId);
        if (mStage == Stage::Pixel && mPlan.program.discards)
            mGlsl.Write(" bool {} = false;", gDiscarded);

        for (const Declaration* declaration : mReach.GetAll())
        {
            mGlsl.At(declaration->GetLocation());
            if (declaration->kind == Declaration::Kind::Sampler)
                WriteSampler(*declaration);
            else if (declaration->kind == Declaration::Kind::Input && mStage == Stage::Vertex)
                WriteVertexInput(*declaration);
            else if (declaration->kind == Declaration::Kind::Output && mStage == Stage::Pixel)
                WritePixelOutput(*declaration);
            else if (!declaration->qualifiers.empty())
                WriteVarying(*declaration);
            else if (!IsEarly(*declaration))
                WriteGlsl(*declaration);
        }
    }

private:
    /// A definition must wait for the prologue if it takes the length of a constant, or needs one that does.
    bool IsEarly(const Declaration& declaration)
    {
        if (declaration.kind != Declaration::Kind::Definition)
            return false;
        const bool isLate = std::ranges::any_of(declaration.uses, [&](const Token* use) {
            return mConstants.contains(use->text) || mLateNames.contains(use->text);
        });
        if (isLate)
            for (const Token* name : declaration.names)
                mLateNames.insert(name->text);
        return !isLate;
    }

    void WriteSampler(const Declaration& sampler)
    {
        const std::vector<std::uint32_t>& samplers = mPlan.program.samplers;
        mGlsl.Write("layout(set = {}, binding = {}) uniform {} {};", gSamplerSet,
                    std::ranges::find(samplers, sampler.index) - samplers.begin(), sampler.typeName->text,
                    sampler.GetName());
    }

    void WriteVertexInput(const Declaration& input)
    {
        const auto location = std::ranges::find(mPlan.inputs, &input) - mPlan.inputs.begin();
        const std::string type = SpellType(input.type);
        mGlsl.Write("layout(location = {0}) in {1} wm_input{0};", location, type);
        if (input.value.empty())
        {
            mGlsl.Write("{} {} = wm_input{};", type, input.GetName(), location);
            return;
        }
        mGlsl.Write("{} wm_default{} = ", type, location);
        WriteTokens(input.value);
        mGlsl.Write("; {1} {2} = (wm_absent & {3}u) != 0u ? wm_default{0} : wm_input{0};", location, type,
                    input.GetName(), 1U << location);
    }

    void WritePixelOutput(const Declaration& output)
    {
        if (mPlan.colors == Colors::Written)
            mGlsl.Write("layout(location = {})", mNextOutput).Copy(output.qualifiers);
        if (mPlan.colors == Colors::Written && IsWidened(output.type))
            mGlsl.Write(" vec4 wm_wide{};", output.GetName());
        mGlsl.Write(" {} {};", SpellType(output.type), output.GetName());
        mNextOutput += CountLocations(output.type);
    }

    /// An output that the pixel shader does not read becomes a plain variable, and drivers drop the work behind it.
    void WriteVarying(const Declaration& variable)
    {
        const bool isOutput = mStage == Stage::Vertex;
        const auto varying =
            std::ranges::find(mPlan.varyings, &variable, isOutput ? &Varying::output : &Varying::input);
        if (varying != mPlan.varyings.end())
        {
            for (const Token& qualifier : variable.qualifiers)
                if (qualifier.IsAnyOf({"invariant", "precise"}))
                    mGlsl.Write("{} ", qualifier.text);
            mGlsl.Write("layout(location = {}) {}{} ", varying->location, varying->qualifiers, isOutput ? "out" : "in");
        }
        mGlsl.Write("{} {};", SpellType(variable.type), variable.GetName());
    }

    void WriteGlsl(const Declaration& declaration)
    {
        const Tokens code = declaration.code;
        if (declaration.names.empty() || declaration.GetName() != "main")
            WriteTokens(code);
        else
        {
            const Token* const name = declaration.names.front();
            mGlsl.Copy({code.data(), name}).Replace(*name, gAuthorsMain);
            WriteTokens({name + 1, code.data() + code.size()});
        }
        mGlsl.Write(declaration.isReplaced ? ";" : "");
    }

    void WriteTokens(Tokens tokens)
    {
        const Token* const end = tokens.data() + tokens.size();
        for (const Token* token = tokens.data(); token < end; ++token)
        {
            const auto found = token->isGlobal ? mConstants.find(token->text) : mConstants.end();
            if (token->Is("discard"))
                mGlsl.Replace(*token, Format("{} = true", gDiscarded));
            else if (found == mConstants.end())
                mGlsl.Copy({token, 1});
            else if (found->second->anyLength)
                token = WriteArrayUse(*found->second, token);
            else
                mGlsl.Replace(*token, SpellConstant(*found->second));
        }
    }

    /// Rewrites `name[i]` or `name.length()`, and returns its last token.
    const Token* WriteArrayUse(const Declaration& array, const Token* name)
    {
        if (name[1].Is("["))
        {
            const Token* const close = FindClosing(&name[1]);
            mGlsl.Replace(*name, Format("wm_At{}(uint(", array.GetName()));
            WriteTokens({&name[2], close});
            mGlsl.Write("))");
            return close;
        }
        if (!name[1].Is(".") || !name[2].Is("length") || !name[3].Is("("))
            Fail(name->where, "'{0}' has any length, so it can be used only as {0}[i] or {0}.length()", name->text);
        mGlsl.Replace(*name, Format("int({}.y)", SpellConstant(array)));
        return FindClosing(&name[3]);
    }

    GlslModule& mGlsl;
    Stage mStage;
    const ProgramPlan& mPlan;
    const Reach& mReach;
    std::map<std::string_view, const Declaration*> mConstants;
    std::set<std::string_view> mLateNames;
    std::uint32_t mNextOutput = 0;
};
} // namespace

std::vector<std::uint32_t> CompileStage(Stage stage, const Syntax& syntax, const ProgramPlan& plan,
                                        const EffectDescription& effect)
{
    const Location& where = (stage == Stage::Vertex ? plan.vertexShader : plan.pixelShader).name->where;
    GlslModule glsl(stage, syntax, where);
    StageWriter writer(glsl, stage, plan);
    writer.WriteDefinitions();
    WritePrologue(glsl.At(where), stage, plan, effect);
    writer.WriteCode();
    WriteEntryPoint(glsl.At(where), stage, plan);

    std::vector<std::string> repeatedWarnings; // Checking has reported the author's.
    return glsl.Compile(repeatedWarnings);
}
} // namespace wm::fx
