#include <Wildmere/Core/ObjectSystems/Object.h>

#include "ObjectSystems/ReferenceFinder.h"
#include <Wildmere/Core/Diagnostics/Error.h>

namespace wm
{
bool Rtti::IsDerived(const Rtti& ancestor) const noexcept
{
    const Rtti* type = this;
    while (type != &ancestor && type->base != nullptr)
        type = &type->base();
    return type == &ancestor;
}

void detail::FailLookUp(const Object& owner, const Rtti& sought, std::string_view name)
{
    const auto describe = [](const Rtti& type, std::string_view called) {
        return called.empty() ? std::string(type.name) : Format("{} '{}'", type.name, called);
    };
    throw Error("the {} has no {}", describe(owner.GetType(), owner.GetName()), describe(sought, name));
}

Object::~Object() = default;

const Rtti& Object::GetClassType() noexcept
{
    static constexpr Rtti type{"Object", nullptr, nullptr, &typeid(Object)};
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
    const std::string_view name = archive.Text(mName ? std::string_view(*mName) : std::string_view());
    if (archive.IsLoading())
        SetName(name);
}

void Object::PostLoad() {}

std::vector<ObjectPtr> Object::FindByName(std::string_view name, bool (*accept)(const Object*), std::size_t most) const
{
    std::vector<ObjectPtr> matches;
    ReferenceFinder().Walk(*this, [&](const ObjectPtr& object) {
        if (object->GetName() == name && accept(object.get()))
            matches.push_back(object);
        return matches.size() < most;
    });
    return matches;
}
} // namespace wm
