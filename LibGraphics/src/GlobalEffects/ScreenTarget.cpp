#include <Wildmere/Graphics/GlobalEffects/ScreenTarget.h>

#include "GlobalEffects/Borrowing.h"

#include <Wildmere/Graphics/Resources/VertexBufferAccessor.h>
#include <Wildmere/Graphics/SceneGraph/StandardMesh.h>

#include <algorithm>

namespace wm
{
ScreenTarget::ScreenTarget()
    : mCamera(Make<Camera>()), mTriangle(Make<Geometry>(GeometryOptions{.range = DrawRange{0, 3}, .bound = Bound()}))
{
    mCamera->SetFrustum({Frustum::Projection::Orthographic, 0.0f, 1.0f, -1.0f, 0.0f, 0.0f, 1.0f});
}

TriMeshPtr ScreenTarget::CreateRectangle(const Float2& topLeft, const Float2& bottomRight, float depth,
                                         std::source_location where)
{
    const Float2 middle = (topLeft + bottomRight) * 0.5f;
    TriMeshPtr rectangle = StandardMesh::Rectangle(bottomRight - middle, {}, where);
    VertexBufferAccessor vertices(*rectangle->GetGeometry()->GetVertexBuffers().front());
    for (std::uint32_t i = 0; i < vertices.GetCount(); ++i)
        vertices.SetPosition(i, vertices.GetPosition(i) + Float3{middle.x, -middle.y, -std::clamp(depth, 0.0f, 1.0f)});
    rectangle->UpdateModelBound();
    return rectangle;
}

void ScreenTarget::Draw(Renderer& renderer, const Visual& visual) const
{
    const auto camera = BorrowCamera(renderer, mCamera);
    renderer.Draw(visual);
}

void ScreenTarget::Cover(Renderer& renderer, const VisualEffectInstancePtr& effect, const OverrideStates& states) const
{
    const auto camera = BorrowCamera(renderer, renderer.GetCamera() ? renderer.GetCamera() : mCamera);
    const auto overrides = BorrowStates(
        renderer, states.Over({.cull = CullState{CullFace::Neither}, .depth = DepthState{DepthTest::Pass, false}}));
    renderer.Draw(Visual(mTriangle, effect));
}
} // namespace wm
