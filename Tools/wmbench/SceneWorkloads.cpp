#include "Workloads.h"

#include "Content.h"
#include "Trees.h"
#include <Wildmere/Graphics/SceneGraph/Culler.h>
#include <Wildmere/Graphics/SceneGraph/Node.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace bench
{
using namespace wm;

namespace
{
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
