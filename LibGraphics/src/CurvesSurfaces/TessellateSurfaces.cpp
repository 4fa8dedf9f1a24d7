#include <Wildmere/Graphics/CurvesSurfaces/Tessellate.h>

#include "CurvesSurfaces/Reshape.h"
#include "SceneGraph/MeshBuilder.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Mathematics/Algebra/Perpendicular.h>
#include <Wildmere/Mathematics/Base/Cast.h>
#include <Wildmere/Mathematics/Curves/BSplineVolume.h>
#include <Wildmere/Mathematics/Curves/ParametricSurface.h>

namespace wm
{
namespace
{
MeshBuilder::Vertex SampleSurface(const ParametricSurface<float>& surface, const Vector2<double>& place)
{
    // Both sides of a seam are evaluated on one side, so that they meet exactly.
    const auto wrap = [](const ParameterRange& range, double t) {
        return range.periodic && t == range.upper ? range.lower : range.Confine(t);
    };
    const auto [uRange, vRange] = surface.GetDomain();
    const double u = wrap(uRange, place.x);
    const double v = wrap(vRange, place.y);
    const SurfaceJet jet = surface.Evaluate(u, v);
    const Vector3<double> normal = Cast<double>(surface.GetNormal(u, v));
    // At a pole, where u goes nowhere, it is to the right of v.
    const Vector3<double> right = Cross(Cross(normal, jet.du), normal) * uRange.GetWidth();
    const Vector3<double> aside = Cross(jet.dv, normal) * vRange.GetWidth();
    const Vector3<double> tangent = Length(right) > 1e-6 * Length(aside) ? right : aside;
    return {Cast<float>(jet.position), Cast<float>(normal),
            Cast<float>(Length(tangent) > 0.0 ? Normalize(tangent) : CompleteBasis(normal).columns[0]),
            Cast<float>(Vector2<double>{(place.x - uRange.lower) / uRange.GetWidth(),
                                        (vRange.upper - place.y) / vRange.GetWidth()})};
}

/// Which of MeshBuilder's lines is at a share of a patch. Patches that meet along one then agree exactly.
double FindGridLine(float share, std::uint32_t cells)
{
    return std::round(static_cast<double>(share) * cells);
}

void AddSurfaceGrid(MeshBuilder& builder, const ParametricSurface<float>& surface, std::uint32_t columns,
                    std::uint32_t rows)
{
    const std::array<ParameterRange, 2> domain = surface.GetDomain();
    builder.AddPatch(builder.CheckCells(columns, 1), builder.CheckCells(rows, 1), [&](float s, float t) {
        return SampleSurface(surface, {domain[0].GetParameter(FindGridLine(s, columns) / columns),
                                       domain[1].GetParameter((rows - FindGridLine(t, rows)) / rows)});
    });
}

/// Where one of a volume's parameters is fixed. It has no second derivatives, as a mesh needs none.
class VolumeFace final : public ParametricSurface<float>
{
public:
    /// The other two, `across` and `up`, are its u and v.
    VolumeFace(const BSplineVolume<float>& volume, std::size_t across, std::size_t up, double fixed)
        : mVolume(volume), mAcross(across), mUp(up), mFixed(fixed)
    {
    }

    [[nodiscard]] std::array<ParameterRange, 2> GetDomain() const override
    {
        return {mVolume.GetDomain()[mAcross], mVolume.GetDomain()[mUp]};
    }

    [[nodiscard]] SurfaceJet Evaluate(double u, double v) const override
    {
        Vector3<double> place{mFixed, mFixed, mFixed};
        place[mAcross] = u;
        place[mUp] = v;
        const auto [position, jacobian] = mVolume.Evaluate(place.x, place.y, place.z);
        return {position, jacobian.columns[mAcross], jacobian.columns[mUp]};
    }

private:
    const BSplineVolume<float>& mVolume;
    std::size_t mAcross;
    std::size_t mUp;
    double mFixed;
};
} // namespace

void TessellateSurface(Visual& visual, const ParametricSurface<float>& surface, const StandardMeshOptions& options)
{
    MeshBuilder builder("surface", {});
    AddSurfaceGrid(builder, surface, options.columns.value_or(32), options.rows.value_or(32));
    Reshape(visual, builder, options.insideOut);
}

void TessellateTriangles(Visual& visual, std::span<const SurfaceTriangle> triangles, std::uint32_t level)
{
    if (level > 10)
        throw Error("a surface's triangles are divided to a level from 0 to 10, not {}", level);
    const std::uint32_t cells = 1U << level;
    MeshBuilder builder("surface", {});
    for (const SurfaceTriangle& triangle : triangles)
    {
        if (triangle.surface == nullptr)
            throw Error("triangle {} has no surface", &triangle - triangles.data());
        std::array<Vector2<double>, 3> corners = triangle.corners;
        if (Cross(corners[1] - corners[0], corners[2] - corners[0]) < 0.0)
            std::swap(corners[1], corners[2]);

        // The half of a grid that is below its diagonal. The rest repeats the diagonal's vertices, and collapses.
        MeshBuilder::Vertex vertex;
        builder.AddPatch(cells, cells, [&](float s, float t) {
            if (s <= t)
                vertex =
                    SampleSurface(*triangle.surface, corners[0] * (1.0f - t) + corners[1] * (t - s) + corners[2] * s);
            return vertex;
        });
    }
    Reshape(visual, builder, false);
}

void TessellateVolume(Visual& visual, const BSplineVolume<float>& volume, const std::array<std::uint32_t, 3>& cells)
{
    MeshBuilder builder("volume", {});
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
        const ParameterRange range = volume.GetDomain()[axis];
        if (range.periodic)
            continue;
        const std::size_t next = (axis + 1) % 3;
        const std::size_t last = (axis + 2) % 3;
        AddSurfaceGrid(builder, VolumeFace(volume, next, last, range.upper), cells[next], cells[last]);
        AddSurfaceGrid(builder, VolumeFace(volume, last, next, range.lower), cells[last], cells[next]);
    }
    Reshape(visual, builder, false);
}
} // namespace wm
