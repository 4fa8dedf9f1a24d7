// Three meshes are made anew in each frame, from points that move: a Delaunay triangulation, a convex hull, and a
// polygon with holes, in one of which is an island.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>
#include <Wildmere/Mathematics/ComputationalGeometry/ConvexHull.h>
#include <Wildmere/Mathematics/ComputationalGeometry/Delaunay.h>
#include <Wildmere/Mathematics/ComputationalGeometry/Triangulate.h>

namespace
{
using namespace wm;
using namespace wm::samples;

Float2 OnCircle(float angle, float radius)
{
    return Float2{std::cos(angle), std::sin(angle)} * radius;
}

/// Points that each circle a place of their own in a disk.
std::vector<Float2> Swirl(float seconds)
{
    constexpr int count = 70;
    constexpr float goldenAngle = 2.39996f;
    std::vector<Float2> points(count);
    for (int i = 0; Float2 & point : points)
    {
        const auto number = static_cast<float>(++i);
        point = OnCircle(goldenAngle * number, std::sqrt(number / count)) +
                OnCircle(gTurn * Hash(i) + (2.0f * Hash(i, 1) - 1.0f) * seconds, 0.1f);
    }
    return points;
}

/// Points that rise to a sphere and sink again.
std::vector<Float3> Swarm(float seconds)
{
    std::vector<Float3> points(90);
    for (int i = 0; Float3 & point : points)
    {
        ++i;
        point = ToDirection(Hash(i) + 0.02f * seconds, std::acos(2.0f * Hash(i, 1) - 1.0f) / gPi) *
                (0.85f + 0.35f * std::sin(gTurn * Hash(i, 2) + 0.7f * seconds));
    }
    return points;
}

Polygon2<float> MakeStar(const Float2& center, int corners, float inner, float outer, float angle)
{
    Polygon2<float> star;
    for (int i = 0; i < corners; ++i)
    {
        const float turns = static_cast<float>(i) / static_cast<float>(corners);
        star.vertices.push_back(center + OnCircle(angle + gTurn * turns, i % 4 < 2 ? outer : inner));
    }
    return star;
}

std::vector<Polygon2<float>> MakeCog(float seconds)
{
    std::vector outlines{MakeStar({}, 48, 0.95f, 1.12f, 0.1f * seconds), MakeStar({}, 12, 0.4f, 0.4f, 0.0f),
                         MakeStar({}, 12, 0.15f, 0.3f, seconds)};
    for (const float turns : {0.0f, 0.2f, 0.4f, 0.6f, 0.8f})
        outlines.push_back(MakeStar(OnCircle(gTurn * turns - 0.2f * seconds, 0.67f), 6, 0.16f, 0.16f, 0.0f));
    return outlines;
}

template <class Value>
VertexBufferPtr MakeStream(VertexSemantic semantic, const std::vector<Value>& values)
{
    const AttributeType type = sizeof(Value) == sizeof(Float3) ? AttributeType::Float32x3 : AttributeType::Float32x4;
    return Make<VertexBuffer>(VertexFormat{{semantic, type}}, std::as_bytes(std::span(values)));
}

/// Shows triangles, their edges and the points.
class Exhibit
{
public:
    Exhibit(Node& scene, const APoint& place, float hue, const MetallicRoughnessMaterial& material) : mHue(hue)
    {
        const auto white = MaterialEffect::CreateInstance(Make<Material>());
        mFaces = Place(scene, Dress(Make<Visual>(), material), place);
        mEdges = Place(scene, Dress(Make<Visual>(), white), place + AVector{0.0f, 0.0f, 0.01f});
        mPoints = Place(scene, Dress(Make<Visual>(), white), place + AVector{0.0f, 0.0f, 0.02f});
    }

