#include "Workloads.h"

#include "Content.h"
#include <Wildmere/Core/Time/Time.h>
#include <Wildmere/Graphics/Picking/Picker.h>
#include <Wildmere/Graphics/SceneGraph/Node.h>
#include <Wildmere/Graphics/SceneGraph/Primitives.h>

namespace bench
{
using namespace wm;

namespace
{
constexpr std::size_t gRaysInAFrame = 1000;
constexpr std::size_t gFramesOfRays = 16;
constexpr std::uint32_t gHillColumns = 1000;
constexpr std::uint32_t gHillRows = 500;

/// A larger scale makes the rows closer.
NodePtr MakeHills(std::size_t scale)
{
    std::vector<Float3> points;
    std::vector<std::uint32_t> indices;
    for (std::size_t row = 0; row <= gHillRows * scale; ++row)
    {
        for (std::uint32_t column = 0; column <= gHillColumns; ++column)
        {
            const double x = column - 0.5 * gHillColumns;
            const double z = static_cast<double>(row) / static_cast<double>(scale) - 0.5 * gHillRows;
            const double y = 8.0 * std::sin(0.05 * x) * std::cos(0.07 * z) + 2.0 * std::sin(0.31 * x + 0.23 * z);
            const auto here = static_cast<std::uint32_t>(points.size());
            const std::uint32_t below = here + gHillColumns + 1;
            points.push_back({static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
            if (column < gHillColumns && row < gHillRows * scale)
                indices.insert(indices.end(), {here, below, here + 1, here + 1, below, below + 1});
        }
    }
    const VertexFormat format{{VertexSemantic::Position, AttributeType::Float32x3}};
    auto scene = Make<Node>();
    scene->AttachChild(
        Make<TriMesh>(Make<VertexBuffer>(format, std::as_bytes(std::span(points))), Make<IndexBuffer>(indices)));
    scene->Update();
    return scene;
}
} // namespace

Result RunPickBuild(std::size_t scale)
{
    const NodePtr scene = MakeHills(scale);
    const double start = GetTimeInSeconds();
    const std::optional<PickRecord> hit =
        Picker().Pick(*scene, PickProbe::FromRay({0.0f, 60.0f, 0.0f}, {0.0f, -1.0f, 0.0f}));
    return {.check = hit ? hit->visual->GetGeometry()->GetTriangleCount() : 0.0,
            .milliseconds = 1000.0 * (GetTimeInSeconds() - start)};
}

Result RunPick(std::size_t scale)
{
    const NodePtr scene = MakeHills(scale);
    std::vector<PickProbe> rays(gFramesOfRays * gRaysInAFrame);
    for (Scatter scatter; PickProbe & ray : rays)
    {
        const APoint origin = APoint(0.0f, 60.0f, 0.0f) + scatter.InBox(1000, 20, 500);
        ray = PickProbe::FromRay(origin, APoint(0.0f, -20.0f, 0.0f) + scatter.InBox(1200, 20, 600) - origin);
    }
    Picker picker;
    double sum = 0.0;
    const auto frame = [&](int number) {
        sum = 0.0;
        for (const PickProbe& ray :
             std::span(rays).subspan(static_cast<std::size_t>(number) % gFramesOfRays * gRaysInAFrame, gRaysInAFrame))
        {
            if (const std::optional<PickRecord> hit = picker.Pick(*scene, ray))
                sum += hit->distance;
        }
    };
    return Measure(frame, [&] { return Result{sum}; });
}
} // namespace bench
