#include "Workloads.h"

#include "Content.h"
#include "Trees.h"
#include <Wildmere/Graphics/LocalEffects/UnlitEffects.h>
#include <Wildmere/Graphics/Renderers/Renderer.h>
#include <Wildmere/Graphics/SceneGraph/Culler.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

#include <algorithm>
#include <random>
#include <utility>

namespace bench
{
using namespace wm;

namespace
{
constexpr float gSight = 120.0f;
constexpr std::size_t gChurned = 1000;
constexpr std::size_t gCloudPoints = 5'000'000;
constexpr std::size_t gChangedPoints = 50'000;

/// The cubes of cull-flat under one node, in no order. Without the remainder, only those that the camera can turn to.
NodePtr MakeStillScene(Remainder remainder, std::size_t scale, const VisualEffectInstancePtr& material)
{
    const NodePtr ground = MakeGround(Grouping::Flat, 1, MakeCube());
    const std::span<const SpatialPtr> cubes = ground->GetChildren();
    auto scene = Make<Node>();
    for (std::size_t i = 0; i < scale * cubes.size(); ++i)
    {
        const auto& cube = static_cast<const Visual&>(*cubes[i * 7919 % cubes.size()]);
        const std::size_t copy = i / cubes.size();
        const APoint place = cube.GetTranslate() + AVector(1000.0f * static_cast<float>(copy), 0.0f, 0.0f);
        if (remainder == Remainder::Absent && Length(place - APoint()) > 1.5f * gSight)
            continue;
        const auto visual = Make<Visual>(cube.GetGeometry(), material);
        visual->SetTranslate(place);
        scene->AttachChild(visual);
    }
    return scene;
}
} // namespace

Result RunStill(Change change, Remainder remainder, std::size_t scale)
{
    const std::unique_ptr<Renderer> renderer = MakeRenderer(Driver::Discarding);
    const VisualEffectInstancePtr material = LoadLambert()->CreateInstance();
    const NodePtr scene = MakeStillScene(remainder, scale, material);
    const CameraPtr camera = MakeCamera();
    camera->SetClipDistances(1.0f, gSight);
    renderer->SetCamera(camera);

    std::vector<SpatialPtr> cubes(scene->GetChildren().begin(), scene->GetChildren().end());
    const GeometryPtr shape = static_cast<const Visual&>(*cubes.front()).GetGeometry();
    std::minstd_rand random; // NOLINT(*-msc32-c,*-msc51-cpp,*-random-generator-seed): every run is to be the same
    Culler culler;
    const auto frame = [&](int number) {
        for (std::size_t i = 0; change == Change::Nodes && i < gChurned; ++i)
        {
            SpatialPtr& cube = cubes[random() % cubes.size()];
            const SpatialPtr old = std::exchange(cube, Make<Visual>(shape, material));
            cube->SetTranslate(old->GetTranslate());
            scene->DetachChild(*old);
            scene->AttachChild(cube);
        }
        const float angle = 0.1f * static_cast<float>(number);
        camera->LookAt({0.0f, 5.0f, 0.0f}, {std::sin(angle), 5.0f, -std::cos(angle)});
        scene->Update();
        renderer->ClearBuffers();
        renderer->Draw(culler.ComputeVisibleSet(*scene, *camera));
        renderer->Finish();
    };
    return Measure(frame, [&] { return Result{static_cast<double>(renderer->GetStatistics().visuals)}; });
}

Result RunPoints(Remainder remainder, std::size_t scale)
{
    const std::unique_ptr<Renderer> renderer = MakeRenderer(Driver::Discarding);
    const std::size_t count = remainder == Remainder::Present ? scale * gCloudPoints : gChangedPoints;
    const auto points = Make<VertexBuffer>(VertexFormat{{VertexSemantic::Position, AttributeType::Float32x3}}, count);
    const auto scene = Make<Node>();
    const GeometryOptions cloud{.primitive = PrimitiveType::Points, .vertices = {points}, .bound = Bound({}, 50.0f)};
    scene->AttachChild(Make<Visual>(Make<Geometry>(cloud), DefaultEffect::CreateInstance()));
    const CameraPtr camera = MakeCamera();
    camera->SetPosition({0.0f, 0.0f, 120.0f});
    renderer->SetCamera(camera);

    std::vector<Float3> scan(gChangedPoints);
    std::ranges::generate(scan, [scatter = Scatter()]() mutable { return scatter.InBox(50, 50, 50).ToFloat3(); });
    Culler culler;
    const auto frame = [&](int number) {
        const std::size_t first = static_cast<std::size_t>(number) * gChangedPoints % count;
        std::ranges::copy(std::as_bytes(std::span(scan)), points->Edit(points->GetRange(first, scan.size())).begin());
        scene->Update();
        renderer->ClearBuffers();
        renderer->Draw(culler.ComputeVisibleSet(*scene, *camera));
        renderer->Finish();
    };
    return Measure(frame, [&] { return Result{static_cast<double>(renderer->GetStatistics().uploadedBytes)}; });
}
} // namespace bench
