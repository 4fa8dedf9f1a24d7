// Smoke from a chimney, in a breeze that blows round it: a fluid on the CPU, drawn from a volume texture.
#include "../Common/Props.h"

#include <Wildmere/Applications.h>
#include <Wildmere/Physics/Fluids/Fluid.h>

namespace
{
using namespace wm;
using namespace wm::samples;

constexpr std::uint32_t gLength = 72, gHeight = 48, gWidth = 28; ///< In cells.
constexpr float gCell = 0.1f, gOpacity = 9.0f, gFlueRadius = 0.3f;
constexpr Float3 gSize = Float3{gLength, gHeight, gWidth} * gCell;
constexpr Float3 gMouth{1.0f, 0.9f, gSize.z / 2.0f}, gBreeze{1.2f, 0.0f, 0.0f};

class Chimney : public WindowApplication3
{
public:
    Chimney() : WindowApplication3({.name = "Chimney", .summary = "Smoke from a fluid on the CPU.", .samples = 1}) {}

private:
    void OnInitialize() override
    {
        mAir.settings = {.fading = 0.08f, .buoyancy = {0.0f, 1.3f, 0.0f}, .wind = gBreeze, .confinement = 1.5f};
        mAir.SetObstacles([](const Float3& at) {
            return at.y < gMouth.y && Length(Float2{at.x - gMouth.x, at.z - gMouth.z}) < gFlueRadius;
        });
        mAir.SetVelocity([](const Float3&) { return gBreeze; });
        for (int step = 0; step < 56; ++step) // so that the first frame has smoke in it
            Advance(0.08f);

        ForwardSettings& settings = GetPipeline().settings;
        settings.environment = PaintSunset(GetRenderer(), {-0.9f, 0.3f, 0.35f});
        settings.occlusion.enabled = false;
        settings.fxaa = true;
        AddBrickwork();
        const VisualEffectInstancePtr plume = LoadEffect("Plume.wmfx")->CreateInstance();
        plume->SetConstant("size", gSize);
        plume->SetConstant("opacity", gOpacity);
        plume->SetTexture("smoke", mVolume);
        Place(GetScene(), Dress(StandardMesh::Box(gSize / 2.0f), plume), APoint(gSize / 2.0f));
        LookAt({1.8f, 0.9f, 8.4f}, {3.4f, 2.2f, gMouth.z});
    }

    void AddBrickwork()
    {
        const auto bricks = [](float u, float v) {
            const float row = 16.0f * v;
            const float column = 10.0f * u + 0.5f * std::floor(row);
            const float shade = Hash(static_cast<int>(column) % 10, static_cast<int>(row));
            const bool isMortar = Fraction(row) < 0.14f || Fraction(column) < 0.06f;
            return isMortar ? SrgbColor(170, 160, 150) : Mix(SrgbColor(130, 56, 40), SrgbColor(180, 96, 62), shade);
        };
        const MaterialMap wall{.texture = Paint(bricks), .sampler = gTrilinear, .scale = {1.0f, 5.0f}};
        Place(GetScene(), Dress(StandardMesh::Cylinder(gFlueRadius, 6.0f), {.roughness = 0.9f, .baseColorMap = wall}),
              APoint(gMouth) - AVector(0.0f, 3.0f, 0.0f));
        Place(GetScene(), Dress(StandardMesh::Torus(gFlueRadius, 0.06f), {.baseColor = SrgbColor(70, 62, 60)}),
              APoint(gMouth));
    }

    void Advance(float seconds)
    {
        mSeconds += seconds;
        const auto flicker = [&](float which) { return Noise({3.0f * mSeconds, which, 0.0f}) - 0.5f; };
        mAir.Emit({.center = gMouth + Float3{0.0f, 0.1f, 0.0f},
                   .radius = 1.15f * gFlueRadius,
                   .velocity = Float3{2.0f * flicker(0.0f), 2.2f + 2.0f * flicker(7.0f), 2.0f * flicker(13.0f)},
                   .densities = Float4{1.0f}});
        mAir.Step(seconds);
    }

    /// The sun is taken to shine along a diagonal of the cells, so that one pass finds the shadows.
    void OnUpdate(const FrameTime& frame) override
    {
        Advance(std::min(static_cast<float>(frame.step), 0.08f));
        const std::vector<float> densities = mAir.ReadDensities();
        std::vector<float> lights(densities.size(), 1.0f);
        for (std::uint32_t i = gLength * gHeight * gWidth; i-- > 0;)
        {
            const auto [x, y, z] = std::array{i % gLength, i / gLength % gHeight, i / gLength / gHeight};
            if (const std::uint32_t sunward = i + gLength * (gHeight + 1) - 1;
                x > 0 && y + 1 < gHeight && z + 1 < gWidth)
                lights[i] = lights[sunward] / (1.0f + gOpacity * gCell * (densities[sunward] + densities[i]) * 0.6f);
            mVolume->SetTexel({densities[i], lights[i]}, x, y, z);
        }
    }

    Fluid3 mAir{{.cells = {gLength, gHeight, gWidth},
                 .cellSize = gCell,
                 .lowSides = {FluidSide::Open, FluidSide::SlipperyWall, FluidSide::SlipperyWall},
                 .highSides = {FluidSide::Open, FluidSide::Open, FluidSide::SlipperyWall}}};
    TexturePtr mVolume =
        Make<Texture3D>(TextureFormat::RG16F, gLength, gHeight, gWidth, TextureOptions{.usage = Usage::Streaming});
    float mSeconds = 0.0f;
};
} // namespace

int main(int argc, char** argv)
{
    return Chimney().Run(argc, argv);
}
