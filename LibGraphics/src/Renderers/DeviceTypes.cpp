#include "Renderers/DeviceTypes.h"

#include <Wildmere/Core/Diagnostics/Format.h>

namespace wm::gpu
{
std::string Describe(const ImageDescription& image, const std::string& name)
{
    return Format("{} ({}x{}x{}, {}{})", name, image.width, image.height, image.depth * image.layers,
                  GetInfo(image.format).name, image.samples > 1 ? Format(", {} samples", image.samples) : "");
}

std::string Describe(std::size_t bufferBytes, const std::string& name)
{
    return Format("{} ({} bytes)", name, bufferBytes);
}
} // namespace wm::gpu
