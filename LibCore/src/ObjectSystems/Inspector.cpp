#include "ObjectSystems/Inspector.h"

#include <algorithm>
#include <unordered_set>

namespace wm
{
Inspector::Inspector(std::function<void(BulkData&)> onBulk) noexcept
    : Archive(Purpose::Inspect), mOnBulk(std::move(onBulk))
{
}

void Inspector::ListReferences(const Object& object, std::vector<ObjectPtr>& found)
{
    mFound = &found;
    BeginObject();
    const_cast<Object&>(object).Serialize(*this);
}

void Inspector::Walk(const Object& root, const std::function<bool(const ObjectPtr&)>& onObject)
{
    std::vector<ObjectPtr> pending;
    std::unordered_set<const Object*> seen{&root};
    const auto expand = [&](const Object& object) {
        const auto before = std::ssize(pending);
        ListReferences(object, pending);
        std::reverse(pending.begin() + before, pending.end());
    };

    expand(root);
    while (!pending.empty())
    {
        const ObjectPtr object = std::move(pending.back());
        pending.pop_back();
        if (!seen.insert(object.get()).second)
            continue;
        if (onObject && !onObject(object))
            return;
        expand(*object);
    }
}

void Inspector::TransferReference(ObjectPtr& object, Link link)
{
    if (object && link != Link::Weak)
        mFound->push_back(object);
}

void Inspector::TransferBulk(BulkData& data)
{
    if (mOnBulk)
        mOnBulk(data);
}
} // namespace wm
