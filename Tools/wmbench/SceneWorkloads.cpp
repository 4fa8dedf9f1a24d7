#include "Workloads.h"

#include "Content.h"
#include <Wildmere/Graphics/SceneGraph/Culler.h>
#include <Wildmere/Graphics/SceneGraph/Node.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace bench
{
using namespace wm;

namespace
{
// A tree has ten children to a node, and is numbered breadth first: its groups, and then its leaves.
constexpr std::size_t gGroups = 11'111;
constexpr std::size_t gLeaves = 100'000;

/// Returns the root, and appends the tree's spatials to `numbered`.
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

NodePtr MakeForest(std::size_t trees, const GeometryPtr& leafGeometry, std::vector<Spatial*>& numbered)
{
    if (trees == 1)
        return MakeTree(leafGeometry, numbered);
    auto forest = Make<Node>();
    for (std::size_t tree = 0; tree < trees; ++tree)
        forest->AttachChild(MakeTree(leafGeometry, numbered));
    return forest;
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

/// Returns the number of visible leaves.
double LookAround(const Node& scene, Camera& camera, Culler& culler, int frame)
{
    const float angle = 0.1f * static_cast<float>(frame);
    const APoint eye(0.0f, 5.0f, 0.0f);
    camera.LookAt(eye, eye + AVector(std::sin(angle), 0.0f, -std::cos(angle)));
    return static_cast<double>(culler.ComputeVisibleSet(scene, camera).GetVisuals().size());
}
} // namespace

Result RunUpdate(Moving moving, std::size_t scale)
{
    constexpr std::size_t treeSize = gGroups + gLeaves;
    std::vector<Spatial*> things;
    const NodePtr scene = MakeForest(scale, MakeCube(), things);

    std::vector<AVector> places;
    Scatter scatter;
    while (places.size() < things.size())
    {
        float side = 243.0f;
        for (std::size_t count = 1; count <= gLeaves; count *= 10, side /= 3.0f)
        {
            for (std::size_t i = 0; i < count; ++i)
                places.push_back(scatter.InBox(side, side, side));
        }
    }

    const Mover mover;
    const auto move = [&](int frame, std::size_t first, std::size_t step) {
        for (std::size_t tree = 0; tree < things.size(); tree += treeSize)
        {
            for (std::size_t n = first; n < treeSize; n += step)
                mover.Move(*things[tree + n], n, places[tree + n], frame);
        }
        scene->Update();
    };
    const auto listCorners = [&] {
        std::vector<APoint> corners;
        for (std::size_t n = 0; n < things.size(); ++n)
        {
            if (n % treeSize >= gGroups)
                corners.push_back(things[n]->GetWorldTransform() * APoint(0.5f, 0.5f, 0.5f));
        }
        return corners;
    };

    move(0, 0, 1);
    const std::vector<APoint> starts = listCorners();
    const auto frame = [&](int number) {
        if (moving == Moving::Everything)
            move(number, 0, 1);
        else
            move(number, gGroups + static_cast<std::size_t>(number % 100), 100);
    };
    return Measure(frame, [&] {
        Result result;
        for (std::size_t leaf = 0; const APoint& corner : listCorners())
            result.check += Length(corner - starts[leaf++]);
        return result;
    });
}

Result RunCull(Grouping grouping, std::size_t scale)
{
    const NodePtr scene = MakeGround(grouping, scale, MakeCube());
    const CameraPtr camera = MakeCamera();
    Culler culler;
    double visible = 0.0;
    return Measure([&](int frame) { visible = LookAround(*scene, *camera, culler, frame); },
                   [&] { return Result{visible}; });
}

Result RunMemory(std::size_t scale)
{
    const GeometryPtr cube = MakeCube();
    const CameraPtr camera = MakeCamera();
    Culler culler;
    const double before = MeasureResidentBytes().value();
    const NodePtr scene = MakeGround(Grouping::Flat, scale, cube);
    const double visible = LookAround(*scene, *camera, culler, gCheckFrame);
    return {.check = visible,
            .bytes = (MeasureResidentBytes().value() - before) / static_cast<double>(scale * gLeaves)};
}
} // namespace bench
