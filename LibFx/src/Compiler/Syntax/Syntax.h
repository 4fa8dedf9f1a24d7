#pragma once

#include "Compiler/Source/Glslang.h"
#include "Compiler/Syntax/Tokens.h"
#include "Compiler/Syntax/Type.h"

namespace wm::fx
{
/// One declaration at the top level of an effect or of a shader.
struct Declaration
{
    enum class Kind : std::uint8_t
    {
        Constant,
        Option,
        Sampler,
        Input,
        Output,
        Definition, ///< GLSL that constants may depend on: a struct or a `const`.
        Code,       ///< A function or a global variable.
        Setting     ///< GLSL that applies without being named, such as `layout(early_fragment_tests) in;`.
    };

    Kind kind = Kind::Code;
    std::vector<const Token*> names;
    std::vector<const Token*> uses; ///< The global names that it mentions.
    Tokens code;                    ///< All of a Definition, Code or Setting.
    bool isDefault = false;         ///< A function that gives way to another of its name.
    bool isReplaced = false;        ///< It has given way: `code` is its head, which needs a semicolon.

    // The parts of the other kinds, which have one name: `qualifiers typeName name[][sizes] : semantic = value`.
    Tokens qualifiers;
    const Token* typeName = nullptr;
    bool anyLength = false;
    std::vector<Tokens> sizes; ///< With their brackets.
    const Token* semantic = nullptr;
    Tokens value;
    ConstantGroup group = ConstantGroup::Material;
    std::uint32_t index = 0; ///< Among the effect's constants, options or samplers.

    // What checking finds out.
    Type type; ///< Of an element, for `name[]`.
    std::vector<std::uint32_t> foldedValue;
    bool isChosenWhole = false; ///< Whether it, or a struct or array in it, is an operand of `?:`.

    [[nodiscard]] bool IsFunction() const { return !names.empty() && (names.front() + 1)->Is("("); }
    [[nodiscard]] std::string_view GetName() const { return names.front()->text; }
    [[nodiscard]] const Location& GetLocation() const { return (names.empty() ? code.front() : *names.front()).where; }
};

struct Shader
{
    Stage stage = Stage::Vertex;
    const Token* name = nullptr;
    std::vector<Declaration> declarations;
};

struct PassSyntax
{
    Pass pass; ///< All but its program.
    Location where;
    const Token* vertex = nullptr;
    const Token* pixel = nullptr;
};

struct TechniqueSyntax
{
    const Token* name = nullptr;
    std::vector<PassSyntax> passes;
};

/// A parsed effect. It borrows the tokens.
struct Syntax
{
    Location end;
    std::vector<Extension> extensions;
    std::vector<Declaration> shared; ///< What is outside the shaders.
    std::vector<Sampler> samplers;
    std::vector<Shader> shaders;
    std::vector<TechniqueSyntax> techniques;
};

[[nodiscard]] Syntax Parse(TokenList& list);
} // namespace wm::fx
