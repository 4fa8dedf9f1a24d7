#include <Wildmere/Core/ObjectSystems/Object.h>

#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>
#include <unordered_set>

namespace wm
{
namespace
{
/// Appends to a list the objects that a Serialize refers to.
class ReferenceFinder final : public Archive
{
public:
    explicit ReferenceFinder(std::vector<ObjectPtr>& found) : Archive(Purpose::FindReferences), mFound(found) {}

private:
    void TransferBytes(std::span<std::byte>) override {}
    void TransferReference(ObjectPtr& object, Ownership) override
    {
        if (object)
            mFound.push_back(object);
    }

    std::vector<ObjectPtr>& mFound;
};
} // namespace

bool Rtti::IsDerived(const Rtti& ancestor) const noexcept
{
    const Rtti* type = this;
    while (type != &ancestor && type->base != nullptr)
        type = &type->base();
    return type == &ancestor;
}

Object::~Object() = default;

const Rtti& Object::GetClassType() noexcept
{
    static constexpr Rtti type{"Object", nullptr, nullptr};
    return type;
}

void Object::SetName(std::string_view name)
{
    mName = name.empty() ? nullptr : std::make_unique<std::string>(name);
}

const std::string& Object::GetName() const noexcept
{
    static const std::string unnamed;
    return mName ? *mName : unnamed;
}

void Object::Serialize(Archive& archive)
{
    std::string name = GetName();
    archive(name);
    if (archive.IsLoading())
        SetName(name);
}

std::vector<ObjectPtr> Object::FindByName(std::string_view name, bool (*accept)(const Object*), std::size_t most) const
{
    std::vector<ObjectPtr> matches;
    std::vector<ObjectPtr> pending;
    std::unordered_set<const Object*> seen{this};
    ReferenceFinder finder(pending);
    const auto expand = [&](const Object& object) {
        const auto before = std::ssize(pending);
        const_cast<Object&>(object).Serialize(finder);
        std::reverse(pending.begin() + before, pending.end());
    };

    expand(*this);
    while (!pending.empty() && matches.size() < most)
    {
        const ObjectPtr object = std::move(pending.back());
        pending.pop_back();
        if (!seen.insert(object.get()).second)
            continue;
        if (object->GetName() == name && accept(object.get()))
            matches.push_back(object);
        expand(*object);
    }
    return matches;
}
} // namespace wm
