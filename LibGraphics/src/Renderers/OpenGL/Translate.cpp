#include "Renderers/OpenGL/Translate.h"

namespace wm::gpu
{
PixelFormat Translate(TextureFormat format) noexcept
{
    switch (format)
    {
    case TextureFormat::R8: return {GL_R8, GL_RED, GL_UNSIGNED_BYTE};
    case TextureFormat::RG8: return {GL_RG8, GL_RG, GL_UNSIGNED_BYTE};
    case TextureFormat::RGB8:
    case TextureFormat::RGBA8: return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
    case TextureFormat::RGB8Srgb:
    case TextureFormat::RGBA8Srgb: return {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE};
    case TextureFormat::R16: return {GL_R16, GL_RED, GL_UNSIGNED_SHORT};
    case TextureFormat::RG16: return {GL_RG16, GL_RG, GL_UNSIGNED_SHORT};
    case TextureFormat::RGBA16: return {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT};
    case TextureFormat::R16F: return {GL_R16F, GL_RED, GL_HALF_FLOAT};
    case TextureFormat::RG16F: return {GL_RG16F, GL_RG, GL_HALF_FLOAT};
    case TextureFormat::RGBA16F: return {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT};
    case TextureFormat::R32F: return {GL_R32F, GL_RED, GL_FLOAT};
    case TextureFormat::RG32F: return {GL_RG32F, GL_RG, GL_FLOAT};
    case TextureFormat::RGBA32F: return {GL_RGBA32F, GL_RGBA, GL_FLOAT};
    case TextureFormat::RGB10A2: return {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV};
    case TextureFormat::RG11B10F: return {GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV};
    case TextureFormat::Depth16: return {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT};
    case TextureFormat::Depth32F: return {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};
    case TextureFormat::Depth32FStencil8: return {GL_DEPTH32F_STENCIL8, GL_DEPTH_COMPONENT, GL_FLOAT};
    case TextureFormat::BC1: return {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, 0, 0};
    case TextureFormat::BC1Srgb: return {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT, 0, 0};
    case TextureFormat::BC2: return {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, 0, 0};
    case TextureFormat::BC2Srgb: return {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT, 0, 0};
    case TextureFormat::BC3: return {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, 0, 0};
    case TextureFormat::BC3Srgb: return {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT, 0, 0};
    case TextureFormat::BC4: return {GL_COMPRESSED_RED_RGTC1, 0, 0};
    case TextureFormat::BC5: return {GL_COMPRESSED_RG_RGTC2, 0, 0};
    case TextureFormat::BC6H: return {GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT, 0, 0};
    case TextureFormat::BC7: return {GL_COMPRESSED_RGBA_BPTC_UNORM, 0, 0};
    case TextureFormat::BC7Srgb: break;
    }
    return {GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM, 0, 0};
}

GLenum Translate(TextureType type) noexcept
{
    switch (type)
    {
    case TextureType::Texture1D: return GL_TEXTURE_1D;
    case TextureType::Texture2D: return GL_TEXTURE_2D;
    case TextureType::Texture3D: return GL_TEXTURE_3D;
    case TextureType::TextureCube: return GL_TEXTURE_CUBE_MAP;
    case TextureType::Texture2DArray: return GL_TEXTURE_2D_ARRAY;
    case TextureType::TextureCubeArray: break;
    }
    return GL_TEXTURE_CUBE_MAP_ARRAY;
}

GLenum Translate(ComponentType type) noexcept
{
    switch (type)
    {
    case ComponentType::Float32: return GL_FLOAT;
    case ComponentType::Float16: return GL_HALF_FLOAT;
    case ComponentType::UInt8: return GL_UNSIGNED_BYTE;
    case ComponentType::Int8: return GL_BYTE;
    case ComponentType::UInt16: return GL_UNSIGNED_SHORT;
    case ComponentType::Int16: return GL_SHORT;
    case ComponentType::UInt32: return GL_UNSIGNED_INT;
    case ComponentType::Int32: break;
    }
    return GL_INT;
}

GLenum Translate(Topology topology) noexcept
{
    switch (topology)
    {
    case Topology::Triangles: return GL_TRIANGLES;
    case Topology::TriangleStrip: return GL_TRIANGLE_STRIP;
    case Topology::Lines: return GL_LINES;
    case Topology::LineStrip: return GL_LINE_STRIP;
    case Topology::Points: break;
    }
    return GL_POINTS;
}

GLenum Translate(BlendFactor factor) noexcept
{
    switch (factor)
    {
    case BlendFactor::Zero: return GL_ZERO;
    case BlendFactor::One: return GL_ONE;
    case BlendFactor::SourceColor: return GL_SRC_COLOR;
    case BlendFactor::OneMinusSourceColor: return GL_ONE_MINUS_SRC_COLOR;
    case BlendFactor::TargetColor: return GL_DST_COLOR;
    case BlendFactor::OneMinusTargetColor: return GL_ONE_MINUS_DST_COLOR;
    case BlendFactor::SourceAlpha: return GL_SRC_ALPHA;
    case BlendFactor::OneMinusSourceAlpha: return GL_ONE_MINUS_SRC_ALPHA;
    case BlendFactor::TargetAlpha: return GL_DST_ALPHA;
    case BlendFactor::OneMinusTargetAlpha: return GL_ONE_MINUS_DST_ALPHA;
    case BlendFactor::SourceAlphaSaturate: return GL_SRC_ALPHA_SATURATE;
    case BlendFactor::Constant: return GL_CONSTANT_COLOR;
    case BlendFactor::OneMinusConstant: break;
    }
    return GL_ONE_MINUS_CONSTANT_COLOR;
}

GLenum Translate(BlendOperation operation) noexcept
{
    switch (operation)
    {
    case BlendOperation::Add: return GL_FUNC_ADD;
    case BlendOperation::Subtract: return GL_FUNC_SUBTRACT;
    case BlendOperation::ReverseSubtract: return GL_FUNC_REVERSE_SUBTRACT;
    case BlendOperation::Minimum: return GL_MIN;
    case BlendOperation::Maximum: break;
    }
    return GL_MAX;
}

GLenum Translate(DepthTest test) noexcept
{
    // Depth is reversed: nearer is greater.
    switch (test)
    {
    case DepthTest::Fail: return GL_NEVER;
    case DepthTest::Nearer: return GL_GREATER;
    case DepthTest::NearerOrEqual: return GL_GEQUAL;
    case DepthTest::Equal: return GL_EQUAL;
    case DepthTest::NotEqual: return GL_NOTEQUAL;
    case DepthTest::FartherOrEqual: return GL_LEQUAL;
    case DepthTest::Farther: return GL_LESS;
    case DepthTest::Pass: break;
    }
    return GL_ALWAYS;
}

GLenum Translate(StencilTest test) noexcept
{
    switch (test)
    {
    case StencilTest::Fail: return GL_NEVER;
    case StencilTest::Less: return GL_LESS;
    case StencilTest::LessOrEqual: return GL_LEQUAL;
    case StencilTest::Equal: return GL_EQUAL;
    case StencilTest::NotEqual: return GL_NOTEQUAL;
    case StencilTest::GreaterOrEqual: return GL_GEQUAL;
    case StencilTest::Greater: return GL_GREATER;
    case StencilTest::Pass: break;
    }
    return GL_ALWAYS;
}

GLenum Translate(StencilOperation operation) noexcept
{
    switch (operation)
    {
    case StencilOperation::Keep: return GL_KEEP;
    case StencilOperation::Zero: return GL_ZERO;
    case StencilOperation::Replace: return GL_REPLACE;
    case StencilOperation::Increment: return GL_INCR;
    case StencilOperation::Decrement: return GL_DECR;
    case StencilOperation::IncrementWrap: return GL_INCR_WRAP;
    case StencilOperation::DecrementWrap: return GL_DECR_WRAP;
    case StencilOperation::Invert: break;
    }
    return GL_INVERT;
}

GLenum Translate(Wrap wrap) noexcept
{
    switch (wrap)
    {
    case Wrap::Repeat: return GL_REPEAT;
    case Wrap::Mirror: return GL_MIRRORED_REPEAT;
    case Wrap::Clamp: return GL_CLAMP_TO_EDGE;
    case Wrap::Border: break;
    }
    return GL_CLAMP_TO_BORDER;
}

GLenum Translate(Filter filter, MipFilter mip) noexcept
{
    const bool linear = filter == Filter::Linear;
    switch (mip)
    {
    case MipFilter::Nearest: return linear ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
    case MipFilter::Linear: return linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
    case MipFilter::Off: break;
    }
    return linear ? GL_LINEAR : GL_NEAREST;
}
} // namespace wm::gpu
