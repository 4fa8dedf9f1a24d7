#include "Compiler/Syntax/Defaults.h"
#include "Compiler/Syntax/Scopes.h"
#include "Compiler/Syntax/StateWords.h"
#include "Compiler/Syntax/Syntax.h"

#include <algorithm>
#include <map>

namespace wm::fx
{
namespace
{
bool IsInterpolation(const Token& token)
{
    return token.IsAnyOf({"flat", "smooth", "noperspective", "centroid", "sample"});
}

bool IsPrecision(const Token& token)
{
    return token.IsAnyOf({"highp", "mediump", "lowp"});
}

bool IsSamplerType(const Token& token)
{
    std::string_view text = token.text;
    if (text.starts_with('i') || text.starts_with('u'))
        text.remove_prefix(1);
    return std::ranges::any_of(std::array{"sampler1D", "sampler2D", "sampler3D", "samplerCube", "samplerBuffer"},
                               [&](const char* start) { return text.starts_with(start); });
}

[[noreturn]] void FailRepeated(const Token& name, const Token& first)
{
    Fail(name.where, "'{}' is already declared, at {}:{}", name.text, first.where.file, first.where.line);
}

/// Only functions may share a name. A shader's names may not hide shared ones, which its stage may need too.
void CheckNames(std::span<const Declaration> shared, std::span<const Declaration> own)
{
    std::map<std::string_view, const Token*> seen;
    for (const std::span<const Declaration> declarations : {shared, own})
        for (const Declaration& declaration : declarations)
            for (const Token* name : declaration.names)
                if (const auto [first, isNew] = seen.emplace(name->text, name);
                    !isNew && !((name + 1)->Is("(") && (first->second + 1)->Is("(")))
                    FailRepeated(*std::max(name, first->second), *std::min(name, first->second));
}

/// No expression has a word straight after a value, so there the declaration has run on into the next.
void CheckEndOfValue(Tokens value)
{
    for (std::size_t i = 1; i < value.size(); ++i)
        if (value[i].IsWord() && (value[i - 1].kind != Token::Kind::Symbol || value[i - 1].Closes()))
            TokenReader(&value[i]).Expect(";");
}

/// Takes one GLSL declaration. A function ends with its body, and anything else with a semicolon.
Tokens TakeGlsl(TokenReader& reader)
{
    const Token* const first = &reader.Peek();
    const Tokens head = reader.TakeUntil({";", "{", "="});
    for (const Token& token : head)
        if (token.IsAnyOf({"uniform", "buffer"}))
            Fail(token.where, "an effect has no `{}`: declare a sampler, or a `view`, `material` or `object` constant",
                 token.text);

    if (reader.Peek().Is("{"))
    {
        reader.TakeGroup();
        if (!head.empty() && head.back().Is(")"))
            return {first, &reader.Peek()};
        if (std::ranges::find(head, "struct", &Token::text) == head.end())
        {
            if (head.size() > 2)
                TokenReader(&head[head.size() - 2]).Expect(";");
            Fail(first->where, "'{}' does not start a declaration", first->text);
        }
        if (reader.Peek().IsWord() && (&reader.Peek() + 1)->IsWord())
            reader.Expect(";");
    }
    if (const Tokens rest = reader.TakeUntil({";"}); !rest.empty() && rest.front().Is("="))
        CheckEndOfValue(rest);
    reader.Expect(";");
    return {first, &reader.Peek()};
}

class Parser
{
public:
    explicit Parser(TokenList& list) : mTokens(list.tokens), mReader(list.tokens.data())
    {
        mSyntax.end = list.tokens.back().where;
        mSyntax.extensions = list.extensions;
    }

    Syntax ParseEffect() &&
    {
        while (mReader.Peek().kind != Token::Kind::End)
            if (!mReader.TakeIf(";"))
                ParseShared();
        ReplaceDefaults(mSyntax.shared);
        CheckNames(mSyntax.shared, {});
        for (const Shader& shader : mSyntax.shaders)
            CheckNames(mSyntax.shared, shader.declarations);
        return std::move(mSyntax);
    }

private:
    void ParseShared()
    {
        const Token& first = mReader.Peek();
        if (first.IsAnyOf({"view", "material", "object"}) || IsSamplerType(first))
            ParseConstantsOrSampler();
        else if (mReader.TakeIf("option"))
            ParseVariables({.kind = Declaration::Kind::Option}, mSyntax.shared);
        else if (mReader.TakeIf("default"))
            ParseDefault();
        else if (first.IsAnyOf({"vertex", "pixel"}))
            ParseShader();
        else if (mReader.TakeIf("technique"))
            ParseTechnique();
        else if (first.IsAnyOf({"in", "out"}) || IsInterpolation(first))
            Fail(first.where, "inputs and outputs belong inside a `vertex` or `pixel` shader");
        else
            mSyntax.shared.push_back(ParseGlsl());
    }

