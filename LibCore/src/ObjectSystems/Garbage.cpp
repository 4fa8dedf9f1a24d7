#include "ObjectSystems/Garbage.h"

#include "ObjectSystems/OwnershipGraph.h"
#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>

namespace wm
{
namespace
{
using Fate = OwnershipGraph::Fate;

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

/// Frees, in order, those that nothing else holds by their turn, and leaves the rest.
void FreeUnshared(std::vector<ObjectPtr>& objects) noexcept
{
    for (ObjectPtr& object : objects)
    {
        if (object.use_count() == 1)
            object.reset();
    }
    std::erase(objects, nullptr);
}

/// Owners go before what they hold, so that all but cycles die whole, and no destructor recurses far.
std::vector<ObjectPtr> TakeGarbage(OwnershipGraph& graph, std::span<const Fate> fates)
{
    std::vector<std::size_t> holders(fates.size());
    for (std::size_t i = 0; i < fates.size(); ++i)
    {
        for (const OwnershipGraph::Edge& edge : graph.GetEdges(i))
            holders[edge.target] += edge.Holds() ? 1U : 0U;
    }
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < fates.size(); ++i)
    {
        if (fates[i] == Fate::Garbage && holders[i] == 0)
            order.push_back(i);
    }
    std::vector<ObjectPtr> garbage;
    for (std::size_t next = 0; next < order.size(); ++next)
    {
        garbage.push_back(std::move(graph.objects[order[next]]));
        for (const OwnershipGraph::Edge& edge : graph.GetEdges(order[next]))
        {
            if (edge.Holds() && --holders[edge.target] == 0 && fates[edge.target] == Fate::Garbage)
                order.push_back(edge.target);
        }
    }
    for (std::size_t i = 0; i < fates.size(); ++i)
    {
        if (fates[i] == Fate::Garbage && graph.objects[i])
            garbage.push_back(std::move(graph.objects[i]));
    }
    return garbage;
}
} // namespace

Collection FreeUnreachable(std::vector<ObjectPtr> suspects)
{
    OwnershipGraph graph(std::move(suspects));
    const std::vector<Fate> fates = graph.FindFates();
    std::vector<ObjectPtr> garbage = TakeGarbage(graph, fates);
    Collection collection{garbage.size()};
    for (std::size_t i = 0; i < fates.size(); ++i)
    {
        if (fates[i] == Fate::Tied)
            collection.tied.push_back(std::move(graph.objects[i]));
    }

    FreeUnshared(garbage);
    for (const ObjectPtr& survivor : garbage)
    {
        CycleBreaker breaker;
        survivor->Serialize(breaker);
    }
    for (ObjectPtr& object : garbage)
        object.reset();
    return collection;
}

void Discard(std::vector<ObjectPtr> objects) noexcept
{
    FreeUnshared(objects);
    try
    {
        FreeUnreachable(std::move(objects));
    }
    catch (const std::exception& error)
    {
        Log(LogLevel::Warning, "the objects of a failed load may leak: {}", error.what());
    }
}
} // namespace wm
