#include <Wildmere/Graphics/CurvesSurfaces/Tessellate.h>

#include "CurvesSurfaces/Reshape.h"
#include "SceneGraph/MeshBuilder.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/Resources/VertexBufferAccessor.h>
#include <Wildmere/Mathematics/Base/Angle.h>
#include <Wildmere/Mathematics/Curves/ArcLength.h>

#include <algorithm>

namespace wm
{
namespace
{
/// Of a shape's size: a gap below this is taken for rounding error, and closed.
constexpr float gSweepSlack = 1e-6f;
/// Radians. A lesser turn is taken for rounding error.
constexpr float gLeastCorner = 1e-3f;

template <std::size_t Size>
std::vector<double> ChooseCurveParameters(const BasicCurve<float, Size>& curve, const CurveMeshOptions& options,
                                          const MeshBuilder& builder)
{
    const std::uint32_t segments = builder.CheckCells(options.segments, 1);
    if (options.spacing == CurveSpacing::Pieces)
        return DividePieces(curve, segments);
    if (options.spacing == CurveSpacing::Length)
        return ArcLength(curve, 1e-6).Divide(segments);
    std::vector<double> parameters(segments + 1);
    for (std::uint32_t i = 0; i <= segments; ++i)
        parameters[i] = curve.GetDomain().GetParameter(static_cast<double>(i) / segments);
    return parameters;
}

/// Where on a curve a ring is. A corner has two: the first is just before it.
struct SweepStation
{
    double t = 0.0;
    float v = 0.0f;        ///< Of the texture.
    bool isJoined = false; ///< Whether its ring has the next one's positions. The last one's next is the first.
};

template <std::size_t Size>
std::vector<SweepStation> ChooseSweepStations(const BasicCurve<float, Size>& curve, const CurveMeshOptions& options,
                                              const MeshBuilder& builder)
{
    const std::vector<double> parameters = ChooseCurveParameters(curve, options, builder);
    const std::size_t last = parameters.size() - 1;
    std::vector<SweepStation> stations;
    for (std::size_t i = 0; i <= last; ++i)
    {
        const double t = parameters[i];
        const float v = static_cast<float>(last - i) / static_cast<float>(last);
        if (i > 0 && i < last && std::ranges::binary_search(curve.GetBreaks(), t))
        {
            const double before = std::nextafter(t, parameters.front());
            if (Length(curve.GetTangent(t) - curve.GetTangent(before)) > gLeastCorner)
                stations.push_back({before, v, true});
        }
        stations.push_back({t, v});
    }
    return stations;
}

/// One circle of a tube, or of a surface of revolution.
struct SweptRing
{
    SweepStation station;
    Float3 center;
    Float3 axis; ///< A unit vector, about which the ring runs counter-clockwise.
    Float3 seam; ///< A unit vector, to its first vertex.
    float radius = 0.0f;
    Float2 facing{1.0f, 0.0f}; ///< The normal's parts outwards and along the axis, if the spine is straight.
    Float3 bend{};             ///< The spine's curvature vector, times the radius.
    Float3 mitre{};            ///< How the ring rises along the axis, for each step outwards.

    [[nodiscard]] Float3 GetOutward(float turns) const
    {
        const float angle = 2.0f * gPi * (turns - std::floor(turns));
        return seam * std::cos(angle) + Cross(axis, seam) * std::sin(angle);
    }

    [[nodiscard]] MeshBuilder::Vertex GetVertex(float s) const
    {
        const Float3 outward = GetOutward(s);
        const float stretch = std::max(std::abs(1.0f - Dot(bend, outward)), gSweepSlack);
        return {center + (outward + axis * Dot(mitre, outward)) * radius,
                Normalize(outward * (facing.x * stretch) + axis * facing.y),
                Cross(axis, outward),
                {s, station.v}};
    }

