// The same scene, sorted and weighted. Sorting is exact for the cube, whose faces are separate visuals, and wrong for
// the panes that cross. The floor's decals need a polygon offset, which O switches; the cube's edges and corners are
// wide lines and sized points.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

constexpr OffsetState gNearer{.slope = -1.0f, .bias = -256};

VisualPtr MakePane(float hue)
{
    Float4 color = Rainbow(hue);
    color.w = 0.6f;
    return Dress(StandardMesh::Rectangle({0.6f, 0.6f}),
                 {.baseColor = color, .alphaMode = AlphaMode::Blend, .doubleSided = true, .unlit = true});
}

class Translucency : public WindowApplication3
{
public:
    Translucency()
        : WindowApplication3(
              {.name = "Transparency", .summary = "Sorted and weighted transparency, decals, lines and points."})
    {
    }

private:
    void OnInitialize() override
    {
        ForwardSettings& settings = GetPipeline().settings;
        AddStage(GetScene(), settings);
        settings.environment = Environment::CreateDefault(GetRenderer());
        settings.shadows.enabled = false;
        settings.occlusion.enabled = false;

        AddCube();
        Place(GetScene(), mCrossed, {1.0f, 0.75f, 0.0f});
        for (std::uint32_t i = 0; i < 3; ++i)
            Place(*mCrossed, MakePane(Middle(i, 3) - Middle(0, 3)), {0.0f, 0.0f, 0.05f * Middle(i, 3)},
                  i < 2 ? Yaw(gPi * Middle(i, 2)) : Pitch(gPi / 2.0f));

        Place(GetScene(), mDecals)->SetOverrideStates({.offset = gNearer});
        const auto rings = [](float u, float v) {
            return Mix(SrgbColor(30, 34, 46), SrgbColor(240, 235, 220),
                       Ramp(-0.2f, 0.2f, std::sin(44.0f * std::hypot(u - 0.5f, v - 0.5f))));
        };
        const VisualPtr decal =
            Dress(StandardMesh::Disk(0.85f), {.roughness = 0.8f, .baseColorMap = {.texture = Paint(rings)}});
        for (const float x : {-0.9f, 1.0f})
            PlaceFlat(*mDecals, Clone(decal), {x, 0.0f, 0.0f});
        LookAt({0.0f, 3.2f, 6.0f}, {0.0f, 0.6f, 0.0f});
    }

    void AddCube()
    {
        Place(GetScene(), mCube, {-0.9f, 0.85f, 0.0f});
        for (std::uint32_t i = 0; i < 6; ++i)
        {
            const float quarters = gPi / 2.0f * static_cast<float>(i);
            const HQuaternion turn = i < 4 ? Yaw(quarters) : Pitch(2.0f * quarters + gPi / 2.0f);
            Place(*mCube, MakePane(Middle(i, 6)), APoint() + turn * AVector(0.0f, 0.0f, 0.6f), turn);
        }

        // A little outside the faces, as a polygon offset moves only triangles.
        const auto corners = Make<VertexBuffer>(VertexFormat{{VertexSemantic::Position, AttributeType::Float32x3}}, 8);
        std::vector<std::uint32_t> edges;
        for (std::uint32_t corner = 0; corner < 8; ++corner)
        {
            const auto side = [&](std::uint32_t axis) { return (corner & axis) != 0 ? 0.62f : -0.62f; };
            VertexBufferAccessor(*corners).SetPosition(corner, {side(1), side(2), side(4)});
            for (const std::uint32_t axis : {1U, 2U, 4U})
                if ((corner & axis) == 0)
                    edges.insert(edges.end(), {corner, corner | axis});
        }
        const auto white = MaterialEffect::CreateInstance(Make<Material>());
        Place(*mCube, Dress(Make<Polysegment>(corners, Polysegment::Joining::Pairs, Make<IndexBuffer>(edges)), white))
            ->SetPixelWidth(2.0f);
        Place(*mCube, Dress(Make<Polypoint>(corners), white))->SetPixelWidth(7.0f);
    }

    void OnUpdate(const FrameTime& frame) override
    {
        const auto time = static_cast<float>(frame.seconds);
        mCube->SetRotate(Yaw(0.7f + 0.3f * time));
        mCrossed->SetRotate(Yaw(0.1f - 0.3f * time));
        if (GetInput().WasPressed(Key::O))
            mDecals->SetOverrideStates(
                {.offset = mDecals->GetOverrideStates().offset == gNearer ? OffsetState() : gNearer});
    }

    void OnDraw() override
    {
        Renderer& renderer = GetRenderer();
        const Viewport whole = renderer.GetViewport();
        const std::uint32_t half = whole.width / 2;
        GetScene().Update();
        DrawView({0, 0, half, whole.height}, Transparency::Sorted, "sorted");
        DrawView({static_cast<std::int32_t>(half), 0, whole.width - half, whole.height}, Transparency::Weighted,
                 "weighted");
        renderer.SetViewport(whole);
    }

    void DrawView(const Viewport& viewport, Transparency method, std::string_view caption)
    {
        if (viewport.width == 0)
            return;
        const CameraPtr camera = Make<Camera>();
        camera->SetPosition(GetCamera().GetPosition());
        camera->SetOrientation(GetCamera().GetOrientation());
        const float aspect = static_cast<float>(viewport.width) / static_cast<float>(viewport.height);
        camera->SetPerspective(2.0f * std::atan(0.33f / aspect), aspect, 0.1f, 500.0f);

        ForwardPipeline& pipeline = method == Transparency::Sorted ? GetPipeline() : mWeighted;
        pipeline.settings = GetPipeline().settings;
        pipeline.settings.transparency = method;
        GetRenderer().SetViewport(viewport);
        pipeline.Draw(GetRenderer(), GetScene(), camera);
        DrawCaption(GetRenderer(), {0.5f, 0.88f}, caption);
    }

    NodePtr mCube = Make<Node>(), mCrossed = Make<Node>(), mDecals = Make<Node>();
    ForwardPipeline mWeighted;
};
} // namespace

int main(int argc, char** argv)
{
    return Translucency().Run(argc, argv);
}
