#include "Renderers/DeviceTypes.h"

#include <Wildmere/Core/Diagnostics/Format.h>

#include <bit>

namespace wm::gpu
{
namespace
{
std::string WriteLiteral(const Specialization& constant)
{
    switch (constant.scalar)
    {
    case fx::Scalar::Float: return Format("({:.9e})", std::bit_cast<float>(constant.bits));
    case fx::Scalar::Int: return Format("int({}u)", constant.bits);
    case fx::Scalar::UInt: return Format("{}u", constant.bits);
    case fx::Scalar::Boolean: break;
    }
    return constant.bits != 0 ? "true" : "false";
}
} // namespace

std::string Describe(const ImageDescription& image, const std::string& name)
{
    return Format("{} ({}x{}x{}, {}{})", name, image.width, image.height, image.depth * image.layers,
                  GetInfo(image.format).name, image.samples > 1 ? Format(", {} samples", image.samples) : "");
}

std::string Describe(std::size_t bufferBytes, const std::string& name)
{
    return Format("{} ({} bytes)", name, bufferBytes);
}

std::string WriteDefines(std::span<const Specialization> constants)
{
    std::string defines;
    for (std::size_t id = 0; id < constants.size(); ++id)
        defines += Format("#define SPIRV_CROSS_CONSTANT_ID_{} {}\n", id, WriteLiteral(constants[id]));
    return defines;
}

PipelineDescription DescribeCovering(TextureFormat target)
{
    const bool depth = GetInfo(target).depth;
    return {.states = {.cull = {CullFace::Neither}, .depth = {DepthTest::Pass, depth}},
            .formats =
                depth ? AttachmentFormats{.depth = target} : AttachmentFormats{.colorCount = 1, .colors = {target}}};
}
} // namespace wm::gpu
