#include "Compiler/Syntax/Tokens.h"

#include "Compiler/Source/Sources.h"
#include "Compiler/Source/Text.h"

#include <algorithm>

namespace wm::fx
{
namespace
{
/// Keeps the recursion of every later step within a thread's stack.
constexpr std::size_t gMaxBracketDepth = 200;

bool IsDigit(char c)
{
    return c >= '0' && c <= '9';
}

bool IsLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

Token ScanToken(std::string_view text)
{
    const bool isNumber = IsDigit(text[0]) || (text[0] == '.' && text.size() > 1 && IsDigit(text[1]));
    if (!isNumber && !IsLetter(text[0]))
        return {.kind = Token::Kind::Symbol, .text = text.substr(0, 1)};

    const auto continues = [&](char c, char previous) {
        const bool isExponentSign = (c == '+' || c == '-') && (previous == 'e' || previous == 'E');
        return IsLetter(c) || IsDigit(c) || (isNumber && (c == '.' || isExponentSign));
    };
    std::size_t length = 1;
    while (length < text.size() && continues(text[length], text[length - 1]))
        ++length;
    return {.kind = isNumber ? Token::Kind::Number : Token::Kind::Word, .text = text.substr(0, length)};
}

[[noreturn]] void FailOnCharacter(const Location& where)
{
    Fail(where, "a character here is not allowed outside a comment");
}

void CheckToken(const Token& token, const Source& source)
{
    constexpr std::string_view symbols = "+-*/%<>=!&|^~?:;,.()[]{}";
    if (token.kind == Token::Kind::Symbol && symbols.find(token.text) == std::string_view::npos)
        FailOnCharacter(token.where);
    if (token.text.starts_with("wm_") && !source.inLibrary)
        Fail(token.where, "'{}': names that begin with wm_ are the engine's", token.text);
    if (token.IsAnyOf({"gl_ClipDistance", "gl_CullDistance"}))
        Fail(token.where, "{} cannot be used, as not every back end has it; pass a varying, and discard", token.text);
    if (token.IsAnyOf({"gl_PointSize", "gl_PointCoord"}))
        Fail(token.where,
             "{} cannot be used, as Direct3D's points are always one pixel; call SetPixelWidth on the visual",
             token.text);
    if (token.IsAnyOf({"gl_InstanceIndex", "gl_InstanceID"}))
        Fail(token.where,
             "{} cannot be used, as the renderer merges and orders instances as it likes; declare an `object` constant",
             token.text);
}

void ScanLine(std::string_view line, const Source& source, const Location& where, std::vector<Token>& tokens)
{
    if (line.find("<bad token>") != std::string_view::npos) // What the preprocessor makes of one.
        FailOnCharacter(where);
    bool afterSpace = true;
    while (!line.empty())
    {
        Token token = ScanToken(line);
        line.remove_prefix(token.text.size());
        token.afterSpace = afterSpace;
        token.where = where;
        afterSpace = token.Is(" ");
        if (afterSpace)
            continue;
        CheckToken(token, source);
        tokens.push_back(token);
    }
}

/// `#line 12 "3"` gives the place of the next line.
void FollowLineDirective(std::string_view arguments, const Sources& sources, const Source*& source, Location& where)
{
    ReadLeadingNumber(arguments, where.line);
    auto file = static_cast<std::uint32_t>(sources.GetCount());
    ReadLeadingNumber(
        arguments.substr(std::min(arguments.find_first_not_of(" \"", arguments.find(' ')), arguments.size())), file);
    if (file < sources.GetCount())
        source = &sources.Get(file);
    where.file = source->name;
}

void CheckBrackets(Tokens tokens)
{
    std::vector<const Token*> open;
    for (const Token& token : tokens)
    {
        if (token.Opens())
            open.push_back(&token);
        if (open.size() > gMaxBracketDepth)
            Fail(token.where, "brackets are nested more than {} deep", gMaxBracketDepth);
        if (!token.Closes())
            continue;
        if (open.empty())
            Fail(token.where, "this '{}' closes nothing", token.text);
        if (std::string_view("([{").find(open.back()->text) != std::string_view(")]}").find(token.text))
        {
            // Before a brace, the likelier mistake is the bracket that is still open.
            if (token.Is("}"))
                break;
            Fail(token.where, "this '{}' does not match the '{}' of line {}", token.text, open.back()->text,
                 open.back()->where.line);
        }
        open.pop_back();
    }
    if (!open.empty())
        Fail(open.back()->where, "this '{}' is never closed", open.back()->text);
}
} // namespace

bool Token::IsAnyOf(std::initializer_list<std::string_view> others) const noexcept
{
    return std::ranges::find(others, text) != others.end();
}

TokenList Tokenize(std::string_view text, const Sources& sources)
{
    TokenList list;
    const Source* source = &sources.Get(0);
    Location where{source->name};
    while (!text.empty())
    {
        std::string_view line = TakeLine(text);
        if (TakePrefix(line, "#line "))
        {
            FollowLineDirective(line, sources, source, where);
            continue;
        }
        if (!line.starts_with('#'))
            ScanLine(line, *source, where, list.tokens);
        else if (line.starts_with("#extension") && !line.starts_with("#extension GL_GOOGLE_"))
            list.extensions.push_back({line, where});
        ++where.line;
    }
    CheckBrackets(list.tokens);
    list.tokens.push_back({.where = list.tokens.empty() ? Location{where.file} : list.tokens.back().where});
    return list;
}

const Token* FindClosing(const Token* open)
{
    const Token* token = open;
    for (int depth = 1; depth > 0;)
    {
        ++token;
        depth += static_cast<int>(token->Opens()) - static_cast<int>(token->Closes());
    }
    return token;
}

const Token& TokenReader::Take()
{
    if (mNext->kind == Token::Kind::End)
        FailExpecting("more");
    return *mNext++;
}

bool TokenReader::TakeIf(std::string_view text)
{
    if (!mNext->Is(text))
        return false;
    ++mNext;
    return true;
}

const Token& TokenReader::Expect(std::string_view text)
{
    if (mNext->Is(text))
        return Take();
    // What is missing belongs to the token before, which may be lines away.
    const Token& previous = *(mNext - 1);
    if (mNext->kind == Token::Kind::End)
        Fail(previous.where, "expected '{}' after '{}'", text, previous.text);
    Fail(previous.where, "expected '{}' after '{}', but found '{}'", text, previous.text, mNext->text);
}

const Token& TokenReader::ExpectWord(std::string_view what)
{
    if (!mNext->IsWord())
        FailExpecting(what);
    return Take();
}

Tokens TokenReader::TakeGroup()
{
    const Token* const first = mNext;
    mNext = FindClosing(first) + 1;
    return {first, mNext};
}

Tokens TokenReader::TakeUntil(std::initializer_list<std::string_view> stops)
{
    const Token* const first = mNext;
    while (!mNext->IsAnyOf(stops) && !mNext->Closes() && mNext->kind != Token::Kind::End)
        mNext = (mNext->Opens() ? FindClosing(mNext) : mNext) + 1;
    return {first, mNext};
}

void TokenReader::FailExpecting(std::string_view what) const
{
    if (mNext->kind == Token::Kind::End)
        Fail(mNext->where, "expected {}, but the file ends", what);
    Fail(mNext->where, "expected {}, but found '{}'", what, mNext->text);
}
} // namespace wm::fx
