#include "ObjectSystems/Garbage.h"

#include "ObjectSystems/Inspector.h"
#include <Wildmere/Core/Diagnostics/Log.h>

#include <unordered_map>

namespace wm
{
namespace
{
class CycleBreaker final : public Archive
{
public:
    CycleBreaker() noexcept : Archive(Purpose::Release) {}

private:
    void TransferReference(ObjectPtr& object, Link link) override
    {
        if (link == Link::Shared) // parts make no cycle by themselves
            object = nullptr;
    }
    void TransferBulk(BulkData&) override {}
};

/// Some objects and all that they refer to, each held once.
struct ObjectGraph
{
    explicit ObjectGraph(std::vector<ObjectPtr> seeds)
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

        Inspector inspector;
        std::vector<ObjectPtr> found;
        while (firstEdges.size() <= objects.size())
        {
            found.clear();
            inspector.ListReferences(*objects[firstEdges.size() - 1], found);
            for (ObjectPtr& target : found)
                edges.push_back(number(std::move(target)));
            firstEdges.push_back(edges.size());
        }
    }

    /// An object with more owners than the graph explains is held from outside, and so is all that it leads to.
    [[nodiscard]] std::vector<bool> FindReachable() const
    {
        std::vector<long> explained(objects.size(), 1);
        for (const std::size_t target : edges)
            ++explained[target];
        std::vector<std::size_t> pending;
        for (std::size_t i = 0; i < objects.size(); ++i)
        {
            if (objects[i].use_count() > explained[i])
                pending.push_back(i);
        }
        std::vector<bool> reachable(objects.size());
        while (!pending.empty())
        {
            const std::size_t i = pending.back();
            pending.pop_back();
            if (reachable[i])
                continue;
            reachable[i] = true;
            for (std::size_t edge = firstEdges[i]; edge < firstEdges[i + 1]; ++edge)
                pending.push_back(edges[edge]);
        }
        return reachable;
    }

    std::vector<ObjectPtr> objects;
    std::vector<std::size_t> firstEdges{0}; ///< Of each object, and then their end.
    std::vector<std::size_t> edges;
};
} // namespace

void FreeGarbage(std::vector<ObjectPtr> garbage) noexcept
{
    for (ObjectPtr& object : garbage)
    {
        if (object.use_count() == 1)
            object.reset();
    }
    for (const ObjectPtr& survivor : garbage)
    {
        try
        {
            if (CycleBreaker breaker; survivor)
                survivor->Serialize(breaker);
        }
        catch (const std::exception& error)
        {
            Log(LogLevel::Warning, "the {} '{}' may leak, as its Serialize fails: {}", survivor->GetType().name,
                survivor->GetName(), error.what());
        }
    }
    for (ObjectPtr& object : garbage)
        object.reset();
}

std::size_t FreeUnreachable(std::vector<ObjectPtr> suspects)
{
    ObjectGraph graph(std::move(suspects));
    const std::vector<bool> reachable = graph.FindReachable();

    // Owners go before what they hold, so that all but cycles die whole, and no destructor recurses far.
    std::vector<std::size_t> owners(graph.objects.size());
    for (const std::size_t target : graph.edges)
        ++owners[target];
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < owners.size(); ++i)
    {
        if (!reachable[i] && owners[i] == 0)
            order.push_back(i);
    }
    std::vector<ObjectPtr> garbage;
    for (std::size_t next = 0; next < order.size(); ++next)
    {
        const std::size_t i = order[next];
        garbage.push_back(std::move(graph.objects[i]));
        for (std::size_t edge = graph.firstEdges[i]; edge < graph.firstEdges[i + 1]; ++edge)
        {
            if (const std::size_t target = graph.edges[edge]; --owners[target] == 0 && !reachable[target])
                order.push_back(target);
        }
    }
    for (std::size_t i = 0; i < owners.size(); ++i)
    {
        if (!reachable[i] && graph.objects[i])
            garbage.push_back(std::move(graph.objects[i]));
    }
    const std::size_t count = garbage.size();
    FreeGarbage(std::move(garbage));
    return count;
}
} // namespace wm
