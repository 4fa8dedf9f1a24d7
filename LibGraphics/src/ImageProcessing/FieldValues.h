#pragma once

#include <Wildmere/Graphics/ImageProcessing/ImageTiling.h>

/// Between a tiled texture in system memory and a list of floats, which has each cell's channels in turn.
namespace wm
{
[[nodiscard]] Texture2DPtr TileValues(const ImageTiling& tiling, std::span<const float> values, std::size_t channels);
[[nodiscard]] std::vector<float> ListValues(const ImageTiling& tiling, const Texture& tiled);
} // namespace wm
