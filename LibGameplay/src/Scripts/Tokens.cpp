#include "Scripts/Tokens.h"

#include <algorithm>
#include <array>
#include <string>

namespace wm
{
namespace
{
constexpr auto gLuaKeywords = std::to_array<std::string_view>(
    {"and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
     "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while"});
constexpr auto gLongSymbols =
    std::to_array<std::string_view>({"...", "..", "::", "==", "~=", "<=", ">=", "<<", ">>", "//"});

bool IsLuaDigit(char letter)
{
    return letter >= '0' && letter <= '9';
}

bool IsLuaLetter(char letter)
{
    return letter == '_' || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || IsLuaDigit(letter);
}

/// Of `[==[ ... ]==]` at the start of `text`; 0 if there is none.
std::size_t MeasureLongBracket(std::string_view text)
{
    const std::size_t second = text.find_first_not_of('=', 1);
    if (!text.starts_with('[') || second == std::string_view::npos || text[second] != '[')
        return 0;
    const std::string closing = ']' + std::string(second - 1, '=') + ']';
    return std::min(text.find(closing, second), text.size() - closing.size()) + closing.size();
}

/// Of a comment or a blank.
std::size_t MeasureGap(std::string_view text)
{
    if (!text.starts_with("--"))
        return std::min(text.find_first_not_of(" \t\n\r\v\f"), text.size());
    const std::size_t bracket = MeasureLongBracket(text.substr(2));
    return bracket > 0 ? 2 + bracket : std::min(text.find_first_of("\n\r"), text.size());
}

std::pair<LuaToken::Kind, std::size_t> MeasureToken(std::string_view text)
{
    using Kind = LuaToken::Kind;
    std::size_t end = 1;
    if (text[0] == '"' || text[0] == '\'')
    {
        while (end < text.size() && text[end] != text[0])
            end += text[end] == '\\' ? 2U : 1U;
        return {Kind::Literal, std::min(end + 1, text.size())};
    }
    if (const std::size_t bracket = MeasureLongBracket(text); bracket > 0)
        return {Kind::Literal, bracket};
    if (IsLuaLetter(text[0]))
    {
        // An exponent's sign splits a number in two, which does no harm.
        const bool isNumber = IsLuaDigit(text[0]);
        while (end < text.size() && (IsLuaLetter(text[end]) || (isNumber && text[end] == '.')))
            ++end;
        const bool isKeyword = std::ranges::binary_search(gLuaKeywords, text.substr(0, end));
        return {isNumber ? Kind::Literal : isKeyword ? Kind::Keyword : Kind::Name, end};
    }
    const auto* symbol =
        std::ranges::find_if(gLongSymbols, [&](std::string_view each) { return text.starts_with(each); });
    return {Kind::Symbol, symbol != gLongSymbols.end() ? symbol->size() : 1};
}
} // namespace

std::vector<LuaToken> SplitLua(std::string_view source)
{
    std::vector<LuaToken> tokens;
    for (std::uint32_t line = 1; !source.empty();)
    {
        std::size_t length = MeasureGap(source);
        if (length == 0)
        {
            const auto [kind, size] = MeasureToken(source);
            length = size;
            tokens.push_back({kind, source.substr(0, length), line});
        }
        line += static_cast<std::uint32_t>(std::ranges::count(source.substr(0, length), '\n'));
        source.remove_prefix(length);
    }
    return tokens;
}
} // namespace wm