    /// `side` is 1 for a lid that faces along the axis, and -1 for one that faces back.
    void AddLid(MeshBuilder& builder, std::uint32_t sides, float side) const
    {
        const Float3 right = Cross(seam, axis);
        builder.AddPatch(sides, 1, [&](float s, float t) {
            const float reach = side > 0.0f ? t : 1.0f - t;
            const Float3 outward = GetOutward(s);
            const Float2 unit = Float2{Dot(outward, right), -side * Dot(outward, seam)} * reach;
            return MeshBuilder::Vertex{center + outward * (radius * reach), axis * side, right,
                                       unit * 0.5f + Float2{0.5f, 0.5f}};
        });
    }
};

bool IsClosedSweep(std::span<const SweptRing> rings)
{
    const SweptRing& first = rings.front();
    const SweptRing& last = rings.back();
    float size = 0.0f;
    for (const SweptRing& ring : rings)
        size = std::max(size, Length(ring.center) + ring.radius);
    return Length(last.center - first.center) + std::abs(last.radius - first.radius) <= gSweepSlack * size &&
           Dot(last.axis, first.axis) > -0.99f;
}

void Sweep(Visual& visual, MeshBuilder& builder, std::span<SweptRing> rings, const SweepOptions& options)
{
    const float widest = std::ranges::max(rings, {}, &SweptRing::radius).radius;
    for (SweptRing& ring : rings)
        ring.radius = ring.radius <= gSweepSlack * widest ? 0.0f : ring.radius;
    const SweptRing& first = rings.front();
    SweptRing& last = rings.back();
    const bool closed = IsClosedSweep(rings);
    last.station.isJoined = closed;

    const std::uint32_t sides = builder.CheckCells(options.sides, 3);
    const auto rows = static_cast<std::uint32_t>(rings.size() - 1);
    builder.AddPatch(sides, rows, [&](float s, float t) {
        const std::size_t i = rows - static_cast<std::size_t>(std::lround(t * static_cast<float>(rows)));
        MeshBuilder::Vertex vertex = rings[i].GetVertex(s);
        if (rings[i].station.isJoined)
            vertex.position = rings[(i + 1) % rings.size()].GetVertex(s).position;
        return vertex;
    });
    if (!closed && options.ends == StandardMesh::Ends::Closed)
    {
        last.AddLid(builder, sides, 1.0f);
        first.AddLid(builder, sides, -1.0f);
    }
    Reshape(visual, builder, options.insideOut);
}

/// Turns the rings of a closed tube, more and more, so that the last one's seam meets the first's.
void SpreadTubeTwist(std::span<SweptRing> rings)
{
    const SweptRing last = rings.back();
    const SweptRing& first = rings.front();
    const Float3 between = first.axis + last.axis; // where they meet at a corner, the goal is turned back round it
    const Float3 goal = first.seam - between * (2.0f * Dot(between, first.seam) / Dot(between, between));
    const float turns = std::atan2(Dot(Cross(last.axis, last.seam), goal), Dot(last.seam, goal)) / (2.0f * gPi);
    for (std::size_t i = 1; i < rings.size(); ++i)
        rings[i].seam = rings[i].GetOutward(turns * (1.0f - rings[i].station.v));
}

/// Cuts a tube at each corner by the plane that halves it. Where that would make a long spike, the tube narrows
/// instead.
void MitreTubeRings(std::span<SweptRing> rings, bool closed)
{
    for (std::size_t i = 0; i < rings.size(); ++i)
    {
        const SweptRing& before = rings[(i + rings.size() - 1) % rings.size()];
        if (i > 0 ? before.station.isJoined : closed)
            rings[i].mitre = before.axis / -std::max(1.0f + Dot(before.axis, rings[i].axis), 0.25f);
    }
}

/// Tilts a tube's normals where its radius changes.
void SlopeTubeRings(std::span<SweptRing> rings, bool closed)
{
    const std::size_t last = rings.size() - 1;
    const bool wraps = closed && Length(rings[last].axis - rings[0].axis) <= gLeastCorner;
    for (std::size_t i = 0; i <= last; ++i)
    {
        const std::size_t earlier = i > 0 && rings[i - 1].station.isJoined ? i : i - 1;
        const std::size_t later = rings[i].station.isJoined ? i : i + 1;
        const SweptRing& before = rings[i > 0 ? earlier : (wraps ? last - 1 : 0)];
        const SweptRing& after = rings[i < last ? later : (wraps ? 1 : last)];
        if (const float run = Length(after.center - before.center); run > 0.0f)
        {
            rings[i].facing = {1.0f, (before.radius - after.radius) / run};
            rings[i].bend = (after.axis - before.axis) * (rings[i].radius / run);
        }
    }
}
} // namespace

void TessellateCurve(Visual& visual, const Curve3<float>& curve, const CurveMeshOptions& options)
{
    const std::vector<double> parameters = ChooseCurveParameters(curve, options, MeshBuilder("curve", {}));
    const VertexFormat format{{VertexSemantic::Position, AttributeType::Float32x3},
                              {VertexSemantic::TexCoord0, AttributeType::Float32x2}};
    const auto vertices = Make<VertexBuffer>(format, parameters.size());
    VertexBufferAccessor accessor(*vertices);
    for (std::size_t i = 0; i < parameters.size(); ++i)
    {
        accessor.SetPosition(i, curve.GetPosition(parameters[i]));
        accessor.SetTexCoord(i, {static_cast<float>(i) / static_cast<float>(parameters.size() - 1), 0.0f});
    }
    Reshape(visual, {.primitive = PrimitiveType::SegmentStrip, .vertices = {vertices}});
}

void TessellateTube(Visual& visual, const Curve3<float>& curve, float radius, const SweepOptions& options)
{
    TessellateTube(visual, curve, [radius](double) { return radius; }, options);
}

void TessellateTube(Visual& visual, const Curve3<float>& curve, const std::function<float(double)>& radius,
                    const SweepOptions& options)
{
    MeshBuilder builder("tube", {});
    const std::vector<SweepStation> stations = ChooseSweepStations(curve, options.along, builder);
    std::vector<double> parameters(stations.size());
    std::ranges::transform(stations, parameters.begin(), &SweepStation::t);
    std::vector<SweptRing> rings;
    for (const auto& [position, axes] : ComputeRotationMinimizingFrames(curve, parameters))
    {
        const float size = radius(parameters[rings.size()]);
        if (!std::isfinite(size))
            throw Error("the radius of a tube must be finite, not {}", size);
        rings.push_back({stations[rings.size()], position, axes.columns[0], axes.columns[1], size});
    }
    const auto [thinnest, widest] = std::ranges::minmax(rings, {}, &SweptRing::radius);
    if (thinnest.radius < -gSweepSlack * widest.radius)
        throw Error("the radius of a tube must be 0 or more, not {}", thinnest.radius);

    const bool closed = IsClosedSweep(rings);
    if (closed)
        SpreadTubeTwist(rings);
    MitreTubeRings(rings, closed);
    SlopeTubeRings(rings, closed);
    Sweep(visual, builder, rings, options);
}

void TessellateRevolution(Visual& visual, const Curve2<float>& profile, const SweepOptions& options)
{
    MeshBuilder builder("surface of revolution", {});
    std::vector<SweptRing> rings;
    for (const SweepStation& station : ChooseSweepStations(profile, options.along, builder))
    {
        const auto [position, axes] = profile.GetFrenetFrame(station.t);
        rings.push_back(
            {station, {0.0f, position.y, 0.0f}, {0.0f, 1.0f, 0.0f}, {0.0f, 0.0f, -1.0f}, position.x, -axes.columns[1]});
    }
    Sweep(visual, builder, rings, options);
}
} // namespace wm
