#include "GlobalEffects/PlanarWork.h"

#include "GlobalEffects/Borrowing.h"
#include "SceneGraph/Describe.h"

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/Resources/VertexBufferAccessor.h>
#include <Wildmere/Graphics/SceneGraph/Node.h>

namespace wm
{
void PlanarWork::Begin(const Renderer& renderer, const VisibleSet& visibleSet, std::string_view effectName)
{
    if (!renderer.GetCamera())
        throw Error("the renderer has no camera to draw with; call SetCamera");
    if (!renderer.HasStencil())
        throw Error("a {} needs a target with a stencil buffer, such as Depth32FStencil8", effectName);
    scene = visibleSet;
}

bool PlanarWork::IsStencilFree(const Renderer& renderer) noexcept
{
    const std::optional<StencilState>& stencil = renderer.GetOverrideStates().stencil;
    return !stencil || !stencil->enabled;
}

const VisibleSet& PlanarWork::Isolate(const Renderer& renderer, const VisualPtr& visual)
{
    VisibleSet& alone = mPlaneCuller.ComputeVisibleSet(*visual, *renderer.GetCamera(), scene);
    for (const Node* above = visual->GetParent(); above != nullptr; above = above->GetParent())
    {
        if (above->GetCulling() == CullingMode::Hidden)
            alone.Clear();
    }
    alone.SetLights(scene.GetLights());
    return alone;
}

void PlanarWork::Mark(Renderer& renderer, const VisibleSet& plane)
{
    const StencilFace always{.onPass = StencilOperation::Replace};
    const OverrideStates marking{.alpha = AlphaState{.write = {}},
                                 .depth = DepthState{},
                                 .stencil =
                                     StencilState{.enabled = true, .reference = 1, .front = always, .back = always}};
    const auto states = BorrowStates(renderer, marking.Over(renderer.GetOverrideStates()));
    renderer.Draw(plane);
}

VisibleSet& PlanarWork::LookAgain(const VisibleSet& visibleSet)
{
    if (visibleSet.GetRoot() == nullptr)
        return mUnculled = visibleSet;
    VisibleSet& seen = mSceneCuller.ComputeVisibleSet(*visibleSet.GetRoot(), *camera, visibleSet);
    seen.SetLights(visibleSet.GetLights());
    return seen;
}

std::optional<HPlane> PlanarWork::FindPlane(const Visual& visual)
{
    const GeometryPtr& geometry = visual.GetGeometry();
    const VertexBufferPtr positions = geometry ? geometry->FindVertexBuffer(VertexSemantic::Position) : nullptr;
    if (!positions || !positions->HasData() || geometry->GetTriangleCount() == 0 ||
        (geometry->GetIndexBuffer() && !geometry->GetIndexBuffer()->HasData()))
        throw Error("{} is a planar effect's plane, so it needs a triangle in system memory", Describe(visual));
    const Transform world = visual.GetWorldTransform();
    for (std::uint32_t triangle = 0; triangle < geometry->GetTriangleCount(); ++triangle)
    {
        const auto corner = [&](std::size_t i) {
            return world * APoint(VertexBufferAccessor(*positions).GetPosition(geometry->GetTriangle(triangle).at(i)));
        };
        if (const HPlane plane = HPlane::FromPoints(corner(0), corner(1), corner(2)); Length(plane.GetNormal()) > 0.5f)
            return plane;
    }
    return std::nullopt;
}

StencilState PlanarWork::Where(std::uint8_t reference, StencilOperation onPass) noexcept
{
    const StencilFace face{.test = StencilTest::Equal, .onPass = onPass};
    return {.enabled = true, .reference = reference, .front = face, .back = face};
}
} // namespace wm