    void ParseDefault()
    {
        Declaration function = ParseGlsl();
        if (!function.IsFunction() || !function.code.back().Is("}"))
            Fail(function.GetLocation(), "only a function with a body can be a `default`");
        function.isDefault = true;
        mSyntax.shared.push_back(std::move(function));
    }

    void ParseConstantsOrSampler()
    {
        ConstantGroup group = ConstantGroup::Material;
        if (mReader.TakeIf("view"))
            group = ConstantGroup::View;
        else if (mReader.TakeIf("object"))
            group = ConstantGroup::Object;
        else
            mReader.TakeIf("material");

        if (IsSamplerType(mReader.Peek()))
            ParseSampler(group);
        else if (group == ConstantGroup::View && mReader.TakeIf("option"))
            ParseVariables({.kind = Declaration::Kind::Option, .group = group}, mSyntax.shared);
        else
            ParseVariables({.kind = Declaration::Kind::Constant, .group = group}, mSyntax.shared);
    }

    void ParseSampler(ConstantGroup group)
    {
        const Token& type = mReader.Take();
        const Token& name = mReader.ExpectWord("the sampler's name");
        Sampler sampler = MakeSampler(type);
        sampler.name = name.text;
        if (mReader.Peek().Is("["))
            Fail(name.where, "'{}' cannot be an array of samplers; use a sampler2DArray", name.text);
        if (mReader.TakeIf(":"))
            sampler.semantic = mReader.ExpectWord("a semantic").text;
        if (group == ConstantGroup::Object)
            Fail(name.where, "the sampler '{}' cannot be `object`: textures belong to the effect instance", name.text);
        if ((group == ConstantGroup::View) == sampler.semantic.empty())
            Fail(name.where, "a sampler that the renderer supplies is written `view {} {} : Semantic`", type.text,
                 name.text);
        if (mReader.Peek().Is("{"))
            sampler.state = ParseSamplerState(mReader);
        else
            mReader.Expect(";");

        mSyntax.shared.push_back({.kind = Declaration::Kind::Sampler,
                                  .names = {&name},
                                  .typeName = &type,
                                  .index = static_cast<std::uint32_t>(mSyntax.samplers.size())});
        mSyntax.samplers.push_back(std::move(sampler));
    }

    /// `type name[sizes] : semantic = value, ...;`
    void ParseVariables(Declaration common, std::vector<Declaration>& declarations)
    {
        if (IsPrecision(mReader.Peek()))
            mReader.Take();
        common.typeName = &mReader.ExpectWord("a type");
        common.uses = {common.typeName};
        const std::vector<Tokens> typeSizes = ParseSizes();
        do
        {
            Declaration variable = common;
            variable.names = {&mReader.ExpectWord("a name")};
            variable.sizes = ParseSizes();
            variable.sizes.insert(variable.sizes.end(), typeSizes.begin(), typeSizes.end());
            ParseSemanticAndValue(variable);
            if (variable.kind == Declaration::Kind::Constant)
                variable.index = mConstantCount++;
            else if (variable.kind == Declaration::Kind::Option)
                variable.index = mOptionCount++;
            declarations.push_back(std::move(variable));
        } while (mReader.TakeIf(","));
        mReader.Expect(";");
    }

    std::vector<Tokens> ParseSizes()
    {
        std::vector<Tokens> sizes;
        while (mReader.Peek().Is("["))
            sizes.push_back(mReader.TakeGroup());
        return sizes;
    }

    void ParseSemanticAndValue(Declaration& variable)
    {
        const auto isEmpty = [](Tokens size) { return size.size() == 2; };
        variable.anyLength =
            variable.kind == Declaration::Kind::Constant && !variable.sizes.empty() && isEmpty(variable.sizes.front());
        if (variable.anyLength)
            variable.sizes.erase(variable.sizes.begin());
        if (std::ranges::any_of(variable.sizes, isEmpty))
            Fail(variable.GetLocation(), "'{}' needs a size: only a constant's first dimension may have any length",
                 variable.GetName());
        for (const Tokens size : variable.sizes)
            FindUses(size, variable);

        if (mReader.TakeIf(":"))
            variable.semantic = &mReader.ExpectWord("a semantic");
        if (mReader.TakeIf("="))
        {
            variable.value = mReader.TakeUntil({",", ";"});
            if (variable.value.empty())
                mReader.FailExpecting("a value");
            CheckEndOfValue(variable.value);
            FindUses(variable.value, variable);
        }
    }

