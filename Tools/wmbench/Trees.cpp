#include "Trees.h"

#include "Content.h"

#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace bench
{
using namespace wm;

namespace
{
NodePtr MakeTree(const GeometryPtr& leafGeometry, std::vector<Spatial*>& numbered)
{
    auto root = Make<Node>();
    const std::size_t first = numbered.size();
    numbered.push_back(root.get());
    for (std::size_t n = 1; n < gGroups + gLeaves; ++n)
    {
        SpatialPtr child = n < gGroups ? SpatialPtr(Make<Node>()) : Make<Visual>(leafGeometry);
        numbered.push_back(child.get());
        static_cast<Node*>(numbered[first + (n - 1) / 10])->AttachChild(std::move(child));
    }
    return root;
}

/// Leaves that are near in number are near on the ground.
APoint PlaceOnGround(std::size_t leaf, Scatter& scatter) noexcept
{
    const auto digit = [&](std::size_t power) { return leaf / power % 10; };
    const std::size_t x = digit(10'000) % 5 * 20 + digit(1000) / 5 * 10 + digit(100) % 5 * 2 + digit(10) / 5;
    const std::size_t z = digit(10'000) / 5 * 50 + digit(1000) % 5 * 10 + digit(100) / 5 * 5 + digit(10) % 5;
    return APoint(10.0f * static_cast<float>(x) - 495.0f, 5.0f, 10.0f * static_cast<float>(z) - 495.0f) +
           scatter.InBox(10, 10, 10);
}
} // namespace

NodePtr MakeForest(std::size_t trees, const GeometryPtr& leafGeometry, std::vector<Spatial*>& numbered)
{
    if (trees == 1)
        return MakeTree(leafGeometry, numbered);
    auto forest = Make<Node>();
    for (std::size_t tree = 0; tree < trees; ++tree)
        forest->AttachChild(MakeTree(leafGeometry, numbered));
    return forest;
}

NodePtr MakeGround(Grouping grouping, std::size_t scale, const GeometryPtr& cube)
{
    std::vector<Spatial*> numbered;
    NodePtr scene = grouping == Grouping::Tree ? MakeForest(scale, cube, numbered) : Make<Node>();
    Scatter scatter;
    for (std::size_t leaf = 0; leaf < scale * gLeaves; ++leaf)
    {
        if (grouping == Grouping::Flat)
            scene->AttachChild(Make<Visual>(cube));
        Spatial& visual = grouping == Grouping::Flat ? *scene->GetChildren().back()
                                                     : *numbered[leaf + (leaf / gLeaves + 1) * gGroups];
        visual.SetTranslate(PlaceOnGround(leaf, scatter));
    }
    scene->Update();
    return scene;
}
} // namespace bench
