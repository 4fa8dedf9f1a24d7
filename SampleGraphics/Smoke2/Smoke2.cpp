// Three plumes of coloured smoke rise around obstacles. Dragging stirs them, and adds more.
#include "../Common/Fluid.h"
#include "../Common/Patterns.h"

#include <Wildmere/Applications.h>

namespace
{
using namespace wm;
using namespace wm::samples;

constexpr std::uint32_t gWidth = 128, gHeight = 72;
constexpr Float2 gFlowSize{gWidth, gHeight};
/// The middle and the radius of each, in cells.
constexpr std::array<Float3, 3> gDiscs{{{31.0f, 42.0f, 5.0f}, {65.0f, 34.0f, 7.0f}, {97.0f, 45.0f, 4.0f}}};

TexturePtr PaintObstacles()
{
    auto mask = Make<Texture2D>(TextureFormat::R8, gWidth, gHeight);
    for (std::uint32_t i = 0; i < gWidth * gHeight; ++i)
    {
        const Float2 place{gFlowSize.x * Middle(i % gWidth, gWidth), gFlowSize.y * Middle(i / gWidth, gHeight)};
        const auto covers = [&](const Float3& disc) { return Length(place - Float2{disc.x, disc.y}) < disc.z; };
        mask->SetTexel({std::ranges::any_of(gDiscs, covers) ? 0.0f : 1.0f}, i % gWidth, i / gWidth);
    }
    return mask;
}

class Smoke2 : public WindowApplication
{
public:
    Smoke2() : WindowApplication({.name = "Smoke2", .summary = "A 2D fluid on the GPU. Drag to stir.", .samples = 1}) {}

private:
    void OnInitialize() override
    {
        mFluid.emplace(GetRenderer(), FluidOptions{.size = {gWidth, gHeight, 1},
                                                   .detail = 4,
                                                   .mask = PaintObstacles(),
                                                   .buoyancy = 36.0f,
                                                   .confinement = 4.0f});
        mShown = LoadEffect("FlatSmoke.wmfx")->CreateInstance();
        mShown->SetConstant("discs", gDiscs);
        mShown->SetConstant("flowSize", gFlowSize);
        for (int step = 0; step < 75; ++step) // so that the first frame has smoke in it
            Advance(0.06f);
    }

    /// The window shows the most of the flow that has its shape.
    void OnResize(Extent framebuffer) override
    {
        const Float2 pixels{static_cast<float>(framebuffer.width), static_cast<float>(framebuffer.height)};
        mShownSize = pixels * std::min(gFlowSize.x / pixels.x, gFlowSize.y / pixels.y);
        mShown->SetConstant("shownSize", mShownSize);
    }

    void OnUpdate(const FrameTime& frame) override
    {
        const float seconds = std::clamp(static_cast<float>(frame.step), 1e-3f, 0.05f);
        const Extent window = GetWindowSize();
        const float cellsPerUnit = mShownSize.y / static_cast<float>(std::max(window.height, 1U));
        const Float2 place = (gFlowSize - mShownSize) * 0.5f + GetInput().GetPointer() * cellsPerUnit;
        const Float2 drag = GetInput().GetDrag(MouseButton::Left) * (cellsPerUnit / seconds);
        const Float2 velocity = Normalize(drag) * std::min(Length(drag), 90.0f);
        mFluid->sources.back() = {.place = {place.x, place.y},
                                  .radius = GetInput().IsDown(MouseButton::Left) ? 3.5f : 0.0f,
                                  .velocity = {velocity.x, velocity.y},
                                  .smoke = Rainbow(0.2f * mSeconds)};
        Advance(seconds);
    }

    void Advance(float seconds)
    {
        mSeconds += seconds;
        for (std::uint32_t i = 0; i < 3; ++i)
        {
            const float across = Middle(i + 1, 5);
            mFluid->sources[i] = {.place = {gFlowSize.x * (1.25f * across - 0.125f), gFlowSize.y - 5.0f},
                                  .radius = 3.5f,
                                  .velocity = {6.0f * std::sin(1.3f * mSeconds + 9.0f * across), -16.0f},
                                  .smoke = Rainbow(0.42f + 1.15f * (across - 0.2f) + 0.04f * mSeconds)};
        }
        mFluid->Step(seconds);
    }

    void OnDraw() override
    {
        mFluid->GetSmoke().Supply(*mShown);
        mScreen.Cover(GetRenderer(), mShown);
    }

    std::optional<Fluid> mFluid;
    Float2 mShownSize; ///< In cells.
    float mSeconds = 0.0f;
    VisualEffectInstancePtr mShown;
    ScreenTarget mScreen;
};
} // namespace

int main(int argc, char** argv)
{
    return Smoke2().Run(argc, argv);
}
