#include "Compiler/Syntax/Reach.h"

namespace wm::fx
{
Reach::Reach(const Syntax& syntax, const Shader* shader)
{
    for (const Declaration& declaration : syntax.shared)
        mCandidates.push_back(&declaration);
    if (shader != nullptr)
        for (const Declaration& declaration : shader->declarations)
            mCandidates.push_back(&declaration);
    for (const Declaration* declaration : mCandidates)
        for (const Token* name : declaration->names)
            mByName.emplace(name->text, declaration);
}

Reach Reach::FromMain(const Syntax& syntax, const Shader& shader)
{
    Reach reach(syntax, &shader);
    for (const Declaration* declaration : reach.mCandidates)
        if (declaration->kind == Declaration::Kind::Setting || declaration->kind == Declaration::Kind::Output ||
            declaration->GetName() == "main")
            reach.Add(*declaration);
    return reach;
}

void Reach::Add(const Declaration& declaration)
{
    std::vector<const Declaration*> pending{&declaration};
    while (!pending.empty())
    {
        const Declaration* const next = pending.back();
        pending.pop_back();
        if (!mReached.insert(next).second)
            continue;
        for (const Token* use : next->uses)
            if (mMentioned.insert(use->text).second)
                for (auto [found, last] = mByName.equal_range(use->text); found != last; ++found)
                    pending.push_back(found->second);
    }
}

bool Reach::Has(const Declaration& declaration) const
{
    return mReached.contains(&declaration);
}

bool Reach::Mentions(std::string_view word) const
{
    return mMentioned.contains(word);
}

std::vector<const Declaration*> Reach::GetAll() const
{
    std::vector<const Declaration*> all = mCandidates;
    std::erase_if(all, [&](const Declaration* declaration) { return !Has(*declaration); });
    return all;
}

std::vector<const Declaration*> Reach::GetAll(Declaration::Kind kind) const
{
    std::vector<const Declaration*> all = GetAll();
    std::erase_if(all, [&](const Declaration* declaration) { return declaration->kind != kind; });
    return all;
}
} // namespace wm::fx
