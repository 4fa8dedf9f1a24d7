#pragma once

#include <Wildmere/Graphics/Effects/VisualEffectInstance.h>

namespace wm
{
/// A stock filter for ImageProcessing::Step, in 2D or 3D. Each channel is filtered alone, and lengths are in cells.
/// Making one allocates and using one does not. The makers throw Error for an argument that is out of range.
class ImageFilter
{
public:
    enum class Shape : std::uint8_t
    {
        Box, ///< A pass along each axis.
        Ball ///< Reads every cell within the radius, which is at most 15.
    };

    /// An explicit step of the heat equation, whose diffusivity is 1. Step refuses an unstable one: with a spacing of
    /// 1, that is beyond 1/4 in 2D and 1/6 in 3D.
    [[nodiscard]] static ImageFilter Heat(float timeStep, const Float3& spacing = {1.0f, 1.0f, 1.0f});
    /// A pass along each axis, which reaches 4 standard deviations.
    [[nodiscard]] static ImageFilter Gaussian(float deviation);
    /// A lone 1 becomes `weights`, which run x first, and then y and z. Each side is odd, and z's is 1 in 2D.
    [[nodiscard]] static ImageFilter Convolution(const Int3& size, std::span<const float> weights);
    /// Central differences of the first channel along x, y and z, and then their length.
    [[nodiscard]] static ImageFilter Gradient(const Float3& spacing = {1.0f, 1.0f, 1.0f});
    /// Of a box, whose radius is at most 4.
    [[nodiscard]] static ImageFilter Median(int radius = 1);
    /// The greatest value nearby, and the least.
    [[nodiscard]] static ImageFilter Dilate(int radius = 1, Shape shape = Shape::Box);
    [[nodiscard]] static ImageFilter Erode(int radius = 1, Shape shape = Shape::Box);

private:
    friend class ImageProcessing;

    ImageFilter() = default;

    [[nodiscard]] static ImageFilter Morphology(float sense, int radius, Shape shape);
    VisualEffectInstance& AddPass(std::string_view technique);
    /// Throws Error if the filter does not suit such an image.
    [[nodiscard]] std::span<const VisualEffectInstancePtr> GetPasses(int dimensions) const;

    std::vector<VisualEffectInstancePtr> mPasses; ///< One, or one for each axis.
    float mTimeStep = 0.0f;
    Float3 mSpacing{1.0f, 1.0f, 1.0f};
    bool mNeedsVolume = false;
};
} // namespace wm
