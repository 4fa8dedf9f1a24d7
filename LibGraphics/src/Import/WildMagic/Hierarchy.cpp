#include "Import/WildMagic/Hierarchy.h"

#include "Import/WildMagic/Heights.h"
#include "Import/WildMagic/Rooms.h"
#include "Import/WildMagic/Visuals.h"
#include <Wildmere/Graphics/Detail/BillboardNode.h>
#include <Wildmere/Graphics/Detail/DlodNode.h>
#include <Wildmere/Graphics/Detail/SwitchNode.h>
#include <Wildmere/Graphics/SceneGraph/CameraNode.h>
#include <Wildmere/Graphics/SceneGraph/LightNode.h>
#include <Wildmere/Graphics/Sorting/BspNode.h>
#include <Wildmere/Graphics/Sorting/ConvexRegionManager.h>

#include <algorithm>
#include <set>

namespace wm::wm5
{
namespace
{
using Parents = std::unordered_map<const Record*, const Record*>;

std::vector<const Record*> ListChildren(const Record& record)
{
    return record.Is("Node") ? record.GetLinks("children") : std::vector<const Record*>();
}

Parents FindParents(const Records& records)
{
    Parents parents;
    for (const Record& record : records)
    {
        for (const Record* child : ListChildren(record))
        {
            if (child != nullptr && !parents.emplace(child, &record).second)
                record.Fail("children", Format("a {} among its children has two parents", child->GetClass()));
        }
    }
    return parents;
}

/// Every spatial, each after its parent.
std::vector<const Record*> ListFromTheTop(const Records& records, const Parents& parents)
{
    std::vector<const Record*> order;
    for (const Record& record : records)
    {
        if (record.Is("Spatial") && !parents.contains(&record))
            order.push_back(&record);
    }
    Parents unreached = parents;
    for (std::size_t i = 0; i < order.size(); ++i)
    {
        for (const Record* child : ListChildren(*order[i]))
        {
            if (unreached.erase(child) != 0)
                order.push_back(child);
        }
    }
    for (const Record& record : records)
    {
        if (unreached.contains(&record))
            parents.at(&record)->Fail("children", "it is its own ancestor, or is below a node that is");
    }
    return order;
}

NodePtr MakeNode(const Record& record)
{
    if (record.Is("BillboardNode"))
        return Make<BillboardNode>();
    if (record.Is("DlodNode"))
        return Make<DlodNode>();
    if (record.Is("ConvexRegion"))
        return Make<ConvexRegion>();
    if (record.Is("ConvexRegionManager"))
        return Make<ConvexRegionManager>();
    if (record.Is("BspNode"))
        return Make<BspNode>(std::bit_cast<HPlane>(record.GetFloat4("plane")));
    if (!record.Is("SwitchNode"))
        return Make<Node>();
    auto node = Make<SwitchNode>();
    const std::uint32_t active = record.GetNumber("active child");
    node->activeChild = active <= INT32_MAX ? std::optional(active) : std::nullopt;
    return node;
}

/// Nothing unless one of our terrains, which has one effect and makes its own meshes, can stand for it.
std::optional<HeightGrid> ReadGrid(const Record& terrain)
{
    HeightGrid grid{terrain.GetNumber("count of rows"), terrain.GetNumber("count of columns"),
                    terrain.GetNumber("size of a page")};
    const std::vector<const Record*> pages = terrain.GetLinks("pages");
    if (pages.empty() || !grid.HasUsualSide() || std::set(pages.begin(), pages.end()).size() < pages.size())
        return std::nullopt;
    for (std::uint32_t i = 0; i < pages.size(); ++i)
    {
        const Record* page = pages[i];
        if (page == nullptr || page->GetNumber("size of a page") != grid.side ||
            page->GetLink("effect instance") != pages.front()->GetLink("effect instance") ||
            !std::ranges::equal(page->GetBytes("scales"), terrain.GetBytes("scales")))
            return std::nullopt;
        grid.pages.push_back({i / grid.columns, i % grid.columns, page->GetBytes("heights")});
    }
    Cursor scales = terrain.Open("scales");
    grid.ReadScales(scales);
    return grid;
}

class TreeAssembler
{
public:
    TreeAssembler(const Records& records, Assets& assets, Effects& effects, ImportContext& context)
        : mAssets(&assets),
          mEffects(&effects),
          mContext(&context),
          mParents(FindParents(records)),
          mOrder(ListFromTheTop(records, mParents)),
          mVisuals(records, effects, context)
    {
    }

