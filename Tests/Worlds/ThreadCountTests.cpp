#include "WorldSupport.h"

#include <atomic>
#include <thread>

namespace wm::test
{
namespace
{
JobRunner RunOn(std::size_t threads, std::size_t& batches)
{
    return [threads, &batches](std::size_t count, const std::function<void(std::size_t)>& job) {
        ++batches;
        std::atomic<std::size_t> next = 0;
        std::vector<std::jthread> running;
        while (running.size() < threads)
        {
            running.emplace_back([&] {
                for (std::size_t taken = next++; taken < count; taken = next++)
                    job(threads == 1 ? taken : count - 1 - taken);
            });
        }
    };
}

/// The bits of where each visible thing is, frame after frame, in a scene large enough for every job to be shared out.
std::vector<std::array<std::uint32_t, 4>> PlayLargeScene()
{
    const auto scene = Make<Node>();
    const NodePtr field = Hang(*scene, Make<Node>());
    const auto place = [](int index) {
        const auto number = static_cast<float>(index);
        return APoint(40 * std::sin(number), 30 * std::sin(1.7f * number), -60 + 9 * std::sin(2.3f * number));
    };
    const GeometryPtr box = StandardMesh::Box({0.1f, 0.1f, 0.1f})->GetGeometry();
    for (int i = 0; i < 70'000; ++i)
        Hang(*field, Make<Visual>(box), place(i));
    const NodePtr flag = MakeWavingFlag();
    for (int i = 0; i < 200; ++i)
        Hang(*scene, Clone(flag), place(i));

    std::vector<std::array<std::uint32_t, 4>> bits;
    const auto note = [&](const Spatial& spatial) {
        bits.push_back(std::bit_cast<std::array<std::uint32_t, 4>>(spatial.GetWorldBound()));
    };
    Culler culler;
    for (int frame = 0; frame < 3; ++frame)
    {
        field->SetRotate(AboutZ(0.1f * static_cast<float>(frame)));
        scene->Update(frame);
        note(*scene);
        for (const Visual* visual : culler.ComputeVisibleSet(*scene, Camera()).GetVisuals())
            note(*visual);
    }
    return bits;
}

TEST(ThreadCount, AFrameHasTheSameBitsOnOneThreadAsOnFiveThreads)
{
    std::size_t batches = 0;
    SetJobRunner(RunOn(1, batches));
    const auto alone = PlayLargeScene();
    SetJobRunner(RunOn(5, batches));
    const auto shared = PlayLargeScene();
    SetJobRunner({});
    EXPECT_GE(batches, 2U * 3 * 2); // an update, the players and a cull, in each frame after the first
    EXPECT_GT(alone.size(), 30'000U);
    EXPECT_TRUE(alone == shared);
}
} // namespace
} // namespace wm::test
