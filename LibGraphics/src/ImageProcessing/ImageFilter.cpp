#include <Wildmere/Graphics/ImageProcessing/ImageFilter.h>

#include "ImageProcessing/TextureSize.h"
#include "LocalEffects/StockEffects.h"

#include <algorithm>

namespace wm
{
namespace
{
// These keep a pixel's loops within the 65,535 turns that llvmpipe allows, and a step within a driver's patience.
constexpr float gMaxDeviation = 1000.0f;
constexpr std::size_t gMaxWeights = 32768;
constexpr int gMaxKernelSide = 2047;
constexpr int gMaxBoxRadius = 4000;
constexpr int gMaxBallRadius = 15;
constexpr int gMaxMedianRadius = 4;

template <class Number>
void RequireUpTo(std::string_view what, Number value, Number most)
{
    if (!(value >= 0 && value <= most))
        throw Error("{} must be from 0 to {}, not {}", what, most, value);
}

Float3 InvertSpacing(const Float3& spacing)
{
    const auto invert = [](float length) {
        if (!(length > 0.0f) || !std::isnormal(length * length))
            throw Error("a filter's spacing must be positive, and neither tiny nor huge; it is {}", length);
        return 1.0f / length;
    };
    return {invert(spacing.x), invert(spacing.y), invert(spacing.z)};
}

Float3 GetHeatRates(const Float3& spacing)
{
    const auto [x, y, z] = InvertSpacing(spacing);
    return {x * x, y * y, z * z};
}
} // namespace

ImageFilter ImageFilter::Heat(float timeStep, const Float3& spacing)
{
    if (!(timeStep >= 0.0f))
        throw Error("a heat step of {} is unstable, as is any below 0", timeStep);
    ImageFilter filter;
    filter.mTimeStep = timeStep;
    filter.mSpacing = spacing;
    filter.AddPass("Heat").SetConstant("rates", GetHeatRates(spacing) * timeStep);
    return filter;
}

ImageFilter ImageFilter::Gaussian(float deviation)
{
    RequireUpTo("a Gaussian's standard deviation", deviation, gMaxDeviation);
    ImageFilter filter;
    for (int axis = 0; axis < 3; ++axis)
    {
        VisualEffectInstance& pass = filter.AddPass("Gaussian");
        pass.SetOption("axis", axis);
        pass.SetConstant("radius", Int3{static_cast<std::int32_t>(std::ceil(4.0f * deviation))});
        pass.SetConstant("falloff", 0.5f / std::max(deviation * deviation, 1e-12f));
    }
    return filter;
}

ImageFilter ImageFilter::Convolution(const Int3& size, std::span<const float> weights)
{
    if (size.x % 2 != 1 || size.y % 2 != 1 || size.z % 2 != 1)
        throw Error("a convolution's sides must be odd, not {}", Describe(size));
    if (static_cast<double>(size.x) * size.y * size.z != static_cast<double>(weights.size()))
        throw Error("a convolution of {} was given {} weights", Describe(size), weights.size());
    RequireUpTo("a convolution's count of weights", weights.size(), gMaxWeights);
    RequireUpTo("a convolution's side", std::max({size.x, size.y, size.z}), gMaxKernelSide);
    const Texture3DPtr texture = MakeTexture(TextureFormat::R32F, size);
    std::ranges::copy(std::as_bytes(weights), texture->Edit().begin());

    ImageFilter filter;
    filter.mNeedsVolume = size.z > 1;
    VisualEffectInstance& pass = filter.AddPass("Convolve");
    pass.SetConstant("radius", size / 2);
    pass.SetTexture("weights", texture);
    return filter;
}

ImageFilter ImageFilter::Gradient(const Float3& spacing)
{
    ImageFilter filter;
    filter.AddPass("Gradient").SetConstant("rates", InvertSpacing(spacing) * 0.5f);
    return filter;
}

ImageFilter ImageFilter::Median(int radius)
{
    RequireUpTo("a median's radius", radius, gMaxMedianRadius);
    ImageFilter filter;
    VisualEffectInstance& pass = filter.AddPass("Median");
    pass.SetConstant("radius", Int3{radius, radius, radius});
    pass.SetOption("isThreeWide", radius == 1 ? 1.0 : 0.0);
    return filter;
}

ImageFilter ImageFilter::Dilate(int radius, Shape shape)
{
    return Morphology(1.0f, radius, shape);
}

ImageFilter ImageFilter::Erode(int radius, Shape shape)
{
    return Morphology(-1.0f, radius, shape);
}

ImageFilter ImageFilter::Morphology(float sense, int radius, Shape shape)
{
    const bool isBox = shape == Shape::Box;
    RequireUpTo(isBox ? "a box's radius" : "a ball's radius", radius, isBox ? gMaxBoxRadius : gMaxBallRadius);
    constexpr std::array<Int3, 3> eachAxis{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    constexpr std::array<Int3, 1> everyAxis{{{1, 1, 1}}};
    ImageFilter filter;
    for (const Int3& axes : isBox ? std::span<const Int3>(eachAxis) : everyAxis)
    {
        VisualEffectInstance& pass = filter.AddPass("Morphology");
        pass.SetConstant("sense", sense);
        pass.SetConstant("radius", axes * radius);
        pass.SetConstant("reachSquared", radius * radius);
    }
    return filter;
}

VisualEffectInstance& ImageFilter::AddPass(std::string_view technique)
{
    return *mPasses.emplace_back(CreateStockInstance(StockEffect::ImageFilters, technique));
}

std::span<const VisualEffectInstancePtr> ImageFilter::GetPasses(int dimensions) const
{
    if (mNeedsVolume && dimensions == 2)
        throw Error("a convolution with more than one slice needs a volume");
    // Up to this bound, a cell's own weight is not negative. The slack is for rounding.
    const Float3 rates = GetHeatRates(mSpacing);
    const float longest = 0.5f / (rates.x + rates.y + (dimensions == 3 ? rates.z : 0.0f));
    if (mTimeStep > longest * (1.0f + 1e-6f))
        throw Error("a heat step of {} is unstable in {}D: with this spacing it may be at most {}", mTimeStep,
                    dimensions, longest);
    return std::span(mPasses).first(std::min(mPasses.size(), static_cast<std::size_t>(dimensions)));
}
} // namespace wm
