#include "Packages/Dependencies.h"

#include "Streaming/BuiltIns.h"
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <map>
#include <unordered_map>

namespace wm
{
namespace
{
class DependencyFinder final : public Archive
{
public:
    struct Found
    {
        ObjectPtr object;
        Roles roles{};
        bool isPart = false;
    };

    explicit DependencyFinder(std::unordered_set<const Object*> named)
        : Archive(Purpose::Inspect), mNamed(std::move(named))
    {
    }

    /// Breadth first, from the root on.
    std::vector<Found> Run(const ObjectPtr& root, Roles roles)
    {
        Reach(root, roles, Link::Owned);
        for (std::size_t turn = 0; turn < mTurns.size(); ++turn) // NOLINT(modernize-loop-convert): it grows
        {
            mCurrentRoles = mFound[mTurns[turn]].roles;
            BeginObject();
            mFound[mTurns[turn]].object->Serialize(*this);
        }
        return std::move(mFound);
    }

private:
    void TransferReference(ObjectPtr& object, Link link) override
    {
        if (object && (link == Link::Owned || (link == Link::Shared && !mNamed.contains(object.get()))))
            Reach(object, mCurrentRoles & GetSectionRoles(), link);
    }
    void TransferBulk(BulkData&) override {}

    /// An object has another turn whenever it gains a role.
    void Reach(const ObjectPtr& object, Roles roles, Link link)
    {
        const auto [number, isNew] = mNumbers.try_emplace(object.get(), mFound.size());
        Found& found = isNew ? mFound.emplace_back(Found{object}) : mFound[number->second];
        found.isPart |= link == Link::Owned;
        if (const Roles before = std::exchange(found.roles, found.roles | roles); found.roles != before)
            mTurns.push_back(number->second);
    }

    std::unordered_set<const Object*> mNamed;
    std::unordered_map<const Object*, std::size_t> mNumbers;
    std::vector<Found> mFound;
    std::vector<std::size_t> mTurns;
    Roles mCurrentRoles = Roles::All;
};
} // namespace

std::vector<Dependency> ListDependencies(const ObjectPtr& root, std::string_view prefix, Roles roles,
                                         std::unordered_set<const Object*> named)
{
    for (const MadeBuiltIn& builtIn : ListMadeBuiltIns())
        named.insert(builtIn.object.get());

    std::vector<Dependency> dependencies;
    std::map<std::pair<Name, const Rtti*>, int> uses;
    for (auto& [object, neededBy, isPart] : DependencyFinder(std::move(named)).Run(root, roles))
    {
        if (isPart || neededBy == Roles())
            continue;
        const Rtti& type = object->GetType();
        const Name plain = Format("{}{}", prefix, object->GetName().empty() ? type.name : object->GetName());
        Name name = plain;
        for (int& count = uses[{plain, &type}]; uses[{name, &type}] != 0;)
            name = Format("{}#{}", plain, ++count);
        uses[{name, &type}] = 1;
        dependencies.push_back({name, std::move(object), neededBy});
    }
    return dependencies;
}
} // namespace wm
