#include "Compiler/Syntax/Scopes.h"

#include <algorithm>

namespace wm::fx
{
namespace
{
/// Statements nest without brackets too, as in a chain of `else if`.
constexpr int gMaxStatementDepth = 1000;

/// Whether a word after `token` is a name being declared: nowhere else does a word follow a type.
bool EndsType(const Token& token)
{
    return token.Is("]") ||
           (token.IsWord() &&
            !token.IsAnyOf({"return", "case", "else", "do", "const", "in", "out", "inout", "precise", "highp",
                            "mediump", "lowp", "invariant", "precision", "flat", "smooth", "noperspective"}));
}

class ScopeWalker
{
public:
    explicit ScopeWalker(std::span<Token> code) : mCode(code) {}

    std::vector<const Token*> WalkTopLevel()
    {
        const std::size_t open = FindParameters();
        if (open == mCode.size())
        {
            WalkClause(mCode.size());
            return mLocals;
        }
        // The name of a function is not hidden from its own body, as it may call an overload.
        WalkClause(open - 1);
        mAt = open;
        WalkParentheses();
        while (mAt < mCode.size())
            WalkStatement(0);
        return {&mCode[open - 1]};
    }

private:
    /// The `(` after the name of a function, or the end if the code declares none.
    [[nodiscard]] std::size_t FindParameters() const
    {
        for (std::size_t i = 0; i < mCode.size() && !mCode[i].Is("="); i = Skip(i))
            if (mCode[i].Is("(") && i >= 2 && mCode[i - 1].IsWord() && EndsType(mCode[i - 2]))
                return i;
        return mCode.size();
    }

    /// The index after token i, or after the group that it opens.
    [[nodiscard]] std::size_t Skip(std::size_t i) const
    {
        return 1 + (mCode[i].Opens() ? static_cast<std::size_t>(FindClosing(&mCode[i]) - mCode.data()) : i);
    }

    [[nodiscard]] bool At(std::string_view text) const { return mAt < mCode.size() && mCode[mAt].Is(text); }

    void WalkStatement(int depth)
    {
        while (At("[")) // An attribute, such as [[unroll]].
            mAt = Skip(mAt);
        if (mAt == mCode.size() || At("}"))
            return;
        const Token& first = mCode[mAt];
        if (depth > gMaxStatementDepth)
            Fail(first.where, "statements are nested more than {} deep", gMaxStatementDepth);
        if (!first.IsAnyOf({"{", "if", "for", "while", "switch", "do", "else", "case", "default"}))
        {
            WalkSimpleStatement(";");
            return;
        }

        const std::size_t outer = mLocals.size();
        ++mAt;
        if (first.Is("{"))
            WalkBlock(depth);
        else if (first.IsAnyOf({"case", "default"}))
            WalkSimpleStatement(":");
        else
            WalkControlled(first, depth);
        mLocals.resize(outer);
    }

    void WalkBlock(int depth)
    {
        while (!At("}"))
            WalkStatement(depth + 1);
        ++mAt;
    }

    void WalkControlled(const Token& keyword, int depth)
    {
        if (At("(") && !keyword.IsAnyOf({"do", "else"}))
            WalkParentheses();
        WalkStatement(depth + 1);
        if ((keyword.Is("if") && At("else")) || (keyword.Is("do") && At("while")))
            WalkStatement(depth + 1);
    }

    void WalkSimpleStatement(std::string_view terminator)
    {
        std::size_t end = mAt;
        while (end < mCode.size() && !mCode[end].Is(terminator) && !mCode[end].Closes())
            end = Skip(end);
        WalkClause(end);
        if (At(terminator))
            ++mAt;
    }

    void WalkParentheses()
    {
        const std::size_t close = Skip(mAt++) - 1;
        WalkClause(close);
        ++mAt;
    }

    /// Walks expressions and declarations up to `end`. A name comes into scope after its initialiser.
    void WalkClause(std::size_t end)
    {
        const std::size_t first = mAt;
        const Token* declared = nullptr;
        bool inList = false; // After the first name of `float a, b`.
        const auto commit = [&] {
            if (declared != nullptr)
                mLocals.push_back(declared);
            declared = nullptr;
        };
        while (mAt < end)
        {
            const Token& token = mCode[mAt];
            if (token.IsAnyOf({",", ";"}))
            {
                commit();
                inList = inList && token.Is(",");
            }
            if (mAt > first && IsDeclaredName(inList))
            {
                commit();
                declared = &token;
                inList = true;
                ++mAt;
            }
            else
                MarkUses(Skip(mAt));
        }
        commit();
    }

    [[nodiscard]] bool IsDeclaredName(bool inList) const
    {
        const Token& previous = mCode[mAt - 1];
        if (!mCode[mAt].IsWord())
            return false;
        if (EndsType(previous) || previous.Is("}"))
            return true;
        // In a list of parameters, a type follows the comma.
        if (!inList || !previous.Is(","))
            return false;
        std::size_t next = mAt + 1;
        while (next < mCode.size() && mCode[next].Is("["))
            next = Skip(next);
        return next == mCode.size() || !mCode[next].IsWord();
    }

    /// Whatever is declared in here is a member of a struct.
    void MarkUses(std::size_t end)
    {
        const bool isStruct = At("{") && mCode[end - 2].Is(";");
        for (; mAt < end; ++mAt)
        {
            Token& token = mCode[mAt];
            if (!token.IsWord())
                continue;
            const bool isMember = mAt > 0 && (mCode[mAt - 1].Is(".") || (isStruct && IsDeclaredName(true)));
            token.isGlobal =
                !isMember && std::ranges::none_of(mLocals, [&](const Token* local) { return local->Is(token.text); });
        }
    }

    std::span<Token> mCode;
    std::size_t mAt = 0;
    std::vector<const Token*> mLocals;
};
} // namespace

std::vector<const Token*> MarkGlobalNames(std::span<Token> code)
{
    return ScopeWalker(code).WalkTopLevel();
}
} // namespace wm::fx