    void Show(const std::vector<Float3>& points, std::span<const TriangleIndices> triangles) const
    {
        std::vector<Float3> corners;
        std::vector<Float3> normals;
        std::vector<Float4> colors;
        std::vector<Float3> ends;
        for (const auto [a, b, c] : triangles)
        {
            // The sum gives a triangle one colour for as long as it lasts, whichever corner comes first.
            colors.insert(colors.end(), 3, Rainbow(mHue + 0.22f * Hash(static_cast<int>(a + b + c))));
            normals.insert(normals.end(), 3, Normalize(Cross(points[b] - points[a], points[c] - points[a])));
            corners.insert(corners.end(), {points[a], points[b], points[c]});
            ends.insert(ends.end(), {points[a], points[b], points[b], points[c], points[c], points[a]});
        }
        using enum VertexSemantic;
        mFaces->SetGeometry(Make<Geometry>(GeometryOptions{
            .vertices = {MakeStream(Position, corners), MakeStream(Normal, normals), MakeStream(Color0, colors)}}));
        mEdges->SetGeometry(Make<Geometry>(GeometryOptions{PrimitiveType::Segments, {MakeStream(Position, ends)}}));
        mPoints->SetGeometry(Make<Geometry>(GeometryOptions{
            .primitive = PrimitiveType::Points, .vertices = {MakeStream(Position, points)}, .pixelWidth = 4.0f}));
    }

    void Show(std::span<const Float2> flat, std::span<const TriangleIndices> triangles) const
    {
        std::vector<Float3> points;
        for (const auto [x, y] : flat)
            points.push_back({x, y, 0.0f});
        Show(points, triangles);
    }

private:
    VisualPtr mFaces, mEdges, mPoints;
    float mHue;
};

class HullsAndTriangulations : public WindowApplication3
{
public:
    HullsAndTriangulations()
        : WindowApplication3({.name = "HullsAndTriangulations", .summary = "Meshes made from points that move."})
    {
    }

private:
    void OnInitialize() override
    {
        AddStage(GetScene(), GetPipeline().settings);
        GetPipeline().settings.sky = false;
        GetRenderer().SetClearColor({0.012f, 0.017f, 0.03f, 1.0f});
        const MetallicRoughnessMaterial matt{.roughness = 0.7f, .doubleSided = true};
        const MetallicRoughnessMaterial clear{
            .baseColor = {1.0f, 1.0f, 1.0f, 0.8f}, .roughness = 0.4f, .alphaMode = AlphaMode::Blend};
        mDelaunay.emplace(GetScene(), APoint{-2.6f, 1.3f, 0.0f}, 0.45f, matt);
        mHull.emplace(GetScene(), APoint{0.0f, 1.3f, 0.0f}, 0.93f, clear);
        mPolygon.emplace(GetScene(), APoint{2.6f, 1.3f, 0.0f}, 0.7f, matt);
        ShowLabels(GetPipeline(), {{{-2.5f, 0.0f, 0.7f}, "Delaunay"},
                                   {{0.0f, 0.0f, 0.7f}, "convex hull"},
                                   {{2.5f, 0.0f, 0.7f}, "polygon with holes"}});
        LookAt({0.0f, 2.2f, 6.6f}, {0.0f, 1.1f, 0.0f});
    }

    void OnUpdate(const FrameTime& frame) override
    {
        const auto seconds = static_cast<float>(frame.seconds);
        const std::vector<Float2> sites = Swirl(seconds);
        mDelaunay->Show(sites, Delaunay2(sites).GetSimplices());

        const std::vector<Float3> swarm = Swarm(seconds);
        mHull->Show(swarm, ComputeConvexHull(swarm).triangles);

        const std::vector<Polygon2<float>> outlines = MakeCog(seconds);
        std::vector<Float2> vertices;
        for (const Polygon2<float>& outline : outlines)
            vertices.insert(vertices.end(), outline.vertices.begin(), outline.vertices.end());
        if (const auto triangles = Triangulate(outlines))
            mPolygon->Show(vertices, *triangles);
    }

    std::optional<Exhibit> mDelaunay, mHull, mPolygon;
};
} // namespace

int main(int argc, char** argv)
{
    return HullsAndTriangulations().Run(argc, argv);
}
