// Three jellies, from soft to firm, that are tossed in turn. Each is a block of masses and springs, whose particles are
// the control points of the volume that is drawn.
#include "../Common/Floor.h"
#include "../Common/Props.h"

#include <Wildmere/Applications.h>
#include <Wildmere/Mathematics/Curves/BSplineVolume.h>
#include <Wildmere/Physics/Particles/MassSpring.h>

#include <deque>

namespace
{
using namespace wm;
using namespace wm::samples;

constexpr std::uint32_t gSide = 4; ///< In particles.
constexpr std::uint32_t gCount = gSide * gSide * gSide;

class Pudding
{
public:
    Pudding(Node& scene, const Float3& home, float stiffness, const Float3& color)
        : mHome(home),
          mBlock({gSide, gSide, gSide}, Mould(home),
                 {.mass = 1.0f,
                  .stiffness = stiffness,
                  .shearStiffness = stiffness,
                  .bendStiffness = 0.5f * stiffness,
                  .damping = 1.5f})
    {
        // Springs through the middle keep a hard landing from turning it inside out.
        for (std::uint32_t i = 0; i < gCount / 2; ++i)
            mBlock.AddSpring({{i, gCount - 1 - i}, 0.2f * stiffness});
        mBlock.gravity = {0.0f, -9.81f, 0.0f};
        StandOnFloor(mBlock, 0.005f);
        mVisual = Place(scene, Dress(Make<TriMesh>(), {.baseColor = {color.x, color.y, color.z, 1.0f},
                                                       .roughness = 0.1f,
                                                       .emissive = color * 0.1f,
                                                       .clearcoat = {.strength = 1.0f}}));
    }

    /// Up, with a twist, and back towards its place.
    void Toss(int count)
    {
        const Float3 middle = (mBlock.GetPositions().front() + mBlock.GetPositions().back()) / 2.0f;
        const Float3 spin = (Float3{Hash(count, 1), Hash(count, 2), Hash(count, 3)} - Float3{0.5f, 0.5f, 0.5f}) * 2.0f;
        const Float3 leap{mHome.x - middle.x, 3.4f, mHome.z - middle.z};
        for (std::uint32_t i = 0; i < gCount; ++i)
            mBlock.SetVelocity(i, leap + Cross(spin, mBlock.GetPositions()[i] - middle));
    }

    void Step(float seconds) { mBlock.Step(seconds); }

    void Show() const
    {
        const BSplineBasis basis = BSplineBasis::Open(gSide, 3);
        const std::span<const Float3> points = mBlock.GetPositions();
        TessellateVolume(*mVisual, BSplineVolume<float>({points.begin(), points.end()}, basis, basis, basis));
    }

private:
    /// A cube that is rounded towards a ball, and narrower at the top.
    static std::vector<Float3> Mould(const Float3& foot)
    {
        std::vector<Float3> points;
        for (std::uint32_t i = 0; i < gCount; ++i)
        {
            const auto spread = [](std::uint32_t step) { return 2.0f * static_cast<float>(step) / (gSide - 1) - 1.0f; };
            const Float3 cube{spread(i % gSide), spread(i / gSide % gSide), spread(i / gSide / gSide)};
            const Float3 round = cube * (1.0f - 0.08f * Dot(cube, cube));
            const float width = 0.75f - 0.09f * cube.y;
            points.push_back(foot + Float3{width * round.x, 0.55f * (Mix(cube.y, round.y, 0.5f + 0.5f * cube.y) + 1.0f),
                                           width * round.z});
        }
        return points;
    }

    Float3 mHome;
    MassSpringVolume3 mBlock;
    VisualPtr mVisual;
};

class Jelly : public WindowApplication3
{
public:
    Jelly() : WindowApplication3({.name = "Jelly", .summary = "Wobbling jellies. Space tosses the next."}) {}

private:
    void OnInitialize() override
    {
        AddStage(GetScene(), GetPipeline().settings);
        GetPipeline().settings.sky = false;
        GetRenderer().SetClearColor({0.012f, 0.017f, 0.03f, 1.0f});
        mPuddings.emplace_back(GetScene(), Float3{-1.9f, 0.0f, 0.0f}, 500.0f, Float3{0.7f, 0.02f, 0.05f});
        mPuddings.emplace_back(GetScene(), Float3{}, 800.0f, Float3{0.9f, 0.35f, 0.01f});
        mPuddings.emplace_back(GetScene(), Float3{1.9f, 0.0f, 0.0f}, 1400.0f, Float3{0.08f, 0.5f, 0.05f});
        for (int step = 0; step < 36; ++step) // so that one is landing in the first frame
            Advance(0.05f);
        LookAt({1.6f, 2.3f, 4.9f}, {0.0f, 0.7f, 0.0f});
    }

    void Advance(float seconds)
    {
        mWait -= seconds;
        if (mWait <= 0.0f)
        {
            mPuddings[static_cast<std::size_t>(mTosses) % mPuddings.size()].Toss(mTosses);
            ++mTosses;
            mWait = 1.02f;
        }
        for (Pudding& pudding : mPuddings)
            pudding.Step(seconds);
    }

    void OnUpdate(const FrameTime& frame) override
    {
        if (GetInput().WasPressed(Key::Space))
            mWait = 0.0f;
        Advance(std::min(static_cast<float>(frame.step), 0.05f));
        for (const Pudding& pudding : mPuddings)
            pudding.Show();
    }

    std::deque<Pudding> mPuddings; ///< They do not move in memory.
    float mWait = 0.0f;            ///< Until the next toss.
    int mTosses = 0;
};
} // namespace

int main(int argc, char** argv)
{
    return Jelly().Run(argc, argv);
}
