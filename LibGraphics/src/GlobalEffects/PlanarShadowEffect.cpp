#include <Wildmere/Graphics/GlobalEffects/PlanarShadowEffect.h>

#include "GlobalEffects/Borrowing.h"
#include "GlobalEffects/PlanarWork.h"
#include "LocalEffects/StockEffects.h"
#include "SceneGraph/EyeSpace.h"

#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
namespace
{
/// Makes `flattening` show each point where its shadow falls on the plane, and clip those behind the plane.
/// Returns false if the viewer sees the side that is not lit.
bool AimAtShadows(Camera& flattening, const Camera& viewer, const HPlane& surface, const Light& light)
{
    const float side = surface.DistanceTo(EyeSpace(viewer).eye) < 0.0f ? -1.0f : 1.0f;
    const Float4 plane = Float4{surface.x, surface.y, surface.z, surface.w} * side;
    const Float4 source = light.type == LightType::Directional ? std::bit_cast<Float4>(-Normalize(light.direction))
                                                               : std::bit_cast<Float4>(light.position);
    const float height = Dot(plane, source);
    const HMatrix clipFromWorld = viewer.GetProjectionViewMatrix();
    const std::optional<HMatrix> worldFromClip = Inverse(clipFromWorld);
    if (!(height > 0.0f) || !worldFromClip)
        return false;

    HMatrix ontoPlane;
    for (std::size_t column = 0; column < 4; ++column)
        ontoPlane.columns[column] -= source * (plane[column] / height);
    // Depth is not tested, so it serves to clip: it is negative behind the plane, and elsewhere too small to pass w.
    const auto [x, y, z, w] = Transpose(clipFromWorld * ontoPlane).columns;
    flattening.SetPosition(viewer.GetPosition());
    flattening.SetOrientation(viewer.GetOrientation());
    flattening.SetFrustum(viewer.GetFrustum());
    flattening.SetPreViewMatrix(viewer.GetPreViewMatrix());
    flattening.SetPostProjectionMatrix(HMatrix::FromRows(x, y, plane * 1e-9f, w) * *worldFromClip *
                                       viewer.GetPostProjectionMatrix());
    return true;
}
} // namespace

PlanarShadowEffect::PlanarShadowEffect(std::vector<Plane> list) : planes(std::move(list)) {}

PlanarShadowEffect::~PlanarShadowEffect() = default;

void PlanarShadowEffect::Draw(Renderer& renderer, const VisibleSet& visibleSet, const DrawOptions& options)
{
    if (IsDepthOnly(options.mode))
    {
        renderer.Draw(visibleSet, options);
        return;
    }
    if (!mWork)
        mWork = std::make_unique<PlanarWork>(CreateStockInstance(StockEffect::Compose, "Fill"));
    mWork->Begin(renderer, visibleSet, GetType().name);
    for (const Plane& plane : planes)
    {
        if (!plane.visual || !plane.light)
            throw Error("a plane of a PlanarShadowEffect has no {}", plane.visual ? "light" : "visual");
        mWork->scene.Remove(*plane.visual);
    }
    mWork->Draw(renderer, options, [&] {
        // A visual may be listed for each of its lights.
        for (auto plane = planes.begin(); plane != planes.end(); ++plane)
        {
            if (std::ranges::find(planes, plane->visual, &Plane::visual) == plane)
                renderer.Draw(mWork->Isolate(renderer, plane->visual));
        }
        for (const Plane& plane : planes)
            DrawShadow(renderer, visibleSet, plane);
    });
}

void PlanarShadowEffect::DrawShadow(Renderer& renderer, const VisibleSet& visibleSet, const Plane& plane)
{
    const VisibleSet& receiver = mWork->Isolate(renderer, plane.visual);
    const std::optional<HPlane> surface =
        receiver.GetVisuals().empty() ? std::nullopt : PlanarWork::FindPlane(*plane.visual);
    if (!surface || !PlanarWork::IsStencilFree(renderer) ||
        !AimAtShadows(*mWork->camera, *renderer.GetCamera(), *surface, *plane.light))
        return;
    PlanarWork::Mark(renderer, receiver);

    VisibleSet& casters = mWork->LookAgain(visibleSet);
    for (const Plane& each : planes)
        casters.Remove(*each.visual);
    {
        const auto camera = BorrowCamera(renderer, mWork->camera);
        const auto states = BorrowStates(renderer, {.cull = CullState{CullFace::Neither},
                                                    .depth = DepthState{DepthTest::Pass, false},
                                                    .stencil = PlanarWork::Where(1, StencilOperation::Increment)});
        renderer.Draw(casters, {.mode = DrawMode::Shadow});
    }

    StencilState shaded = PlanarWork::Where(2, StencilOperation::Zero);
    shaded.front.onFail = shaded.back.onFail = StencilOperation::Zero;
    mWork->cover->SetConstant("ink", plane.color);
    mWork->screen.Cover(renderer, mWork->cover, {.stencil = shaded});
}

void PlanarShadowEffect::Serialize(Archive& archive)
{
    GlobalEffect::Serialize(archive);
    archive(planes);
    for (const Plane& plane : planes)
    {
        archive.Require(plane.visual, "plane");
        archive.Require(plane.light, "light");
    }
}
} // namespace wm
