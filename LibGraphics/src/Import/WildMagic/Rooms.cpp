#include "Import/WildMagic/Rooms.h"

#include <Wildmere/Graphics/Sorting/ConvexRegionManager.h>

#include <algorithm>

namespace wm::wm5
{
namespace
{
/// A place in a manager's BSP tree.
struct Cell
{
    const Record* record = nullptr;
    Transform toManager{};
    std::vector<HPlane> walls{}; ///< In the record's own space.
};

/// One of the two sides of a cell's plane.
Cell Descend(const Cell& cell, const Record& child, const Transform& local, float sign)
{
    Cell side{&child, cell.toManager * local, cell.walls};
    side.walls.push_back(std::bit_cast<HPlane>(cell.record->GetFloat4("plane") * sign));
    for (HPlane& wall : side.walls)
        wall = Normalize(std::bit_cast<HPlane>(Transpose(local.GetMatrix()) * std::bit_cast<Float4>(wall)));
    return side;
}

void GatherRegions(const Record& manager, const Spatials& spatials, ImportContext& context)
{
    for (std::vector<Cell> pending{{&manager}}; !pending.empty();)
    {
        const Cell cell = std::move(pending.back());
        pending.pop_back();
        for (const auto& [slot, sign] : {std::pair(0U, 1.0f), std::pair(2U, -1.0f)})
        {
            const Record* child = cell.record->GetLink("children", slot);
            if (child == nullptr)
                continue;
            const SpatialPtr& spatial = spatials.at(child);
            context.SpendBytes(cell.walls.size(), sizeof(HPlane));
            Cell side = Descend(cell, *child, spatial->GetLocalTransform(), sign);
            if (const auto region = std::dynamic_pointer_cast<ConvexRegion>(spatial))
            {
                region->walls = std::move(side.walls);
                region->SetLocalTransform(side.toManager);
                static_cast<Node&>(*spatials.at(&manager)).AttachChild(region);
            }
            else if (child->GetClass() == "BspNode")
                pending.push_back(std::move(side));
        }
    }
}

/// The portals that have no twin yet, by the regions that they lead from and to.
using LonePortals = std::multimap<std::pair<ConvexRegionPtr, ConvexRegionPtr>, PortalPtr>;

Bound Enclose(std::span<const APoint> polygon)
{
    std::vector<Float3> corners(polygon.size());
    std::ranges::transform(polygon, corners.begin(), &APoint::ToFloat3);
    return Bound::FromPoints(corners);
}

void AddPortal(const Record& record, const ConvexRegionPtr& from, const Spatials& spatials, LonePortals& lone,
               ImportContext& context)
{
    const Record* adjacent = record.GetLink("region");
    const auto to = adjacent ? std::static_pointer_cast<ConvexRegion>(spatials.at(adjacent)) : nullptr;
    auto* manager = dynamic_cast<ConvexRegionManager*>(from->GetParent());
    if (!to || to == from || manager == nullptr || to->GetParent() != manager)
    {
        Warn(context, ImportAction::Dropped, record, "it is dropped, as it does not join two regions of one manager");
        return;
    }
    context.SpendBytes(record.GetBytes("corners").size());
    std::vector<APoint> polygon(record.GetNumber("count of corners"));
    for (std::size_t i = 0; i < polygon.size(); ++i)
        polygon[i] = from->GetLocalTransform() * APoint(record.GetFloat3("corners", i));

    const Bound bound = Enclose(polygon);
    const auto [first, last] = lone.equal_range({to, from});
    const auto twin = std::find_if(first, last, [&](const auto& other) {
        return Length(Enclose(other.second->GetPolygon()).GetCenter() - bound.GetCenter()) <= 0.01f * bound.GetRadius();
    });
    if (twin != last)
    {
        twin->second->open = twin->second->open || record.GetFlag("open");
        lone.erase(twin);
        return;
    }
    const PortalPtr portal = manager->Connect(from, to, std::move(polygon));
    portal->SetName(record.name);
    portal->open = record.GetFlag("open");
    lone.emplace(std::pair(from, to), portal);
}
} // namespace

void ArrangeRooms(std::span<const Record* const> records, const Spatials& spatials, ImportContext& context)
{
    for (const Record* record : records)
    {
        if (record->Is("ConvexRegionManager"))
            GatherRegions(*record, spatials, context);
    }
    LonePortals lone;
    for (const Record* record : records)
    {
        if (!record->Is("ConvexRegion"))
            continue;
        const auto region = std::static_pointer_cast<ConvexRegion>(spatials.at(record));
        for (const Record* portal : record->GetLinks("portals"))
        {
            if (portal != nullptr)
                portal->Blame([&] { AddPortal(*portal, region, spatials, lone, context); });
        }
    }
    if (!lone.empty())
        context.Warn(ImportAction::Guessed, context.GetName(),
                     Format("the one-way portals, of which there are {}, now show both ways", lone.size()));
}
} // namespace wm::wm5
