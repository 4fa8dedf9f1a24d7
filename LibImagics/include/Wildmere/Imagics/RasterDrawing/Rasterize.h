#pragma once

#include <Wildmere/Imagics/Images/Image.h>

#include <optional>
#include <vector>

namespace wm
{
// The Rasterize functions list a figure's pixels, each once. Given the size of an image, they list only those in it,
// in a time that does not depend on how far the figure reaches. Given none, they throw Error for a figure that is
// wider than twice gMaxImageSide. They also refuse a side that no image may have.

/// In 2 to 4 dimensions: the nearest pixel at each step along the longest axis, from `from` to `to` inclusive.
/// Swapping the ends gives the same pixels.
template <std::size_t N>
[[nodiscard]] std::vector<GridPoint<N>> RasterizeLine(const GridPoint<N>& from, const GridPoint<N>& to,
                                                      std::type_identity_t<std::optional<GridPoint<N>>> size = {});

/// The nearest pixel wherever the outline crosses a row or a column, in the order of an image's pixels. They are
/// 8-connected, so they hold a 4-connected flood. Throws Error if a radius is negative.
[[nodiscard]] std::vector<Int2> RasterizeEllipse(const Int2& center, const Int2& radii, std::optional<Int2> size = {});

/// Directions from a centre, in radians from +x towards +y.
struct ArcAngles
{
    float start = 0.0f;
    float sweep = 0.0f; ///< It may be negative, or more than a turn.
};

/// Those of the ellipse's pixels that lie in these directions. Throws Error if an angle is not finite.
[[nodiscard]] std::vector<Int2> RasterizeArc(const Int2& center, const Int2& radii, const ArcAngles& angles,
                                             std::optional<Int2> size = {});

// The Draw functions set the pixels of a figure that are in the image.

template <class T, std::size_t N>
void DrawLine(Image<T, N>& image, const GridPoint<N>& from, const GridPoint<N>& to,
              const std::type_identity_t<T>& value)
{
    for (const GridPoint<N>& place : RasterizeLine(from, to, image.GetSize()))
        image[place] = value;
}

template <class T>
void DrawEllipse(Image2<T>& image, const Int2& center, const Int2& radii, const std::type_identity_t<T>& value)
{
    for (const Int2& place : RasterizeEllipse(center, radii, image.GetSize()))
        image[place] = value;
}

template <class T>
void DrawCircle(Image2<T>& image, const Int2& center, std::int32_t radius, const std::type_identity_t<T>& value)
{
    DrawEllipse(image, center, {radius, radius}, value);
}

template <class T>
void DrawArc(Image2<T>& image, const Int2& center, const Int2& radii, const ArcAngles& angles,
             const std::type_identity_t<T>& value)
{
    for (const Int2& place : RasterizeArc(center, radii, angles, image.GetSize()))
        image[place] = value;
}
} // namespace wm
