#include "Workloads.h"

#include <Wildmere/Graphics/ImageProcessing/ImageProcessing.h>
#include <Wildmere/Graphics/Renderers/Renderer.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace bench
{
using namespace wm;

namespace
{
constexpr float gBlurDeviation = 2.0f;

/// A quarter of a million cells, times `scale`.
Int3 GetBlurredSize(Blurred blurred, std::size_t scale)
{
    const bool isVolume = blurred == Blurred::Volume;
    const auto side = static_cast<std::int32_t>(
        std::lround(std::pow(250'000.0 * static_cast<double>(scale), isVolume ? 1.0 / 3.0 : 0.5)));
    return {side, side, isVolume ? side : 1};
}

/// Four channels for each cell.
std::vector<float> MakeBlurredNoise(const Int3& size)
{
    std::minstd_rand random(1); // NOLINT(*-random-generator-seed, cert-msc*)
    std::vector<float> noise(4 * ImageTiling(size).GetCellCount());
    std::ranges::generate(noise, [&] { return static_cast<float>(random() % 2001) / 1000.0f - 1.0f; });
    return noise;
}

Result MeasureRoughness(const std::vector<float>& values)
{
    const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
    return {std::sqrt(squares / static_cast<double>(values.size()))};
}
} // namespace

Result RunBlur(Blurred blurred, std::size_t scale)
{
    Renderer renderer({.width = 1, .height = 1});
    const Int3 size = GetBlurredSize(blurred, scale);
    const std::vector<ImageField> fields{{"blurred"}, {"noise"}};
    const auto measure = [&](ImageProcessing&& image) {
        image.SetValues(MakeBlurredNoise(size), "noise");
        const ImageFilter gaussian = ImageFilter::Gaussian(gBlurDeviation);
        const auto frame = [&](int /*number*/) {
            image.Step(gaussian, {.source = "noise"});
            renderer.Finish();
        };
        return Measure(frame, [&] { return MeasureRoughness(image.ReadValues()); });
    };
    return blurred == Blurred::Volume ? measure(ImageProcessing3(renderer, size, fields))
                                      : measure(ImageProcessing2(renderer, {size.x, size.y}, fields));
}

Result RunBlurBaseline(Blurred blurred, std::size_t scale)
{
    const Int3 size = GetBlurredSize(blurred, scale);
    const std::vector<float> noise = MakeBlurredNoise(size);
    constexpr auto radius = static_cast<std::ptrdiff_t>(4.0f * gBlurDeviation);
    std::vector<float> weights;
    for (std::ptrdiff_t tap = -radius; tap <= radius; ++tap)
        weights.push_back(std::exp(static_cast<float>(-tap * tap) / (2.0f * gBlurDeviation * gBlurDeviation)));
    const float total = std::reduce(weights.begin(), weights.end());

    // `stride` is the floats from a cell to the next along the axis.
    const auto pass = [&](const float* from, float* to, std::ptrdiff_t stride) {
        for (std::ptrdiff_t row = 0; row < std::ssize(noise) / stride; ++row)
        {
            const std::ptrdiff_t along = row % size.x;
            std::fill_n(to + row * stride, stride, 0.0f);
            for (std::ptrdiff_t other = along - radius; const float weight : weights)
            {
                const std::ptrdiff_t mirrored = std::min(std::max(other, -1 - other), 2 * size.x - 1 - other);
                for (std::ptrdiff_t i = 0; i < stride; ++i)
                    to[row * stride + i] += weight / total * from[(row + mirrored - along) * stride + i];
                ++other;
            }
        }
    };
    std::vector<float> result(noise.size());
    std::vector<float> spare(noise.size());
    const auto frame = [&](int /*number*/) {
        pass(noise.data(), result.data(), 4);
        for (std::ptrdiff_t stride = std::ptrdiff_t{4} * size.x; stride < std::ssize(noise); stride *= size.x)
        {
            pass(result.data(), spare.data(), stride);
            std::swap(result, spare);
        }
    };
    return Measure(frame, [&] { return MeasureRoughness(result); });
}
} // namespace bench
