// Five shapes tumble round a sixth. A rod joins the closest points of each and its neighbour, and of each and the one
// in the middle.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>
#include <Wildmere/Mathematics/Distance/Distance.h>

#include <variant>

namespace
{
using namespace wm;
using namespace wm::samples;

using Solid = std::variant<Sphere3<float>, Box3<float>, Cylinder3<float>, Ellipsoid3<float>, Capsule3<float>,
                           ConvexPolyhedron3<float>>;

/// What is drawn, and the shape that it has at a centre, with axes.
struct Figure
{
    SpatialPtr model;
    std::function<Solid(const Float3&, const Matrix3<float>&)> getSolid;
};

MetallicRoughnessMaterial Plastic(const Float4& color)
{
    return {.baseColor = color, .roughness = 0.45f};
}

Figure MakeBall(float radius, const Float4& color)
{
    return {Dress(StandardMesh::Sphere(radius), Plastic(color)),
            [=](const Float3& center, const Matrix3<float>&) { return Sphere3<float>{center, radius}; }};
}

Figure MakeBlock(const Float3& extents, const Float4& color)
{
    return {Dress(StandardMesh::Box(extents), Plastic(color)),
            [=](const Float3& center, const Matrix3<float>& axes) { return Box3<float>{center, extents, axes}; }};
}

Figure MakeDrum(float radius, float height, const Float4& color)
{
    return {Dress(StandardMesh::Cylinder(radius, height), Plastic(color)),
            [=](const Float3& center, const Matrix3<float>& axes) {
                return Cylinder3<float>{center, radius, height, axes.columns[1]};
            }};
}

Figure MakeEgg(const Float3& extents, const Float4& color)
{
    const VisualPtr mesh = Dress(StandardMesh::Sphere(1.0f), Plastic(color));
    mesh->SetScale(extents);
    return {mesh,
            [=](const Float3& center, const Matrix3<float>& axes) { return Ellipsoid3<float>{center, extents, axes}; }};
}

Figure MakePill(float radius, float halfLength, const Float4& color)
{
    const NodePtr model = Make<Node>();
    Place(*model, Dress(StandardMesh::Cylinder(radius, 2.0f * halfLength), Plastic(color)));
    for (const float height : {-halfLength, halfLength})
        Place(*model, Dress(StandardMesh::Sphere(radius), Plastic(color)), {0.0f, height, 0.0f});
    return {model, [=](const Float3& center, const Matrix3<float>& axes) {
                const Float3 half = axes.columns[1] * halfLength;
                return Capsule3<float>{{center - half, center + half}, radius};
            }};
}

Figure MakeGem(float radius, const Float4& color)
{
    const VisualPtr mesh = Dress(StandardMesh::Icosahedron(radius), Plastic(color));
    return {mesh, [=](const Float3& center, const Matrix3<float>& axes) {
                const VertexBufferAccessor vertices(*mesh->GetGeometry()->GetVertexBuffers().front());
                ConvexPolyhedron3<float> hull; // Distance needs no triangles
                for (std::uint32_t i = 0; i < vertices.GetCount(); ++i)
                    hull.vertices.push_back(center + axes * vertices.GetPosition(i));
                return hull;
            }};
}

/// Shows the closest points of two figures.
class Link
{
public:
    Link(Node& scene, std::size_t first, std::size_t second) : mFirst(first), mSecond(second)
    {
        const auto glow = [&](VisualPtr mesh, const Float3& color) {
            mesh->SetCastsShadows(false);
            return Place(scene, Dress(std::move(mesh), {.baseColor = {0.0f, 0.0f, 0.0f, 1.0f}, .emissive = color}));
        };
        mRod = glow(StandardMesh::Cylinder(0.012f, 1.0f, StandardMesh::Ends::Open, {.columns = 8}), {2.0f, 2.0f, 2.0f});
        for (VisualPtr& end : mEnds)
            end = glow(StandardMesh::Sphere(0.045f, {.columns = 12, .rows = 6}), {3.0f, 1.8f, 0.2f});
    }

