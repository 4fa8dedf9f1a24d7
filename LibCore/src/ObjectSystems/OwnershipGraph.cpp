#include "ObjectSystems/OwnershipGraph.h"

#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <unordered_map>

namespace wm
{
namespace
{
using EdgeKind = OwnershipGraph::Edge::Kind;

class PointerLister final : public Archive
{
public:
    struct Pointer
    {
        std::weak_ptr<Object> target;
        long owners = 0; ///< Of the target, at the time.
        EdgeKind kind = EdgeKind::Shared;
    };

    PointerLister() noexcept : Archive(Purpose::Inspect) {}

    std::span<const Pointer> List(Object& object)
    {
        mPointers.clear();
        BeginObject();
        object.Serialize(*this);
        for (Pointer& pointer : mPointers)
        {
            if (pointer.kind != EdgeKind::Weak && pointer.target.use_count() < pointer.owners)
                pointer.kind = EdgeKind::Borrowed;
        }
        return mPointers;
    }

private:
    void TransferReference(ObjectPtr& object, Link link) override
    {
        const EdgeKind strong = link == Link::Owned ? EdgeKind::Part : EdgeKind::Shared;
        if (object) // which is a copy of the pointer that was handed over
            mPointers.push_back({object, object.use_count() - 1, link == Link::Weak ? EdgeKind::Weak : strong});
    }
    void TransferBulk(BulkData&) override {}

    std::vector<Pointer> mPointers;
};
} // namespace

OwnershipGraph::OwnershipGraph(std::vector<ObjectPtr> seeds)
{
    std::unordered_map<const Object*, std::size_t> numbers;
    const auto number = [&](ObjectPtr object) {
        const auto [found, isNew] = numbers.emplace(object.get(), objects.size());
        if (isNew)
            objects.push_back(std::move(object));
        return found->second;
    };
    for (ObjectPtr& seed : seeds)
        number(std::move(seed));

    std::vector<std::pair<std::size_t, const Object*>> weakEdges;
    for (PointerLister lister; mFirstEdges.size() <= objects.size(); mFirstEdges.push_back(mEdges.size()))
    {
        const std::size_t source = mFirstEdges.size() - 1;
        for (const PointerLister::Pointer& pointer : lister.List(*objects[source]))
        {
            ObjectPtr target = pointer.target.lock();
            if (!target)
                continue;
            if (pointer.kind == EdgeKind::Weak)
                weakEdges.emplace_back(mEdges.size(), target.get());
            mEdges.push_back({pointer.kind == EdgeKind::Weak ? source : number(std::move(target)), pointer.kind});
        }
    }
    // One that leaves the graph is left as a loop, which does nothing.
    for (const auto& [edge, target] : weakEdges)
    {
        if (const auto found = numbers.find(target); found != numbers.end())
            mEdges[edge].target = found->second;
    }
}

std::span<const OwnershipGraph::Edge> OwnershipGraph::GetEdges(std::size_t object) const noexcept
{
    return std::span(mEdges).subspan(mFirstEdges[object], mFirstEdges[object + 1] - mFirstEdges[object]);
}

std::vector<OwnershipGraph::Fate> OwnershipGraph::FindFates() const
{
    constexpr std::size_t none = SIZE_MAX;
    std::vector<long> explained(objects.size(), 1);
    std::vector<std::size_t> owners(objects.size(), none);
    for (std::size_t source = 0; source < objects.size(); ++source)
    {
        for (const Edge& edge : GetEdges(source))
        {
            explained[edge.target] += edge.Holds() ? 1 : 0;
            if (edge.kind == EdgeKind::Part)
                owners[edge.target] = source;
        }
    }

    std::vector<Fate> fates(objects.size(), Fate::Garbage);
    std::vector<std::size_t> ties;
    // An object with more owners than the graph explains is held from outside.
    for (std::size_t i = 0; i < objects.size(); ++i)
    {
        if (objects[i].use_count() > explained[i])
            Spread(i, Fate::Reachable, fates, ties);
    }
    for (std::vector<bool> followed(objects.size()); !ties.empty();)
    {
        const std::size_t tie = ties.back();
        ties.pop_back();
        if (tie == none || followed[tie])
            continue;
        followed[tie] = true;
        ties.push_back(owners[tie]);
        Spread(tie, Fate::Tied, fates, ties);
    }
    return fates;
}

void OwnershipGraph::Spread(std::size_t start, Fate fate, std::span<Fate> fates, std::vector<std::size_t>& ties) const
{
    if (fates[start] != Fate::Garbage)
        return;
    for (std::vector pending{start}; !pending.empty();)
    {
        const std::size_t source = pending.back();
        pending.pop_back();
        if (fates[source] != Fate::Garbage)
            continue;
        fates[source] = fate;
        for (const Edge& edge : GetEdges(source))
        {
            if (edge.Holds())
                pending.push_back(edge.target);
            if (edge.kind != EdgeKind::Part && edge.target != source)
                ties.push_back(edge.target);
        }
    }
}
} // namespace wm
