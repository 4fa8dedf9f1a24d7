#include "TestImages.h"

#include <Wildmere/Core/Threading/ParallelFor.h>

namespace wm::test
{
TEST(ImagicsThreads, GiveWhatOneThreadDoesInAnotherOrder)
{
    const Image3<float> grey = FastBlur(MakeNoise(Int3{64, 48, 50}), 1.5f);
    const BinaryImage3 binary = Threshold(grey, 0.5f);
    const auto work = [&] {
        const LevelSurface surface = ExtractLevelSurface(grey, {.level = 0.53f});
        return std::tuple(LabelComponents(binary).labels, Open(binary), DistanceTransform(binary), FastBlur(grey, 2.0f),
                          CurvatureFlow(grey, {.steps = 2, .mask = &binary}), surface.positions, surface.normals,
                          surface.indices);
    };
    const auto onAllCores = work();

    std::size_t jobs = 0;
    SetJobRunner([&](std::size_t count, const std::function<void(std::size_t)>& job) {
        for (jobs += count; count > 0; --count)
            job(count - 1);
    });
    const auto backwards = work();
    SetJobRunner({});
    EXPECT_GT(jobs, 20U);
    EXPECT_TRUE(backwards == onAllCores);
}
} // namespace wm::test
