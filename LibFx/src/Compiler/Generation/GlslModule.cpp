#include "Compiler/Generation/GlslModule.h"

namespace wm::fx
{
GlslModule::GlslModule(Stage stage, const Syntax& syntax, const Location& where)
    : mStage(stage), mWhere(where), mText("#version 450"), mLines{{where}}
{
    At(where).Write("#extension GL_EXT_control_flow_attributes : enable");
    for (const Extension& extension : syntax.extensions)
        At(extension.where).Write("{}", extension.text);
    At(where);
}

GlslModule& GlslModule::At(const Location& where)
{
    mText += '\n';
    mLines.push_back({where});
    return *this;
}

GlslModule& GlslModule::Copy(Tokens tokens)
{
    for (const Token& token : tokens)
        Replace(token, token.text);
    return *this;
}

GlslModule& GlslModule::Replace(const Token& token, std::string_view text)
{
    // The characters of an operator such as `+=` stay together.
    if (token.afterSpace || token.kind != Token::Kind::Symbol || token.Opens() || token.Closes() || token.Is(";"))
        At(token.where).mLines.back().token = token.text;
    mText += text;
    return *this;
}

std::vector<std::uint32_t> GlslModule::Compile(std::vector<std::string>& warnings)
{
    At(mWhere);
    return CompileToSpirv(mStage, mText, mLines, warnings);
}
} // namespace wm::fx