    Hierarchy Build()
    {
        for (const Record* record : mOrder)
        {
            record->Blame([&] { Create(*record); });
            mContext->Progress(0.3f, 0.9f, mMade.spatials.size(), mOrder.size());
        }
        for (const Record* record : mOrder)
        {
            if (record->Is("Node"))
                record->Blame([&] { Fill(*record, static_cast<Node&>(*mMade.spatials.at(record))); });
        }
        ArrangeRooms(mOrder, mMade.spatials, *mContext);
        return std::move(mMade);
    }

private:
    void Create(const Record& record)
    {
        constexpr std::array modes{CullingMode::Dynamic, CullingMode::Hidden, CullingMode::Shown};
        const SpatialPtr spatial = record.Is("Visual") ? SpatialPtr(mVisuals.Convert(record)) : MakeNode(record);
        spatial->SetName(record.name);
        spatial->SetCulling(modes[record.GetNumber("culling mode")]);
        spatial->SetLocalTransform(FindLocalTransform(record));
        mMade.spatials[&record] = spatial;
        if (!mParents.contains(&record))
            mMade.tops.push_back(spatial);
    }

    Transform FindLocalTransform(const Record& record)
    {
        const auto parent = mParents.find(&record);
        if (parent == mParents.end() && !record.isRoot)
        {
            Warn(*mContext, ImportAction::Guessed, record, "it is in no tree, and joins the scene where it last was");
            return record.GetTransform("world transform");
        }
        if (!record.GetFlag("world is fixed"))
            return record.GetTransform("local transform");
        const Transform world = record.GetTransform("world transform");
        if (parent == mParents.end())
            return world;
        const auto skins = [](const Record* each) { return each != nullptr && each->Is("SkinController"); };
        if (std::ranges::none_of(record.GetLinks("controllers"), skins))
            Warn(*mContext, ImportAction::Guessed, record, "it was fixed in the world, and now moves with its parent");
        return Transform(parent->second->GetTransform("world transform").GetInverseMatrix()) * world;
    }

    void Fill(const Record& record, Node& node)
    {
        std::vector<const Record*> children = record.GetLinks("children");
        if (record.Is("DlodNode"))
            children = OrderLevels(record, static_cast<DlodNode&>(node));
        else if (record.Is("Terrain"))
            ReplacePages(record, node, children);

        const bool keepsGaps = record.Is("SwitchNode");
        auto* const divider = dynamic_cast<BspNode*>(&node);
        for (std::size_t slot = 0; slot < children.size(); ++slot)
        {
            using enum BspNode::Side;
            Node& holder = divider ? divider->GetSide(slot == 0 ? Positive : (slot == 2 ? Negative : Coplanar)) : node;
            if (children[slot] != nullptr)
                holder.AttachChild(mMade.spatials.at(children[slot]));
            else if (keepsGaps)
            {
                mContext->SpendSpatials(1);
                holder.AttachChild(Make<Node>());
            }
        }

        if (record.Is("CameraNode") && record.GetLink("camera") != nullptr)
            Carry(node, Make<CameraNode>(mAssets->GetCamera(record.RequireLink("camera"))));
        if (record.Is("LightNode") && record.GetLink("light") != nullptr)
            Carry(node, Make<LightNode>(mAssets->GetLight(record.RequireLink("light"))));
    }

