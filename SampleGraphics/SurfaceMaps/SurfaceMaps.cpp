// Textures that do more than colour: a normal map, a gloss map, and two textures combined in three ways. The
// dodecahedron is stretched along each axis in turn, and stays rightly lit. B switches the bumps.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

/// 0 in the mortar, and 1 on a brick.
float GetBrickHeight(float u, float v)
{
    const float along = Fraction(4.0f * u + 0.5f * std::floor(8.0f * v));
    const float down = Fraction(8.0f * v);
    return Ramp(0.02f, 0.16f, std::min({2.0f * along, 2.0f - 2.0f * along, down, 1.0f - down}));
}

Float4 GetBrickColor(float u, float v)
{
    const Float4 clay = Mix(SrgbColor(150, 60, 42), SrgbColor(210, 120, 76),
                            Clouds({9.0f * std::sin(gPi * u), 9.0f * std::sin(gPi * v), 0.0f}));
    return Mix(SrgbColor(175, 165, 150), clay, Ramp(0.0f, 0.3f, GetBrickHeight(u, v)));
}

/// A normal map's +Y is up, against v.
Float4 GetBrickNormal(float u, float v)
{
    constexpr float step = 0.004f;
    const Float3 normal = Normalize(Float3{GetBrickHeight(u - step, v) - GetBrickHeight(u + step, v),
                                           GetBrickHeight(u, v + step) - GetBrickHeight(u, v - step), 0.5f});
    return {0.5f + 0.5f * normal.x, 0.5f + 0.5f * normal.y, 0.5f + 0.5f * normal.z, 1.0f};
}

/// Only its seas shine.
VisualPtr MakeGlobe()
{
    const auto land = [](float u, float v) { return Ramp(0.5f, 0.52f, Clouds(ToDirection(u, v) * 2.6f)); };
    const auto color = [&](float u, float v) {
        return Mix(SrgbColor(70, 140, 220), SrgbColor(130, 160, 80), land(u, v));
    };
    const auto finish = [&](float u, float v) {
        return Float4{0.0f, Mix(0.2f, 1.0f, land(u, v)), 1.0f - land(u, v), 1.0f};
    };
    return Dress(StandardMesh::Sphere(0.8f),
                 {.metallic = 0.9f,
                  .roughness = 1.0f,
                  .baseColorMap = {.texture = Paint(color), .sampler = gTrilinear},
                  .metallicRoughnessMap = {.texture = Paint(finish, TextureFormat::RGBA8), .sampler = gTrilinear}});
}

/// A rectangle with TEXCOORD1 in a stream of its own.
VisualPtr MakePanel()
{
    const GeometryPtr plain = StandardMesh::Rectangle({0.8f, 0.55f})->GetGeometry();
    const VertexBufferPtr first = plain->GetVertexBuffers().front();
    const auto second =
        Make<VertexBuffer>(VertexFormat{{VertexSemantic::TexCoord1, AttributeType::Float32x2}}, first->GetCount());
    for (std::uint32_t i = 0; i < first->GetCount(); ++i)
    {
        const auto [u, v] = VertexBufferAccessor(*first).GetTexCoord(i);
        VertexBufferAccessor(*second).Set(VertexSemantic::TexCoord1, i, {3.0f * u, 2.0f * v, 0.0f, 0.0f});
    }
    return Make<Visual>(
        Make<Geometry>(GeometryOptions{.vertices = {first, second}, .indices = plain->GetIndexBuffer()}));
}

class SurfaceMaps : public WindowApplication3
{
public:
    SurfaceMaps()
        : WindowApplication3(
              {.name = "SurfaceMaps", .summary = "Bump maps, gloss maps, multitexture and non-uniform scale."})
    {
    }

private:
    void OnInitialize() override
    {
        Node& scene = GetScene();
        AddStage(scene, GetPipeline().settings);
        const TexturePtr bricks = Paint(GetBrickColor);
        const MaterialMap bumps{
            .texture = Paint(GetBrickNormal, TextureFormat::RGBA8), .sampler = gTrilinear, .scale = {3.0f, 1.0f}};
        mBumpy = Place(scene,
                       Dress(StandardMesh::Cylinder(0.7f, 1.4f, StandardMesh::Ends::Open),
                             {.baseColorMap = {.texture = bricks, .sampler = gTrilinear, .scale = bumps.scale},
                              .normalMap = bumps,
                              .doubleSided = true}),
                       {-2.3f, 0.7f, 0.0f});
        mGlobe = Place(scene, MakeGlobe(), {0.0f, 0.8f, 0.0f});
        mStretched =
            Place(scene,
                  Dress(StandardMesh::Dodecahedron(0.7f),
                        {.baseColorMap = {.texture = PaintChecks(SrgbColor(240, 190, 70), SrgbColor(245, 240, 225)),
                                          .sampler = gTrilinear,
                                          .scale = {2.0f, 2.0f}}}),
                  {2.3f, 0.85f, 0.0f});

        const TexturePtr spots = Paint([](float u, float v) {
            return Mix(Float4{0.0f, 0.01f, 0.05f, 1.0f}, {0.55f, 0.9f, 0.6f, 1.0f},
                       Ramp(0.5f, 0.1f, std::hypot(u - 0.5f, v - 0.5f)));
        });
        Place(scene, Dress(MakePanel(), Texture2AddEffect::CreateInstance(bricks, spots)), {-2.3f, 2.4f, -1.0f});
        Place(scene, Dress(MakePanel(), Texture2MulEffect::CreateInstance(bricks, spots)), {0.0f, 2.4f, -1.0f});
        Place(scene, Dress(MakePanel(), Texture2ColorBlendEffect::CreateInstance(bricks, spots)), {2.3f, 2.4f, -1.0f});

        ShowLabels(GetPipeline(), {{{-2.1f, 0.0f, 1.2f}, "bump map"},
                                   {{0.0f, 0.0f, 1.2f}, "gloss map"},
                                   {{2.1f, 0.0f, 1.2f}, "non-uniform scale"},
                                   {{-2.3f, 3.15f, -1.0f}, "add"},
                                   {{0.0f, 3.15f, -1.0f}, "multiply"},
                                   {{2.3f, 3.15f, -1.0f}, "blend"}});
        LookAt({0.0f, 2.3f, 6.4f}, {0.0f, 1.35f, 0.0f});
    }

    void OnUpdate(const FrameTime& frame) override
    {
        const auto time = static_cast<float>(frame.seconds);
        const auto stretch = [&](float phase) { return 1.0f + 0.35f * std::cos(time + gTurn * phase / 3.0f); };
        mStretched->SetScale({stretch(0.0f), stretch(1.0f), stretch(2.0f)});
        mGlobe->SetRotate(Yaw(0.3f * time));
        mBumpy->SetRotate(Yaw(0.2f * time));
        if (GetInput().WasPressed(Key::B))
        {
            mShowsBumps = !mShowsBumps;
            mBumpy->GetEffectInstance()->SetConstant("normalScale", mShowsBumps ? 1.0f : 0.0f);
        }
    }

    VisualPtr mBumpy, mGlobe, mStretched;
    bool mShowsBumps = true;
};
} // namespace

int main(int argc, char** argv)
{
    return SurfaceMaps().Run(argc, argv);
}
