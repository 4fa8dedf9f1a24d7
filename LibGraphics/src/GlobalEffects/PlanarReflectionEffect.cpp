#include <Wildmere/Graphics/GlobalEffects/PlanarReflectionEffect.h>

#include "GlobalEffects/Borrowing.h"
#include "GlobalEffects/PlanarWork.h"
#include "LocalEffects/StockEffects.h"

#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
PlanarReflectionEffect::PlanarReflectionEffect(std::vector<Plane> list) : planes(std::move(list)) {}

PlanarReflectionEffect::~PlanarReflectionEffect() = default;

void PlanarReflectionEffect::Draw(Renderer& renderer, const VisibleSet& visibleSet, const DrawOptions& options)
{
    if (IsDepthOnly(options.mode))
    {
        renderer.Draw(visibleSet, options);
        return;
    }
    if (!mWork)
        mWork = std::make_unique<PlanarWork>(CreateStockInstance(StockEffect::Sky));
    mWork->Begin(renderer, visibleSet, GetType().name);
    for (const Plane& plane : planes)
    {
        if (!plane.visual)
            throw Error("a plane of a PlanarReflectionEffect has no visual");
        mWork->scene.Remove(*plane.visual);
    }
    mWork->Draw(renderer, options, [&] {
        for (const Plane& plane : planes)
            DrawMirror(renderer, visibleSet, plane);
    });
}

void PlanarReflectionEffect::DrawMirror(Renderer& renderer, const VisibleSet& visibleSet, const Plane& plane)
{
    const VisibleSet& mirror = mWork->Isolate(renderer, plane.visual);
    const std::optional<HPlane> surface =
        mirror.GetVisuals().empty() ? std::nullopt : PlanarWork::FindPlane(*plane.visual);
    if (!surface)
        return;
    if (!PlanarWork::IsStencilFree(renderer))
    {
        renderer.Draw(mirror);
        return;
    }
    const OverrideStates outer = renderer.GetOverrideStates();
    const DepthState overwrite{DepthTest::Pass, true};
    PlanarWork::Mark(renderer, mirror);

    mWork->camera->SetMirrorOf(*renderer.GetCamera(), *surface);
    VisibleSet& reflected = mWork->LookAgain(visibleSet);
    reflected.Remove(*plane.visual);
    {
        const auto camera = BorrowCamera(renderer, mWork->camera);
        const auto occlusion = BorrowViewConstant(renderer, "HasOcclusion", nullptr); // it is the other view's
        const StencilState inside = PlanarWork::Where(1, StencilOperation::Keep);
        mWork->cover->SetConstant("backdrop", renderer.GetClearColor());
        mWork->screen.Cover(renderer, mWork->cover, {.depth = overwrite, .stencil = inside});
        const auto states = BorrowStates(renderer, OverrideStates{.stencil = inside}.Over(outer));
        renderer.Draw(reflected, {.lastQueue = RenderQueue::Blended});
    }

    const float own = 1.0f - std::clamp(plane.reflectance, 0.0f, 1.0f);
    const BlendEquation mix{BlendFactor::Constant, BlendFactor::OneMinusConstant};
    const OverrideStates glazing{
        .alpha = AlphaState{.blend = true, .color = mix, .alpha = {}, .constant = {own, own, own, own}},
        .depth = overwrite,
        .stencil = PlanarWork::Where(1, StencilOperation::Zero)};
    const auto states = BorrowStates(renderer, glazing.Over(outer));
    renderer.Draw(mirror);
}

void PlanarReflectionEffect::Serialize(Archive& archive)
{
    GlobalEffect::Serialize(archive);
    archive(planes);
    for (const Plane& plane : planes)
        archive.Require(plane.visual, "plane");
}
} // namespace wm