    /// Returns the names that `code` declares.
    std::vector<const Token*> FindUses(Tokens code, Declaration& declaration)
    {
        const auto first = static_cast<std::size_t>(code.data() - mTokens.data());
        std::vector<const Token*> names = MarkGlobalNames(mTokens.subspan(first, code.size()));
        for (const Token& token : code)
            if (token.isGlobal)
                declaration.uses.push_back(&token);
        return names;
    }

    Declaration ParseGlsl()
    {
        Declaration declaration{.code = TakeGlsl(mReader)};
        const Token& first = declaration.code.front();
        declaration.names = FindUses(declaration.code, declaration);
        const auto isBuiltIn = [](const Token* name) { return name->text.starts_with("gl_"); };
        if (first.Is("precision") || std::ranges::all_of(declaration.names, isBuiltIn))
        {
            declaration.kind = Declaration::Kind::Setting;
            declaration.names.clear();
        }
        else if (first.Is("layout"))
            Fail(first.where, "remove this `layout`: the compiler assigns locations, bindings and IDs");
        else if (first.IsAnyOf({"struct", "const"}) && !declaration.IsFunction())
            declaration.kind = Declaration::Kind::Definition;
        return declaration;
    }

    void ParseShader()
    {
        Shader shader{.stage = mReader.Take().Is("vertex") ? Stage::Vertex : Stage::Pixel};
        shader.name = &mReader.ExpectWord("the shader's name");
        for (const Shader& other : mSyntax.shaders)
            if (other.stage == shader.stage && other.name->Is(shader.name->text))
                FailRepeated(*shader.name, *other.name);

        mReader.Expect("{");
        while (!mReader.TakeIf("}"))
            if (!mReader.TakeIf(";"))
                ParseInShader(shader.declarations);
        if (std::ranges::none_of(shader.declarations, [](const Declaration& declaration) {
                return declaration.kind == Declaration::Kind::Code && declaration.GetName() == "main";
            }))
            Fail(shader.name->where, "the shader '{}' has no `void main()`", shader.name->text);
        mSyntax.shaders.push_back(std::move(shader));
    }

    void ParseInShader(std::vector<Declaration>& declarations)
    {
        const Token* const first = &mReader.Peek();
        if (first->IsAnyOf({"view", "material", "object", "option", "vertex", "pixel", "technique"}) ||
            IsSamplerType(*first))
            Fail(first->where, "a `{}` declaration belongs outside the shaders", first->text);

        const Token* last = first;
        while (IsInterpolation(*last) || last->IsAnyOf({"in", "out", "invariant", "precise"}))
            ++last;
        const Tokens qualifiers(first, last);
        const auto direction =
            std::ranges::find_if(qualifiers, [](const Token& t) { return t.IsAnyOf({"in", "out"}); });
        if (direction == qualifiers.end())
        {
            declarations.push_back(ParseGlsl());
            return;
        }
        mReader = TokenReader(last);
        ParseVariables({.kind = direction->Is("in") ? Declaration::Kind::Input : Declaration::Kind::Output,
                        .qualifiers = qualifiers},
                       declarations);
    }

    void ParseTechnique()
    {
        TechniqueSyntax technique{.name = &mReader.ExpectWord("the technique's name")};
        for (const TechniqueSyntax& other : mSyntax.techniques)
            if (other.name->Is(technique.name->text))
                FailRepeated(*technique.name, *other.name);

        mReader.Expect("{");
        while (!mReader.TakeIf("}"))
        {
            if (mReader.Peek().Is("pass"))
                technique.passes.push_back(ParsePass(mReader));
            else if (!mReader.TakeIf(";"))
                mReader.FailExpecting("'pass'");
        }
        if (technique.passes.empty())
            Fail(technique.name->where, "the technique '{}' has no pass", technique.name->text);
        mSyntax.techniques.push_back(std::move(technique));
    }

    std::span<Token> mTokens;
    TokenReader mReader;
    Syntax mSyntax;
    std::uint32_t mConstantCount = 0;
    std::uint32_t mOptionCount = 0;
};
} // namespace

Syntax Parse(TokenList& list)
{
    return Parser(list).ParseEffect();
}
} // namespace wm::fx
