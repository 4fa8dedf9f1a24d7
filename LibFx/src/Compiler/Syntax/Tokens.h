#pragma once

#include "Compiler/Source/Location.h"

#include <initializer_list>
#include <vector>

namespace wm::fx
{
class Sources;

struct Token
{
    enum class Kind : std::uint8_t
    {
        Word,
        Number,
        Symbol, ///< One character: `+=` is two tokens with no space between.
        End
    };

    Kind kind = Kind::End;
    bool afterSpace = false;
    /// A word that is neither a member nor hidden by a local name. See MarkGlobalNames.
    bool isGlobal = false;
    std::string_view text;
    Location where;

    [[nodiscard]] bool IsWord() const noexcept { return kind == Kind::Word; }
    [[nodiscard]] bool Is(std::string_view other) const noexcept { return text == other; }
    [[nodiscard]] bool IsAnyOf(std::initializer_list<std::string_view> others) const noexcept;
    [[nodiscard]] bool Opens() const noexcept { return IsAnyOf({"(", "[", "{"}); }
    [[nodiscard]] bool Closes() const noexcept { return IsAnyOf({")", "]", "}"}); }
};

using Tokens = std::span<const Token>;

/// An `#extension` line.
struct Extension
{
    std::string_view text;
    Location where;
};

struct TokenList
{
    std::vector<Token> tokens; ///< Brackets are balanced, and the last token is an End.
    std::vector<Extension> extensions;
};

/// Splits the preprocessor's output, which the result borrows.
[[nodiscard]] TokenList Tokenize(std::string_view text, const Sources& sources);

/// The bracket that closes `open`, a token of a TokenList.
[[nodiscard]] const Token* FindClosing(const Token* open);

/// Steps through part of a TokenList, and reports what it does not expect.
class TokenReader
{
public:
    explicit TokenReader(const Token* first) noexcept : mNext(first) {}

    [[nodiscard]] const Token& Peek() const noexcept { return *mNext; }
    const Token& Take();
    bool TakeIf(std::string_view text);
    const Token& Expect(std::string_view text);
    const Token& ExpectWord(std::string_view what);
    /// Takes an opening bracket and all up to its closing one.
    Tokens TakeGroup();
    /// Takes all before the first of `stops` that is not inside brackets.
    Tokens TakeUntil(std::initializer_list<std::string_view> stops);

    [[noreturn]] void FailExpecting(std::string_view what) const;

private:
    const Token* mNext;
};
} // namespace wm::fx
