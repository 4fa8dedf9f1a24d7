#pragma once

#include "Compiler/Syntax/Syntax.h"

namespace wm::fx
{
/// The GLSL of one stage as it is written, with the author's line behind each of its own.
class GlslModule
{
public:
    /// Starts with the version and the extensions. Errors that have no line are reported at `where`.
    GlslModule(Stage stage, const Syntax& syntax, const Location& where);

    /// Starts a new line, which stands for `where`.
    GlslModule& At(const Location& where);

    /// Adds generated text, without a line break.
    template <class... Arguments>
    GlslModule& Write(std::string_view pattern, const Arguments&... arguments)
    {
        mText += Format(pattern, arguments...);
        return *this;
    }

    /// Adds the author's text, a token to a line, so that an error's line tells its token.
    GlslModule& Copy(Tokens tokens);
    /// Adds `text` in the place of `token`.
    GlslModule& Replace(const Token& token, std::string_view text);

    [[nodiscard]] std::vector<std::uint32_t> Compile(std::vector<std::string>& warnings);

private:
    Stage mStage;
    Location mWhere;
    std::string mText;
    std::vector<LineOrigin> mLines;
};
} // namespace wm::fx