    /// Wild Magic's carriers look along +X, and ours along -Z. A child makes the turn, so the others stay as they are.
    static void Carry(Node& node, const NodePtr& carrier)
    {
        carrier->SetLocalTransform({APoint(), HQuaternion::LookAlong({1.0f, 0.0f, 0.0f})});
        node.AttachChild(carrier);
    }

    /// Sets the thresholds, and returns the child for each range: null for a gap, and last those that never show.
    std::vector<const Record*> OrderLevels(const Record& record, DlodNode& node)
    {
        const Transform world = record.GetTransform("world transform");
        const float scale = std::abs(world.GetScale().x);
        const std::vector<const Record*> children = record.GetLinks("children");
        std::vector<std::tuple<float, std::size_t, float>> levels;
        for (std::size_t i = 0; i < children.size(); ++i)
        {
            const bool hasRange = i < record.GetNumber("count of levels");
            levels.emplace_back(hasRange ? scale * record.GetFloat("least distances", i) : 0.0f, i,
                                hasRange ? scale * record.GetFloat("greatest distances", i) : 0.0f);
        }
        if (!std::isfinite(scale))
            record.Fail("world transform", "its scale is not finite");
        std::ranges::sort(levels);

        DlodOptions options{.hysteresis = 0.0f};
        std::vector<const Record*> shown;
        std::vector<const Record*> unseen;
        float reach = 0.0f;
        for (const auto& [least, index, greatest] : levels)
        {
            if (!(greatest > std::max(least, reach)))
            {
                unseen.push_back(children[index]);
                continue;
            }
            if (least > reach)
            {
                options.thresholds.push_back(least);
                shown.push_back(nullptr);
            }
            options.thresholds.push_back(reach = greatest);
            shown.push_back(children[index]);
        }
        if (!unseen.empty())
            shown.push_back(nullptr);
        shown.insert(shown.end(), unseen.begin(), unseen.end());
        node.SetOptions(std::move(options));
        if (Length(world * APoint(record.GetFloat3("centre")) - APoint(record.GetFloat3("world bound"))) >
            1e-3f * reach)
            Warn(*mContext, ImportAction::Guessed, record, "its distances are now measured to the middle of its bound");
        return shown;
    }

    void ReplacePages(const Record& record, Node& node, std::vector<const Record*>& children)
    {
        const std::optional<HeightGrid> grid = ReadGrid(record);
        const Look* look = grid ? &mEffects->GetLook(record.RequireLink("pages")) : nullptr;
        if (look == nullptr || look->Needs(VertexSemantic::Color0) || look->Needs(VertexSemantic::TexCoord1))
        {
            Warn(
                *mContext, ImportAction::Guessed, record,
                "its pages stay plain meshes, as they differ from each other or their effect needs their own vertices");
            return;
        }
        // Our coordinates run on from page to page.
        const VisualEffectInstancePtr effect = Clone(look->instance);
        for (const auto& declared : effect->GetEffect()->GetDescription().samplers)
        {
            if (!effect->GetTexture(declared.name))
                continue;
            SamplerState sampler = effect->GetSampler(declared.name);
            sampler.wrap.fill(Wrap::Repeat);
            effect->SetSampler(declared.name, sampler);
        }
        node.AttachChild(grid->ToTerrain(effect, *mContext));
        Warn(*mContext, ImportAction::Dropped, record, "it ends at its edges, where its pages followed a camera");

        const std::vector<const Record*> pages = record.GetLinks("pages");
        const std::set replaced(pages.begin(), pages.end());
        std::erase_if(children, [&](const Record* child) { return replaced.contains(child); });
    }

    Assets* mAssets;
    Effects* mEffects;
    ImportContext* mContext;
    Parents mParents;
    std::vector<const Record*> mOrder;
    Visuals mVisuals;
    Hierarchy mMade;
};
} // namespace

Hierarchy BuildHierarchy(const Records& records, Assets& assets, Effects& effects, ImportContext& context)
{
    return TreeAssembler(records, assets, effects, context).Build();
}
} // namespace wm::wm5
