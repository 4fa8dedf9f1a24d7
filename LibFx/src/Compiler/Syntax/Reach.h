#pragma once

#include "Compiler/Syntax/Syntax.h"

#include <map>
#include <set>

namespace wm::fx
{
/// Some declarations and all that they need, directly or not. A function's name stands for all its overloads.
class Reach
{
public:
    /// Starts empty. Names are looked for in the shared declarations and, if there is one, in `shader`.
    Reach(const Syntax& syntax, const Shader* shader);

    /// What `shader` needs in order to run.
    [[nodiscard]] static Reach FromMain(const Syntax& syntax, const Shader& shader);

    void Add(const Declaration& declaration);

    [[nodiscard]] bool Has(const Declaration& declaration) const;
    /// Whether any of them has `word`, other than as a local or member name.
    [[nodiscard]] bool Mentions(std::string_view word) const;
    /// In the order of the source, the shared ones first.
    [[nodiscard]] std::vector<const Declaration*> GetAll() const;
    [[nodiscard]] std::vector<const Declaration*> GetAll(Declaration::Kind kind) const;

private:
    std::vector<const Declaration*> mCandidates;
    std::multimap<std::string_view, const Declaration*> mByName;
    std::set<const Declaration*> mReached;
    std::set<std::string_view> mMentioned;
};
} // namespace wm::fx
