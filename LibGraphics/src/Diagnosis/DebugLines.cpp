#include <Wildmere/Graphics/Diagnosis/DebugLines.h>

#include "LocalEffects/StockEffects.h"
#include "SceneGraph/MeshData.h"
#include "SceneGraph/SceneStorage.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/Controllers/SkinController.h>
#include <Wildmere/Graphics/Renderers/Renderer.h>
#include <Wildmere/Graphics/Resources/VertexBufferAccessor.h>

#include <algorithm>
#include <set>

namespace wm
{
namespace
{
/// In model space, and of any length. A vertex of no triangle in the draw range has zero.
std::vector<Float3> FindDrawnNormals(const Visual& visual, std::span<const Float3> positions)
{
    const Geometry& geometry = *visual.GetGeometry();
    const VertexBufferPtr own =
        SceneStorage::FindPose(visual) == nullptr ? geometry.FindVertexBuffer(VertexSemantic::Normal) : nullptr;
    if (own && !own->HasData())
        throw Error("{} has no NORMAL in system memory", Describe(visual));
    const std::vector<std::uint32_t> corners = ReadCorners(geometry, positions.size(), Describe(visual));
    std::vector<Float3> normals(positions.size());
    for (std::size_t triangle = 0; triangle < geometry.GetTriangleCount(); ++triangle)
    {
        const auto [a, b, c] = std::array{corners[3 * triangle], corners[3 * triangle + 1], corners[3 * triangle + 2]};
        const Float3 face = Cross(positions[b] - positions[a], positions[c] - positions[a]);
        for (const std::uint32_t vertex : {a, b, c})
            normals[vertex] = own ? VertexBufferAccessor(*own).GetNormal(vertex) : normals[vertex] + face;
    }
    return normals;
}
} // namespace

void DebugLines::AddLine(const APoint& from, const APoint& to, const Float4& color)
{
    mEnds.insert(mEnds.end(), {{from.ToFloat3(), color}, {to.ToFloat3(), color}});
}

void DebugLines::AddBound(const Bound& bound, const Float4& color)
{
    constexpr int sides = 48;
    if (bound.IsEmpty() || !std::isfinite(bound.GetRadius()))
        return;
    const auto onCircle = [&](std::size_t axis, int side) {
        const float angle = 2.0f * gPi * static_cast<float>(side) / sides;
        Float3 offset;
        offset[axis] = std::cos(angle);
        offset[(axis + 1) % 3] = std::sin(angle);
        return bound.GetCenter() + AVector(offset * bound.GetRadius());
    };
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
        for (int side = 0; side < sides; ++side)
            AddLine(onCircle(axis, side), onCircle(axis, side + 1), color);
    }
}

void DebugLines::AddAxes(const Spatial& spatial, float length)
{
    const Transform world = spatial.GetWorldTransform();
    for (const Float3& axis : {Float3{1, 0, 0}, Float3{0, 1, 0}, Float3{0, 0, 1}})
        AddLine(world.GetTranslate(), world.GetTranslate() + Normalize(world * AVector(axis)) * length,
                {axis.x, axis.y, axis.z, 1.0f});
}

void DebugLines::AddFrustum(const Camera& camera, const Float4& color, float reach)
{
    const Frustum& frustum = camera.GetFrustum();
    // Bit 0 of its number is for right, bit 1 for top and bit 2 for far.
    const auto corner = [&](unsigned number) {
        const float depth = (number & 4U) != 0 ? std::max(std::min(frustum.farDistance, reach), frustum.nearDistance)
                                               : frustum.nearDistance;
        const float spread =
            frustum.projection == Frustum::Projection::Perspective ? depth / frustum.nearDistance : 1.0f;
        return camera.GetPosition() +
               camera.GetOrientation() * AVector(spread * ((number & 1U) != 0 ? frustum.right : frustum.left),
                                                 spread * ((number & 2U) != 0 ? frustum.top : frustum.bottom), -depth);
    };
    for (unsigned number = 0; number < 8; ++number)
    {
        for (const unsigned bit : {1U, 2U, 4U})
        {
            if ((number & bit) == 0)
                AddLine(corner(number), corner(number | bit), color);
        }
    }
}

void DebugLines::AddNormals(const Visual& visual, float length, const Float4& color)
{
    if (!visual.GetGeometry())
        return;
    const std::vector<Float3> positions = visual.ComputePositions();
    const std::vector<Float3> normals = FindDrawnNormals(visual, positions);
    const Transform world = visual.GetWorldTransform();
    const HMatrix normalMatrix = Transpose(world.GetInverseMatrix());
    for (std::size_t i = 0; i < positions.size(); ++i)
    {
        if (const APoint foot = world * APoint(positions[i]); normals[i] != Float3())
            AddLine(foot, foot + Normalize(normalMatrix * AVector(normals[i])) * length, color);
    }
}

void DebugLines::AddSkeleton(const Visual& visual, const Float4& color)
{
    const auto skin = visual.FindController<SkinController>();
    if (!skin || !skin->GetSkin())
        return;
    std::set<const Spatial*> joints;
    for (std::size_t i = 0; i < skin->GetSkin()->GetInverseBinds().size(); ++i)
        joints.insert(skin->GetJoint(i).get());
    joints.erase(nullptr);
    for (const Spatial* joint : joints)
    {
        if (joints.contains(joint->GetParent()))
            AddLine(joint->GetWorldTransform().GetTranslate(), joint->GetParent()->GetWorldTransform().GetTranslate(),
                    color);
    }
}

void DebugLines::Draw(Renderer& renderer)
{
    if (mEnds.empty())
        return;
    if (!mBuffer || mBuffer->GetCount() < mEnds.size())
    {
        mBuffer = Make<VertexBuffer>(VertexFormat{{VertexSemantic::Position, AttributeType::Float32x3},
                                                  {VertexSemantic::Color0, AttributeType::Float32x4}},
                                     mEnds.capacity(), Usage::Streaming);
        mVisual = Make<Visual>(Make<Geometry>(GeometryOptions{
                                   .primitive = PrimitiveType::Segments, .vertices = {mBuffer}, .bound = Bound()}),
                               CreateStockInstance(StockEffect::VertexColor, "Blend"));
    }
    detail::CopyBytes(std::as_bytes(std::span(mEnds)), mBuffer->Edit(mBuffer->GetRange(0, mEnds.size())).data());
    mVisual->SetDrawRange({0, static_cast<std::uint32_t>(mEnds.size())});
    renderer.Draw(*mVisual);
}
} // namespace wm
