#include "Renderers/Vulkan/Translate.h"

namespace wm::gpu
{
VkFormat Translate(TextureFormat format) noexcept
{
    switch (format)
    {
    case TextureFormat::R8: return VK_FORMAT_R8_UNORM;
    case TextureFormat::RG8: return VK_FORMAT_R8G8_UNORM;
    case TextureFormat::RGB8:
    case TextureFormat::RGBA8: return VK_FORMAT_R8G8B8A8_UNORM;
    case TextureFormat::RGB8Srgb:
    case TextureFormat::RGBA8Srgb: return VK_FORMAT_R8G8B8A8_SRGB;
    case TextureFormat::R16: return VK_FORMAT_R16_UNORM;
    case TextureFormat::RG16: return VK_FORMAT_R16G16_UNORM;
    case TextureFormat::RGBA16: return VK_FORMAT_R16G16B16A16_UNORM;
    case TextureFormat::R16F: return VK_FORMAT_R16_SFLOAT;
    case TextureFormat::RG16F: return VK_FORMAT_R16G16_SFLOAT;
    case TextureFormat::RGBA16F: return VK_FORMAT_R16G16B16A16_SFLOAT;
    case TextureFormat::R32F: return VK_FORMAT_R32_SFLOAT;
    case TextureFormat::RG32F: return VK_FORMAT_R32G32_SFLOAT;
    case TextureFormat::RGBA32F: return VK_FORMAT_R32G32B32A32_SFLOAT;
    case TextureFormat::RGB10A2: return VK_FORMAT_A2B10G10R10_UNORM_PACK32;
    case TextureFormat::RG11B10F: return VK_FORMAT_B10G11R11_UFLOAT_PACK32;
    case TextureFormat::Depth16: return VK_FORMAT_D16_UNORM;
    case TextureFormat::Depth32F: return VK_FORMAT_D32_SFLOAT;
    case TextureFormat::Depth32FStencil8: return VK_FORMAT_D32_SFLOAT_S8_UINT;
    case TextureFormat::BC1: return VK_FORMAT_BC1_RGBA_UNORM_BLOCK;
    case TextureFormat::BC1Srgb: return VK_FORMAT_BC1_RGBA_SRGB_BLOCK;
    case TextureFormat::BC2: return VK_FORMAT_BC2_UNORM_BLOCK;
    case TextureFormat::BC2Srgb: return VK_FORMAT_BC2_SRGB_BLOCK;
    case TextureFormat::BC3: return VK_FORMAT_BC3_UNORM_BLOCK;
    case TextureFormat::BC3Srgb: return VK_FORMAT_BC3_SRGB_BLOCK;
    case TextureFormat::BC4: return VK_FORMAT_BC4_UNORM_BLOCK;
    case TextureFormat::BC5: return VK_FORMAT_BC5_UNORM_BLOCK;
    case TextureFormat::BC6H: return VK_FORMAT_BC6H_UFLOAT_BLOCK;
    case TextureFormat::BC7: return VK_FORMAT_BC7_UNORM_BLOCK;
    case TextureFormat::BC7Srgb: break;
    }
    return VK_FORMAT_BC7_SRGB_BLOCK;
}

VkFormat Translate(AttributeType type) noexcept
{
    // Every device reads all of these from vertex buffers.
    switch (type)
    {
    case AttributeType::Float32: return VK_FORMAT_R32_SFLOAT;
    case AttributeType::Float32x2: return VK_FORMAT_R32G32_SFLOAT;
    case AttributeType::Float32x3: return VK_FORMAT_R32G32B32_SFLOAT;
    case AttributeType::Float32x4: return VK_FORMAT_R32G32B32A32_SFLOAT;
    case AttributeType::Float16x2: return VK_FORMAT_R16G16_SFLOAT;
    case AttributeType::Float16x4: return VK_FORMAT_R16G16B16A16_SFLOAT;
    case AttributeType::Unorm8x4: return VK_FORMAT_R8G8B8A8_UNORM;
    case AttributeType::Snorm8x4: return VK_FORMAT_R8G8B8A8_SNORM;
    case AttributeType::Unorm16x2: return VK_FORMAT_R16G16_UNORM;
    case AttributeType::Unorm16x4: return VK_FORMAT_R16G16B16A16_UNORM;
    case AttributeType::Snorm16x2: return VK_FORMAT_R16G16_SNORM;
    case AttributeType::Snorm16x4: return VK_FORMAT_R16G16B16A16_SNORM;
    case AttributeType::UInt8x4: return VK_FORMAT_R8G8B8A8_UINT;
    case AttributeType::UInt16x2: return VK_FORMAT_R16G16_UINT;
    case AttributeType::UInt16x4: return VK_FORMAT_R16G16B16A16_UINT;
    case AttributeType::UInt32: return VK_FORMAT_R32_UINT;
    case AttributeType::UInt32x2: return VK_FORMAT_R32G32_UINT;
    case AttributeType::UInt32x3: return VK_FORMAT_R32G32B32_UINT;
    case AttributeType::UInt32x4: return VK_FORMAT_R32G32B32A32_UINT;
    case AttributeType::Int32: return VK_FORMAT_R32_SINT;
    case AttributeType::Int32x2: return VK_FORMAT_R32G32_SINT;
    case AttributeType::Int32x3: return VK_FORMAT_R32G32B32_SINT;
    case AttributeType::Int32x4: break;
    }
    return VK_FORMAT_R32G32B32A32_SINT;
}

VkImageViewType Translate(TextureType type) noexcept
{
    switch (type)
    {
    case TextureType::Texture1D: return VK_IMAGE_VIEW_TYPE_1D;
    case TextureType::Texture2D: return VK_IMAGE_VIEW_TYPE_2D;
    case TextureType::Texture3D: return VK_IMAGE_VIEW_TYPE_3D;
    case TextureType::TextureCube: return VK_IMAGE_VIEW_TYPE_CUBE;
    case TextureType::Texture2DArray: return VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    case TextureType::TextureCubeArray: break;
    }
    return VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
}

VkPrimitiveTopology Translate(Topology topology) noexcept
{
    switch (topology)
    {
    case Topology::Triangles: return VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    case Topology::TriangleStrip: return VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
    case Topology::Lines: return VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
    case Topology::LineStrip: return VK_PRIMITIVE_TOPOLOGY_LINE_STRIP;
    case Topology::Points: break;
    }
    return VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
}

VkBlendFactor Translate(BlendFactor factor) noexcept
{
    switch (factor)
    {
    case BlendFactor::Zero: return VK_BLEND_FACTOR_ZERO;
    case BlendFactor::One: return VK_BLEND_FACTOR_ONE;
    case BlendFactor::SourceColor: return VK_BLEND_FACTOR_SRC_COLOR;
    case BlendFactor::OneMinusSourceColor: return VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR;
    case BlendFactor::TargetColor: return VK_BLEND_FACTOR_DST_COLOR;
    case BlendFactor::OneMinusTargetColor: return VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR;
    case BlendFactor::SourceAlpha: return VK_BLEND_FACTOR_SRC_ALPHA;
    case BlendFactor::OneMinusSourceAlpha: return VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    case BlendFactor::TargetAlpha: return VK_BLEND_FACTOR_DST_ALPHA;
    case BlendFactor::OneMinusTargetAlpha: return VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA;
    case BlendFactor::SourceAlphaSaturate: return VK_BLEND_FACTOR_SRC_ALPHA_SATURATE;
    case BlendFactor::Constant: return VK_BLEND_FACTOR_CONSTANT_COLOR;
    case BlendFactor::OneMinusConstant: break;
    }
    return VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_COLOR;
}

VkBlendOp Translate(BlendOperation operation) noexcept
{
    switch (operation)
    {
    case BlendOperation::Add: return VK_BLEND_OP_ADD;
    case BlendOperation::Subtract: return VK_BLEND_OP_SUBTRACT;
    case BlendOperation::ReverseSubtract: return VK_BLEND_OP_REVERSE_SUBTRACT;
    case BlendOperation::Minimum: return VK_BLEND_OP_MIN;
    case BlendOperation::Maximum: break;
    }
    return VK_BLEND_OP_MAX;
}

VkCullModeFlags Translate(CullFace face) noexcept
{
    switch (face)
    {
    case CullFace::Neither: return VK_CULL_MODE_NONE;
    case CullFace::Back: return VK_CULL_MODE_BACK_BIT;
    case CullFace::Front: break;
    }
    return VK_CULL_MODE_FRONT_BIT;
}

VkCompareOp Translate(DepthTest test) noexcept
{
    // Depth is reversed: nearer is greater.
    switch (test)
    {
    case DepthTest::Fail: return VK_COMPARE_OP_NEVER;
    case DepthTest::Nearer: return VK_COMPARE_OP_GREATER;
    case DepthTest::NearerOrEqual: return VK_COMPARE_OP_GREATER_OR_EQUAL;
    case DepthTest::Equal: return VK_COMPARE_OP_EQUAL;
    case DepthTest::NotEqual: return VK_COMPARE_OP_NOT_EQUAL;
    case DepthTest::FartherOrEqual: return VK_COMPARE_OP_LESS_OR_EQUAL;
    case DepthTest::Farther: return VK_COMPARE_OP_LESS;
    case DepthTest::Pass: break;
    }
    return VK_COMPARE_OP_ALWAYS;
}

VkCompareOp Translate(StencilTest test) noexcept
{
    switch (test)
    {
    case StencilTest::Fail: return VK_COMPARE_OP_NEVER;
    case StencilTest::Less: return VK_COMPARE_OP_LESS;
    case StencilTest::LessOrEqual: return VK_COMPARE_OP_LESS_OR_EQUAL;
    case StencilTest::Equal: return VK_COMPARE_OP_EQUAL;
    case StencilTest::NotEqual: return VK_COMPARE_OP_NOT_EQUAL;
    case StencilTest::GreaterOrEqual: return VK_COMPARE_OP_GREATER_OR_EQUAL;
    case StencilTest::Greater: return VK_COMPARE_OP_GREATER;
    case StencilTest::Pass: break;
    }
    return VK_COMPARE_OP_ALWAYS;
}

VkStencilOp Translate(StencilOperation operation) noexcept
{
    switch (operation)
    {
    case StencilOperation::Keep: return VK_STENCIL_OP_KEEP;
    case StencilOperation::Zero: return VK_STENCIL_OP_ZERO;
    case StencilOperation::Replace: return VK_STENCIL_OP_REPLACE;
    case StencilOperation::Increment: return VK_STENCIL_OP_INCREMENT_AND_CLAMP;
    case StencilOperation::Decrement: return VK_STENCIL_OP_DECREMENT_AND_CLAMP;
    case StencilOperation::IncrementWrap: return VK_STENCIL_OP_INCREMENT_AND_WRAP;
    case StencilOperation::DecrementWrap: return VK_STENCIL_OP_DECREMENT_AND_WRAP;
    case StencilOperation::Invert: break;
    }
    return VK_STENCIL_OP_INVERT;
}

VkSamplerAddressMode Translate(Wrap wrap) noexcept
{
    switch (wrap)
    {
    case Wrap::Repeat: return VK_SAMPLER_ADDRESS_MODE_REPEAT;
    case Wrap::Mirror: return VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
    case Wrap::Clamp: return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    case Wrap::Border: break;
    }
    return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER;
}

VkFilter Translate(Filter filter) noexcept
{
    return filter == Filter::Linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
}

VkBorderColor Translate(BorderColor color) noexcept
{
    switch (color)
    {
    case BorderColor::Transparent: return VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK;
    case BorderColor::Black: return VK_BORDER_COLOR_FLOAT_OPAQUE_BLACK;
    case BorderColor::White: break;
    }
    return VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE;
}
} // namespace wm::gpu
