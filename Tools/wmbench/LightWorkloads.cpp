#include "Workloads.h"

#include "Content.h"

#include <Wildmere/Graphics/GlobalEffects/ForwardPipeline.h>
#include <Wildmere/Graphics/LocalEffects/MetallicRoughnessEffect.h>
#include <Wildmere/Graphics/Renderers/Renderer.h>
#include <Wildmere/Graphics/SceneGraph/LightNode.h>
#include <Wildmere/Graphics/SceneGraph/StandardMesh.h>

#include <algorithm>

namespace bench
{
using namespace wm;

namespace
{
constexpr Float2 gWall{16.0f, 9.0f};
constexpr float gLightsAtAPoint = 4.0f;

/// The mean number of lights that reach a point of the wall.
double CountReaching(std::span<const LightNodePtr> lamps)
{
    constexpr int rows = 90;
    constexpr int columns = 160;
    std::ptrdiff_t sum = 0;
    for (int row = 0; row < rows; ++row)
    {
        for (int column = 0; column < columns; ++column)
        {
            const APoint point(((static_cast<float>(column) + 0.5f) / columns - 0.5f) * gWall.x,
                               ((static_cast<float>(row) + 0.5f) / rows - 0.5f) * gWall.y, 0.0f);
            sum += std::ranges::count_if(lamps, [&](const LightNodePtr& lamp) {
                return Length(lamp->GetTranslate() - point) < lamp->GetLight()->range;
            });
        }
    }
    return static_cast<double>(sum) / (rows * columns);
}

/// A lattice just in front of the wall, which wavers.
void PlaceLamps(std::span<const LightNodePtr> lamps, int frame)
{
    const auto count = static_cast<float>(lamps.size());
    for (float i = 0.0f; const LightNodePtr& lamp : lamps)
    {
        const float waver = 0.02f * std::sin(static_cast<float>(frame) + i);
        const float v = std::fmod((i + 0.5f) * std::numbers::phi_v<float>, 1.0f);
        lamp->SetTranslate(
            {((i + 0.5f) / count - 0.5f) * gWall.x + waver, (v - 0.5f) * gWall.y, 3.0f / std::sqrt(count)});
        ++i;
    }
}
} // namespace

Result RunLights(std::size_t count)
{
    const auto scene = Make<Node>();
    const VisualPtr wall = StandardMesh::Rectangle(gWall * 0.5f);
    wall->SetEffectInstance(MetallicRoughnessEffect::CreateInstance());
    scene->AttachChild(wall);
    std::vector<LightNodePtr> lamps;
    for (std::size_t i = 0; i < count; ++i)
    {
        lamps.push_back(Make<LightNode>(Make<Light>(LightType::Point)));
        lamps.back()->GetLight()->color = {i % 3 == 0 ? 1.0f : 0.3f, i % 3 == 1 ? 1.0f : 0.3f,
                                           i % 3 == 2 ? 1.0f : 0.3f};
        lamps.back()->GetLight()->intensity = 40.0f / static_cast<float>(count);
        scene->AttachChild(lamps.back());
    }

    // The range is found by halving, as lights near the edges spill over them.
    PlaceLamps(lamps, 0);
    float range = gWall.y;
    for (int halvings = 1; halvings <= 12; ++halvings)
    {
        for (const LightNodePtr& lamp : lamps)
            lamp->GetLight()->range = range;
        range += std::ldexp(CountReaching(lamps) < gLightsAtAPoint ? gWall.y : -gWall.y, -halvings);
    }

    const auto camera = Make<Camera>();
    camera->SetPerspective(2.0f * std::atan(0.5f), gWall.x / gWall.y, 0.1f, 100.0f);
    camera->SetPosition({0.0f, 0.0f, gWall.y});
    Renderer renderer({.width = gWidth, .height = gHeight});
    ForwardPipeline pipeline({.samples = 1, .toneMapping = ToneMapping::Off});
    const auto frame = [&](int number) {
        PlaceLamps(lamps, number);
        scene->Update();
        pipeline.Draw(renderer, *scene, camera);
        renderer.Finish();
    };
    return Measure(frame, [&] { return Result{CountReaching(lamps)}; });
}
} // namespace bench
