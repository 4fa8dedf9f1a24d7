#include "Compiler/Syntax/Defaults.h"

#include <algorithm>

namespace wm::fx
{
namespace
{
Tokens GetHead(const Declaration& function)
{
    return {function.code.begin(), std::ranges::find(function.code, "{", &Token::text)};
}

/// Whether they are the same but for the names of the parameters.
bool AreHeadsAlike(Tokens a, Tokens b)
{
    return std::ranges::equal(a, b, [](const Token& x, const Token& y) {
        return x.Is(y.text) || (x.IsWord() && y.IsWord() && (&x + 1)->IsAnyOf({",", ")"}));
    });
}

Tokens GetParameters(const Declaration& function)
{
    return GetHead(function).subspan(static_cast<std::size_t>(function.names.front() - function.code.data()) + 1);
}

bool IsCalled(const Syntax& syntax, const Declaration& function)
{
    const auto calls = [&](const Declaration& other) {
        return &other != &function && std::ranges::count(other.uses, function.GetName(), &Token::text) > 0;
    };
    return std::ranges::any_of(syntax.shared, calls) || std::ranges::any_of(syntax.shaders, [&](const Shader& shader) {
               return std::ranges::any_of(shader.declarations, calls);
           });
}
} // namespace

void ReplaceDefaults(std::span<Declaration> shared)
{
    for (Declaration& offered : shared)
    {
        for (const Declaration& own : offered.isDefault ? shared : shared.first(0))
        {
            if (own.isDefault || !own.IsFunction() || own.GetName() != offered.GetName() || !own.code.back().Is("}"))
                continue;
            const Tokens head = GetHead(offered);
            if (!AreHeadsAlike(head, GetHead(own)))
                Fail(own.GetLocation(), "to replace the default at {}:{}, this must be `{}`",
                     offered.GetLocation().file, offered.GetLocation().line,
                     std::string_view(head.front().text.begin(), head.back().text.end()));
            offered.code = head;
            offered.isReplaced = true;
            std::erase_if(offered.uses, [&](const Token* use) { return use > &head.back(); });
        }
    }
}

void WarnOfMisnamedReplacements(const Syntax& syntax, std::vector<std::string>& warnings)
{
    for (const Declaration& offered : syntax.shared)
    {
        if (!offered.isDefault || offered.isReplaced)
            continue;
        for (const Declaration& own : syntax.shared)
        {
            if (own.isDefault || !own.IsFunction() || !own.code.front().Is(offered.code.front().text) ||
                !AreHeadsAlike(GetParameters(offered), GetParameters(own)) || IsCalled(syntax, own))
                continue;
            const Location& where = own.GetLocation();
            warnings.push_back(Format("{}:{}: warning: nothing calls '{}'; is it meant to be '{}'?", where.file,
                                      where.line, own.GetName(), offered.GetName()));
        }
    }
}
} // namespace wm::fx
