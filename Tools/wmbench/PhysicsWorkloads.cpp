#include "Workloads.h"

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Physics/BroadPhase/BoxManager.h>
#include <Wildmere/Physics/Fluids/Fluid.h>

#ifdef WMBENCH_BULLET
#include <btBulletCollisionCommon.h>
#endif

#include <algorithm>
#include <numeric>
#include <random>

namespace bench
{
using namespace wm;

namespace
{
/// Boxes with sides of 0.5 to 1.5 m, which fill a twentieth of a cube and bounce about in it at up to 1 m/s each way.
class Swarm
{
public:
    explicit Swarm(std::size_t scale) : reach(30.0f * std::cbrt(static_cast<float>(scale)))
    {
        std::mt19937 random;
        const auto pick = [&](float middle, float most) {
            return detail::MakeVector<float, 3>(
                [&](std::size_t) { return middle + most * (static_cast<float>(random() >> 8U) * 0x1p-23f - 1.0f); });
        };
        for (std::size_t i = 0; i < 10'000 * scale; ++i)
        {
            const Float3 center = pick(0.0f, reach);
            const Float3 half = pick(0.5f, 0.25f);
            boxes.push_back({center - half, center + half});
            mSteps.push_back(pick(0.0f, 1.0f / 60.0f));
        }
    }

    void Move()
    {
        for (std::size_t i = 0; i < boxes.size(); ++i)
        {
            for (std::size_t axis = 0; axis < 3; ++axis)
            {
                if (mSteps[i][axis] > 0.0f ? boxes[i].lower[axis] > reach : boxes[i].upper[axis] < -reach)
                    mSteps[i][axis] = -mSteps[i][axis];
            }
            boxes[i] = {boxes[i].lower + mSteps[i], boxes[i].upper + mSteps[i]};
        }
    }

    float reach;
    std::vector<AxisAlignedBox3<float>> boxes;

private:
    std::vector<Float3> mSteps;
};

#ifdef WMBENCH_BULLET
Result RunBulletBroadphase(Swarm swarm, btBroadphaseInterface& broadphase)
{
    const auto convert = [](const Float3& v) { return btVector3(v.x, v.y, v.z); };
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    std::vector<btBroadphaseProxy*> proxies;
    proxies.reserve(swarm.boxes.size());
    for (AxisAlignedBox3<float>& box : swarm.boxes)
    {
        proxies.push_back(broadphase.createProxy(convert(box.lower), convert(box.upper), BOX_SHAPE_PROXYTYPE, &box, 1,
                                                 1, &dispatcher));
    }
    const auto frame = [&](int) {
        for (std::size_t i = 0; i < proxies.size(); ++i)
            broadphase.setAabb(proxies[i], convert(swarm.boxes[i].lower), convert(swarm.boxes[i].upper), &dispatcher);
        broadphase.calculateOverlappingPairs(&dispatcher);
    };
    // Bullet also keeps pairs that are only near.
    const auto countPairs = [&] {
        const btBroadphasePairArray& pairs = broadphase.getOverlappingPairCache()->getOverlappingPairArray();
        Result result;
        for (int i = 0; i < pairs.size(); ++i)
        {
            const auto& a = *static_cast<const AxisAlignedBox3<float>*>(pairs[i].m_pProxy0->m_clientObject);
            const auto& b = *static_cast<const AxisAlignedBox3<float>*>(pairs[i].m_pProxy1->m_clientObject);
            if (TestAabbAgainstAabb2(convert(a.lower), convert(a.upper), convert(b.lower), convert(b.upper)))
                ++result.check;
        }
        return result;
    };
    const Result result = Measure(frame, countPairs, [&] { swarm.Move(); });
    for (btBroadphaseProxy* proxy : proxies)
        broadphase.destroyProxy(proxy, &dispatcher);
    return result;
}
#endif

/// A plume that rises past a ball, in a box whose top is open.
template <std::size_t Size>
Result RunPlume(std::size_t cells)
{
    const auto side = static_cast<std::int32_t>(std::lround(std::pow(static_cast<double>(cells), 1.0 / Size)));
    const auto at = [](float height) {
        return detail::MakeVector<float, Size>([&](std::size_t axis) { return axis == 1 ? height : 0.5f; });
    };
    FluidTank<Size> tank{.cells = detail::MakeVector<std::int32_t, Size>([&](std::size_t) { return side; }),
                         .cellSize = 1.0f / static_cast<float>(side)};
    tank.highSides[1] = FluidSide::Open;
    BasicFluid<Size> fluid(tank);
    fluid.settings = {.buoyancy = at(2.0f) - at(0.0f), .confinement = 2.0f};
    fluid.SetObstacles([&](const auto& place) { return Length(place - at(0.5f)) < 0.1f; });
    const auto frame = [&](int) {
        fluid.Emit({.center = at(0.15f), .radius = 0.1f, .densities = Float4{1.0f}});
        if (!fluid.Step(1.0f / 60.0f).converged)
            throw Error("the fluid's pressure did not converge");
    };
    for (int early = 0; early < 30; ++early)
        frame(0);
    return Measure(frame, [&] {
        const std::vector<float> smoke = fluid.ReadDensities();
        return Result{.check = std::accumulate(smoke.begin(), smoke.end(), 0.0) / static_cast<double>(smoke.size())};
    });
}
} // namespace

Result RunBroadphase(std::size_t scale)
{
    Swarm swarm(scale);
    BoxManager manager;
    for (const AxisAlignedBox3<float>& box : swarm.boxes)
        manager.Insert(box);
    const auto frame = [&](int) {
        for (std::uint32_t i = 0; i < swarm.boxes.size(); ++i)
            manager.SetBox(i, swarm.boxes[i]);
        manager.Update();
    };
    return Measure(
        frame, [&] { return Result{.check = static_cast<double>(manager.GetPairs().size())}; }, [&] { swarm.Move(); });
}

#ifdef WMBENCH_BULLET
Result RunBroadphaseBaseline(std::size_t scale)
{
    const Swarm swarm(scale);
    btDbvtBroadphase tree;
    btDbvtBroadphase deferredTree;
    deferredTree.m_deferedcollide = true;
    std::vector results{RunBulletBroadphase(swarm, tree), RunBulletBroadphase(swarm, deferredTree)};
    if (scale == 1) // filling this one takes time as the square of the boxes
    {
        const btVector3 corner = btVector3(1.0f, 1.0f, 1.0f) * (swarm.reach + 2.0f);
        bt32BitAxisSweep3 sweep(-corner, corner, static_cast<unsigned>(swarm.boxes.size()), nullptr, true);
        results.push_back(RunBulletBroadphase(swarm, sweep));
    }
    return std::ranges::min(results, {}, &Result::milliseconds);
}
#endif

Result RunFluid(Dimensions dimensions, std::size_t cells)
{
    return dimensions == Dimensions::Two ? RunPlume<2>(cells) : RunPlume<3>(cells);
}
} // namespace bench
