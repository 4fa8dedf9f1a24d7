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

NodePtr MakeHillScene(std::size_t scale)
{
    const auto [points, indices] = MakeHills(scale);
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
    const NodePtr scene = MakeHillScene(scale);
    const double start = GetTimeInSeconds();
    const std::optional<PickRecord> hit =
        Picker().Pick(*scene, PickProbe::FromRay({0.0f, 60.0f, 0.0f}, {0.0f, -1.0f, 0.0f}));
    return {.check = hit ? hit->visual->GetGeometry()->GetTriangleCount() : 0.0,
            .milliseconds = 1000.0 * (GetTimeInSeconds() - start)};
}

Result RunPick(std::size_t scale)
{
    const NodePtr scene = MakeHillScene(scale);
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
