#include <Wildmere/Graphics/CurvesSurfaces/FreeFormDeformation.h>

#include "CurvesSurfaces/Reshape.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/Resources/VertexBufferAccessor.h>
#include <Wildmere/Mathematics/Base/Cast.h>
#include <Wildmere/Mathematics/Curves/BSplineVolume.h>

#include <algorithm>

namespace wm
{
namespace
{
constexpr std::array<VertexAttribute, 4> gBentAttributes{{{VertexSemantic::Position, AttributeType::Float32x3},
                                                          {VertexSemantic::Normal, AttributeType::Float32x3},
                                                          {VertexSemantic::Tangent, AttributeType::Float32x4},
                                                          {VertexSemantic::Binormal, AttributeType::Float32x3}}};

/// Null if the geometry lacks it.
VertexBufferPtr FindRestStream(const Geometry& rest, VertexSemantic semantic)
{
    VertexBufferPtr stream = rest.FindVertexBuffer(semantic);
    if (stream && !stream->HasData())
        throw Error("FreeFormDeformation: the visual's {} is not in system memory", GetName(semantic));
    return stream;
}

AxisAlignedBox3<float> FindRestBox(VertexBuffer& positions)
{
    constexpr float endless = std::numeric_limits<float>::infinity();
    AxisAlignedBox3<float> box{{endless, endless, endless}, {-endless, -endless, -endless}};
    const VertexBufferAccessor accessor(positions);
    for (std::uint32_t i = 0; i < accessor.GetCount(); ++i)
    {
        const Float3 position = accessor.GetPosition(i);
        for (std::size_t axis = 0; axis < 3; ++axis)
        {
            box.lower[axis] = std::min(box.lower[axis], position[axis]);
            box.upper[axis] = std::max(box.upper[axis], position[axis]);
        }
    }
    const float least = 0.01f * Length(box.upper - box.lower);
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
        const float margin = std::max(0.5f * (least - (box.upper[axis] - box.lower[axis])), 0.0f);
        box.lower[axis] -= margin;
        box.upper[axis] += margin;
    }
    return box;
}

/// Where a point goes, and the derivatives of that by its x, y and z.
VolumeJet BendPoint(const BSplineVolume<float>& volume, const AxisAlignedBox3<double>& box,
                    const Vector3<double>& point)
{
    const std::array<ParameterRange, 3> domain = volume.GetDomain();
    const Vector3<double> size = box.upper - box.lower;
    Vector3<double> place;
    Vector3<double> beyond;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
        const double inside = std::clamp(point[axis], box.lower[axis], box.upper[axis]);
        place[axis] = domain[axis].GetParameter((inside - box.lower[axis]) / size[axis]);
        beyond[axis] = point[axis] - inside;
    }
    VolumeJet jet = volume.Evaluate(place.x, place.y, place.z);
    jet.position += beyond;
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
        Vector3<double>& slope = jet.jacobian.columns[axis];
        slope = beyond[axis] == 0.0 ? slope * (domain[axis].GetWidth() / size[axis]) : Matrix3<double>{}.columns[axis];
    }
    return jet;
}

Float4 BendAttribute(VertexSemantic semantic, const Float4& rest, const VolumeJet& jet)
{
    const auto& [x, y, z] = jet.jacobian.columns;
    const Vector3<double> direction{rest.x, rest.y, rest.z};
    Vector3<double> bent = jet.position;
    if (semantic != VertexSemantic::Position)
    {
        // A normal goes by the cofactors, which keep it with its triangles' fronts even where space is mirrored.
        bent = semantic == VertexSemantic::Normal
                   ? Matrix3<double>::FromColumns(Cross(y, z), Cross(z, x), Cross(x, y)) * direction
                   : jet.jacobian * direction;
        bent = Length(bent) > 0.0 ? Normalize(bent) : direction;
    }
    return Cast<float>(Vector4<double>{bent.x, bent.y, bent.z, rest.w});
}
} // namespace

FreeFormDeformation::FreeFormDeformation(VisualPtr visual, const std::optional<AxisAlignedBox3<float>>& box)
    : mVisual(std::move(visual)), mRest(mVisual ? mVisual->GetGeometry() : nullptr)
{
    const VertexBufferPtr positions = mRest ? FindRestStream(*mRest, VertexSemantic::Position) : nullptr;
    if (!positions)
        throw Error("FreeFormDeformation: it needs a visual with a POSITION");
    mBox = box ? *box : FindRestBox(*positions);
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
        if (const float side = mBox.upper[axis] - mBox.lower[axis]; !(side > 0.0f) || !std::isfinite(side))
            throw Error("FreeFormDeformation: the box's sides must be positive and finite, not {}", side);
    }
}

void FreeFormDeformation::Apply(const BSplineVolume<float>& volume) const
{
    std::vector<VertexAttribute> attributes;
    std::vector<VertexBufferAccessor> sources;
    std::uint32_t count = UINT32_MAX;
    for (const VertexAttribute& attribute : gBentAttributes)
    {
        if (const VertexBufferPtr stream = FindRestStream(*mRest, attribute.semantic))
        {
            attributes.push_back(attribute);
            sources.emplace_back(*stream);
            count = std::min(count, stream->GetCount());
        }
    }

    const auto bent = Make<VertexBuffer>(VertexFormat(attributes), count);
    VertexBufferAccessor target(*bent);
    const AxisAlignedBox3<double> box = Cast<double>(mBox);
    for (std::uint32_t vertex = 0; vertex < count; ++vertex)
    {
        const VolumeJet jet = BendPoint(volume, box, Cast<double>(sources.front().GetPosition(vertex)));
        for (std::size_t i = 0; i < attributes.size(); ++i)
        {
            const VertexSemantic semantic = attributes[i].semantic;
            target.Set(semantic, vertex, BendAttribute(semantic, sources[i].Get(semantic, vertex), jet));
        }
    }

    GeometryOptions shape{mRest->GetPrimitiveType(), {bent}, mRest->GetIndexBuffer(), mRest->GetDrawRange()};
    shape.vertices.insert(shape.vertices.end(), mRest->GetVertexBuffers().begin(), mRest->GetVertexBuffers().end());
    Reshape(*mVisual, std::move(shape));
}
} // namespace wm
