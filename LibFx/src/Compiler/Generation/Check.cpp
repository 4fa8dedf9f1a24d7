#include "Compiler/Generation/Check.h"

#include "Compiler/Generation/GlslModule.h"
#include "Compiler/Generation/SpirvModule.h"
#include "Compiler/Syntax/Reach.h"
#include "Description/Limits.h"

#include <Wildmere/Fx/Description/ShaderInterface.h>

#include <algorithm>

namespace wm::fx
{
namespace
{
bool IsTyped(const Declaration& declaration)
{
    return declaration.typeName != nullptr && declaration.kind != Declaration::Kind::Sampler;
}

bool IsFolded(const Declaration& declaration)
{
    return !declaration.value.empty() &&
           (declaration.kind == Declaration::Kind::Constant || declaration.kind == Declaration::Kind::Option);
}

/// Writes `type name[sizes]`.
GlslModule& WriteDeclarator(GlslModule& glsl, const Declaration& variable, std::string_view name, bool anyLength)
{
    glsl.Copy({variable.typeName, 1}).Replace(*variable.names.front(), name).Write(anyLength ? "[]" : "");
    for (const Tokens size : variable.sizes)
        glsl.Copy(size);
    return glsl;
}

/// A stand-in has the type of the real thing, and is as read-only.
void WriteStandIn(GlslModule& glsl, const Declaration& declaration)
{
    using enum Declaration::Kind;
    glsl.At(declaration.GetLocation());
    if (declaration.typeName == nullptr)
    {
        glsl.Copy(declaration.code).Write(declaration.isReplaced ? ";" : "");
        return;
    }

    if (declaration.kind == Constant)
        glsl.Write("layout(binding = 0) {} wm_Block{} {{", declaration.anyLength ? "readonly buffer" : "uniform",
                   declaration.index);
    else if (declaration.kind == Option)
        glsl.Write("layout(constant_id = {}) const", declaration.index);
    else if (declaration.kind == Sampler)
        glsl.Write("layout(binding = 0) uniform");
    else
        glsl.Copy(declaration.qualifiers);

    WriteDeclarator(glsl, declaration, declaration.GetName(), declaration.anyLength);
    if (declaration.kind == Option)
        glsl.Write(" = ").Copy(declaration.value);
    glsl.Write(declaration.kind == Constant ? "; }};" : ";");
}

/// Declares variables from which SpirvGlobals can read the type and the default.
void WriteProbes(GlslModule& glsl, const Declaration& variable)
{
    WriteDeclarator(glsl.At(variable.GetLocation()), variable, Format("wm_TypeOf{}", variable.GetName()), false)
        .Write(";");
    if (variable.value.empty())
        return;
    WriteDeclarator(glsl, variable, Format("wm_ValueOf{}", variable.GetName()), variable.anyLength);
    glsl.Write(" = ").Copy(variable.value).Write(";");
}

void ReadProbes(const SpirvGlobals& globals, Declaration& variable)
{
    const Type* const type = globals.FindType(Format("wm_TypeOf{}", variable.GetName()));
    if (type == nullptr)
        Fail(variable.GetLocation(),
             "'{}' must be made of float, int, uint and bool values, in arrays whose sizes do not depend on options",
             variable.GetName());
    if (type->words > gMaxBlockSlots * gSlotWords)
        Fail(variable.GetLocation(), "'{}' is larger than {} values; declare an array of any length, `{}[]`",
             variable.GetName(), gMaxBlockSlots * gSlotWords, variable.GetName());
    variable.type = *type;
    if (!IsFolded(variable))
        return;
    variable.foldedValue = globals.FindValue(Format("wm_ValueOf{}", variable.GetName()));
    if (variable.foldedValue.empty())
        Fail(variable.GetLocation(), "the default of '{}' must be a constant expression that uses no option",
             variable.GetName());
}

/// The rules of the FX declarations that GLSL does not know.
void CheckForm(const Declaration& variable, bool isVertexInput)
{
    const Location& where = variable.GetLocation();
    const std::string_view name = variable.GetName();
    if (variable.kind == Declaration::Kind::Constant)
        return;
    const bool isViewOption = variable.kind == Declaration::Kind::Option && variable.group == ConstantGroup::View;
    if (isVertexInput && variable.semantic == nullptr)
        Fail(where, "the vertex input '{}' needs a semantic, such as `: POSITION`", name);
    if (isViewOption && variable.semantic == nullptr)
        Fail(where, "the view option '{}' needs a semantic, by which the renderer supplies it", name);
    if (!isVertexInput && !isViewOption && variable.semantic != nullptr)
        Fail(where, "'{}' cannot have a semantic: only constants, samplers, view options and vertex inputs do", name);
    if (variable.kind != Declaration::Kind::Option)
    {
        if (!isVertexInput && !variable.value.empty())
            Fail(where, "'{}' cannot have a default: of a shader's variables only vertex inputs do", name);
        return;
    }
    if (!variable.typeName->IsAnyOf({"bool", "int", "uint", "float"}) || !variable.sizes.empty())
        Fail(where, "the option '{}' must be one bool, int, uint or float", name);
    if (variable.value.empty())
        Fail(where, "the option '{}' needs a default value", name);
}

/// Integers cannot be interpolated, so the author need not say so.
bool LacksFlat(const Declaration& input)
{
    const std::string_view type = input.typeName->text;
    return (type.starts_with('i') || type.starts_with('u')) &&
           std::ranges::find(input.qualifiers, "flat", &Token::text) == input.qualifiers.end();
}

/// Compiles `reach`, and fills in those of `own` that it holds.
void CheckModule(const Syntax& syntax, const Reach& reach, std::span<Declaration> own, Stage stage,
                 const Shader* shader, std::vector<std::string>& warnings)
{
    GlslModule glsl(stage, syntax, shader != nullptr ? shader->name->where : syntax.end);
    glsl.Write("float LinearDepth(float depth) {{ return depth; }}");
    for (const Declaration* declaration : reach.GetAll())
    {
        const bool isInput = declaration->kind == Declaration::Kind::Input;
        if (IsTyped(*declaration))
            CheckForm(*declaration, isInput && stage == Stage::Vertex);
        if (isInput && stage == Stage::Pixel && LacksFlat(*declaration))
            glsl.Write(" flat");
        WriteStandIn(glsl, *declaration);
        if (IsTyped(*declaration))
            WriteProbes(glsl, *declaration);
    }
    if (shader == nullptr)
        glsl.Write(" void main() {{}}");

    const SpirvGlobals globals(glsl.Compile(warnings));
    for (Declaration& declaration : own)
        if (IsTyped(declaration) && reach.Has(declaration))
            ReadProbes(globals, declaration);
}

/// Shared code is checked as a pixel shader's, unless it needs what only a vertex shader has.
void CheckShared(Syntax& syntax, std::vector<std::string>& warnings)
{
    std::set<std::string_view> vertexOnly{"gl_Position", "gl_VertexIndex", "gl_VertexID"};
    const auto needsVertex = [&](const Declaration& declaration) {
        return std::ranges::any_of(declaration.uses,
                                   [&](const Token* use) { return vertexOnly.contains(use->text); }) ||
               (!declaration.names.empty() && vertexOnly.contains(declaration.GetName()));
    };
    for (std::size_t known = 0; known != vertexOnly.size();)
    {
        known = vertexOnly.size();
        for (const Declaration& declaration : syntax.shared)
            if (!declaration.names.empty() && needsVertex(declaration))
                vertexOnly.insert(declaration.GetName());
    }

    for (const Stage stage : {Stage::Pixel, Stage::Vertex})
    {
        Reach reach(syntax, nullptr);
        for (const Declaration& declaration : syntax.shared)
            if (needsVertex(declaration) == (stage == Stage::Vertex))
                reach.Add(declaration);
        if (!reach.GetAll().empty())
            CheckModule(syntax, reach, syntax.shared, stage, nullptr, warnings);
    }
}

/// Whether `name`, with the indices and members after it, is a struct or an array that follows `?` or `:`.
bool IsChosenWhole(const Token* name, const Type& whole)
{
    const Token* before = name - 1;
    while (before->Is("("))
        --before;
    if (!before->IsAnyOf({"?", ":"}))
        return false;

    const Type* type = &whole;
    for (const Token* next = name + 1; !type->IsBasic() && next->IsAnyOf({"[", "."});)
    {
        const auto member = std::ranges::find(type->memberNames, next[1].text);
        if (next->Is(".") && member == type->memberNames.end())
            return false; // length()
        type = next->Is("[") ? &type->GetElement()
                             : type->members[static_cast<std::size_t>(member - type->memberNames.begin())].get();
        next = next->Is("[") ? FindClosing(next) + 1 : next + 2;
    }
    return !type->IsBasic();
}

void FindChosenWhole(std::span<Declaration> constants, std::span<const Declaration> users)
{
    for (Declaration& constant : constants)
        if (constant.kind == Declaration::Kind::Constant && !constant.anyLength && !constant.type.IsBasic())
            for (const Declaration& user : users)
                constant.isChosenWhole =
                    constant.isChosenWhole || std::ranges::any_of(user.uses, [&](const Token* use) {
                        return use->Is(constant.GetName()) && IsChosenWhole(use, constant.type);
                    });
}
} // namespace

void Check(Syntax& syntax, std::vector<std::string>& warnings)
{
    for (const Declaration& declaration : syntax.shared)
        if (!declaration.names.empty() && declaration.GetName() == "main")
            Fail(declaration.GetLocation(), "main belongs inside `vertex Name {{ }}` or `pixel Name {{ }}`");
    CheckShared(syntax, warnings);
    FindChosenWhole(syntax.shared, syntax.shared);
    for (Shader& shader : syntax.shaders)
    {
        Reach reach = Reach::FromMain(syntax, shader);
        if (shader.stage == Stage::Vertex && !reach.Mentions("gl_Position"))
            warnings.push_back(Format("{}:{}: warning: '{}' never sets gl_Position, so it draws nothing",
                                      shader.name->where.file, shader.name->where.line, shader.name->text));
        for (const Declaration& declaration : shader.declarations)
            reach.Add(declaration);
        CheckModule(syntax, reach, shader.declarations, shader.stage, &shader, warnings);
        FindChosenWhole(syntax.shared, shader.declarations);
    }
}
} // namespace wm::fx