    void Update(std::span<const Solid> solids)
    {
        const Proximity<float, 3> found =
            std::visit([](const auto& a, const auto& b) { return Distance(a, b); }, solids[mFirst], solids[mSecond]);
        mEnds[0]->SetTranslate(APoint(found.onA));
        mEnds[1]->SetTranslate(APoint(found.onB));

        // A rod's axis is Y, and half a turn about the bisector takes that to its direction, or the opposite.
        const Float3 along = Normalize(found.onB - found.onA);
        const Float3 bisector = along + Float3{0.0f, std::copysign(1.0f, along.y), 0.0f};
        mRod->SetRotate(HQuaternion::FromAxisAngle(AVector(bisector), gPi));
        mRod->SetScale({1.0f, std::max(found.distance, 1e-3f), 1.0f});
        mRod->SetTranslate(APoint((found.onA + found.onB) / 2.0f));
    }

private:
    std::size_t mFirst, mSecond;
    VisualPtr mRod;
    std::array<VisualPtr, 2> mEnds;
};

class ClosestPoints : public WindowApplication3
{
public:
    ClosestPoints() : WindowApplication3({.name = "ClosestPoints", .summary = "The distances between moving shapes."})
    {
    }

private:
    static constexpr std::size_t msOrbiting = 5; ///< The figure after those is in the middle.

    void OnInitialize() override
    {
        AddStage(GetScene(), GetPipeline().settings);
        GetPipeline().settings.sky = false;
        GetRenderer().SetClearColor({0.012f, 0.017f, 0.03f, 1.0f});
        mFigures = {MakeBlock({0.6f, 0.3f, 0.4f}, SrgbColor(220, 90, 70)),
                    MakeEgg({0.7f, 0.3f, 0.42f}, SrgbColor(70, 170, 160)),
                    MakeDrum(0.38f, 0.9f, SrgbColor(80, 130, 220)),
                    MakeBall(0.45f, SrgbColor(130, 190, 80)),
                    MakePill(0.26f, 0.45f, SrgbColor(170, 100, 200)),
                    MakeGem(0.7f, SrgbColor(225, 220, 210))};
        for (const Figure& figure : mFigures)
            GetScene().AttachChild(figure.model);
        for (std::size_t i = 0; i < msOrbiting; ++i)
        {
            mLinks.emplace_back(GetScene(), i, (i + 1) % msOrbiting);
            mLinks.emplace_back(GetScene(), i, msOrbiting);
        }
        LookAt({0.0f, 5.2f, 5.6f}, {0.0f, 0.8f, 0.2f});
    }

    void OnUpdate(const FrameTime& frame) override
    {
        const auto time = static_cast<float>(frame.seconds);
        std::vector<Solid> solids;
        for (std::size_t i = 0; i < mFigures.size(); ++i)
        {
            const float phase = gTurn * static_cast<float>(i) / msOrbiting;
            const float radius = i < msOrbiting ? 2.2f + 0.4f * std::sin(0.7f * time + 2.0f * phase) : 0.0f;
            const AVector place = Around(0.15f * time + phase, radius, 1.1f + 0.25f * std::sin(time + 3.0f * phase));
            const Float3 axis{std::cos(2.0f * phase), 0.6f, std::sin(2.0f * phase)};
            const float angle = 0.6f * time + phase + 0.8f;
            mFigures[i].model->SetTranslate(APoint() + place);
            mFigures[i].model->SetRotate(HQuaternion::FromAxisAngle(AVector(axis), angle));
            solids.push_back(
                mFigures[i].getSolid(place.ToFloat3(), Quaternion<float>::FromAxisAngle(axis, angle).ToMatrix()));
        }
        for (Link& link : mLinks)
            link.Update(solids);
    }

    std::vector<Figure> mFigures;
    std::vector<Link> mLinks;
};
} // namespace

int main(int argc, char** argv)
{
    return ClosestPoints().Run(argc, argv);
}
