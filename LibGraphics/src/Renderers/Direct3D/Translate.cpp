#include "Renderers/Direct3D/Translate.h"

namespace wm::gpu
{
namespace
{
DXGI_FORMAT GetPlainFormat(TextureFormat format) noexcept
{
    switch (format)
    {
    case TextureFormat::R8: return DXGI_FORMAT_R8_UNORM;
    case TextureFormat::RG8: return DXGI_FORMAT_R8G8_UNORM;
    case TextureFormat::RGB8:
    case TextureFormat::RGBA8: return DXGI_FORMAT_R8G8B8A8_UNORM;
    case TextureFormat::RGB8Srgb:
    case TextureFormat::RGBA8Srgb: return DXGI_FORMAT_R8G8B8A8_UNORM_SRGB;
    case TextureFormat::Depth16:
    case TextureFormat::R16: return DXGI_FORMAT_R16_UNORM;
    case TextureFormat::RG16: return DXGI_FORMAT_R16G16_UNORM;
    case TextureFormat::RGBA16: return DXGI_FORMAT_R16G16B16A16_UNORM;
    case TextureFormat::R16F: return DXGI_FORMAT_R16_FLOAT;
    case TextureFormat::RG16F: return DXGI_FORMAT_R16G16_FLOAT;
    case TextureFormat::RGBA16F: return DXGI_FORMAT_R16G16B16A16_FLOAT;
    case TextureFormat::Depth32F:
    case TextureFormat::Depth32FStencil8:
    case TextureFormat::R32F: return DXGI_FORMAT_R32_FLOAT;
    case TextureFormat::RG32F: return DXGI_FORMAT_R32G32_FLOAT;
    case TextureFormat::RGBA32F: return DXGI_FORMAT_R32G32B32A32_FLOAT;
    case TextureFormat::RGB10A2: return DXGI_FORMAT_R10G10B10A2_UNORM;
    case TextureFormat::RG11B10F: return DXGI_FORMAT_R11G11B10_FLOAT;
    case TextureFormat::BC1: return DXGI_FORMAT_BC1_UNORM;
    case TextureFormat::BC1Srgb: return DXGI_FORMAT_BC1_UNORM_SRGB;
    case TextureFormat::BC2: return DXGI_FORMAT_BC2_UNORM;
    case TextureFormat::BC2Srgb: return DXGI_FORMAT_BC2_UNORM_SRGB;
    case TextureFormat::BC3: return DXGI_FORMAT_BC3_UNORM;
    case TextureFormat::BC3Srgb: return DXGI_FORMAT_BC3_UNORM_SRGB;
    case TextureFormat::BC4: return DXGI_FORMAT_BC4_UNORM;
    case TextureFormat::BC5: return DXGI_FORMAT_BC5_UNORM;
    case TextureFormat::BC6H: return DXGI_FORMAT_BC6H_UF16;
    case TextureFormat::BC7: return DXGI_FORMAT_BC7_UNORM;
    case TextureFormat::BC7Srgb: break;
    }
    return DXGI_FORMAT_BC7_UNORM_SRGB;
}

D3D12_TEXTURE_ADDRESS_MODE GetAddressMode(Wrap wrap) noexcept
{
    switch (wrap)
    {
    case Wrap::Repeat: return D3D12_TEXTURE_ADDRESS_MODE_WRAP;
    case Wrap::Mirror: return D3D12_TEXTURE_ADDRESS_MODE_MIRROR;
    case Wrap::Clamp: return D3D12_TEXTURE_ADDRESS_MODE_CLAMP;
    case Wrap::Border: break;
    }
    return D3D12_TEXTURE_ADDRESS_MODE_BORDER;
}

D3D12_FILTER GetFilter(const SamplerState& state, bool comparing) noexcept
{
    const auto field = [](bool set, unsigned shift) { return set ? 1U << shift : 0U; };
    return static_cast<D3D12_FILTER>(field(state.minify == Filter::Linear, D3D12_MIN_FILTER_SHIFT) |
                                     field(state.magnify == Filter::Linear, D3D12_MAG_FILTER_SHIFT) |
                                     field(state.mip == MipFilter::Linear, D3D12_MIP_FILTER_SHIFT) |
                                     field(comparing, D3D12_FILTER_REDUCTION_TYPE_SHIFT) |
                                     (state.anisotropy > 1 ? D3D12_ANISOTROPIC_FILTERING_BIT : 0U));
}
} // namespace

FormatFamily Translate(TextureFormat format) noexcept
{
    const DXGI_FORMAT plain = GetPlainFormat(format);
    switch (format)
    {
    case TextureFormat::Depth16: return {DXGI_FORMAT_R16_TYPELESS, DXGI_FORMAT_D16_UNORM, plain, plain};
    case TextureFormat::Depth32F: return {DXGI_FORMAT_R32_TYPELESS, DXGI_FORMAT_D32_FLOAT, plain, plain};
    case TextureFormat::Depth32FStencil8:
        return {DXGI_FORMAT_R32G8X24_TYPELESS, DXGI_FORMAT_D32_FLOAT_S8X24_UINT, DXGI_FORMAT_R32_FLOAT_X8X24_TYPELESS,
                plain};
    default: return {plain, plain, plain, plain};
    }
}

DXGI_FORMAT Translate(AttributeType type) noexcept
{
    switch (type)
    {
    case AttributeType::Float32: return DXGI_FORMAT_R32_FLOAT;
    case AttributeType::Float32x2: return DXGI_FORMAT_R32G32_FLOAT;
    case AttributeType::Float32x3: return DXGI_FORMAT_R32G32B32_FLOAT;
    case AttributeType::Float32x4: return DXGI_FORMAT_R32G32B32A32_FLOAT;
    case AttributeType::Float16x2: return DXGI_FORMAT_R16G16_FLOAT;
    case AttributeType::Float16x4: return DXGI_FORMAT_R16G16B16A16_FLOAT;
    case AttributeType::Unorm8x4: return DXGI_FORMAT_R8G8B8A8_UNORM;
    case AttributeType::Snorm8x4: return DXGI_FORMAT_R8G8B8A8_SNORM;
    case AttributeType::Unorm16x2: return DXGI_FORMAT_R16G16_UNORM;
    case AttributeType::Unorm16x4: return DXGI_FORMAT_R16G16B16A16_UNORM;
    case AttributeType::Snorm16x2: return DXGI_FORMAT_R16G16_SNORM;
    case AttributeType::Snorm16x4: return DXGI_FORMAT_R16G16B16A16_SNORM;
    case AttributeType::UInt8x4: return DXGI_FORMAT_R8G8B8A8_UINT;
    case AttributeType::UInt16x2: return DXGI_FORMAT_R16G16_UINT;
    case AttributeType::UInt16x4: return DXGI_FORMAT_R16G16B16A16_UINT;
    case AttributeType::UInt32: return DXGI_FORMAT_R32_UINT;
    case AttributeType::UInt32x2: return DXGI_FORMAT_R32G32_UINT;
    case AttributeType::UInt32x3: return DXGI_FORMAT_R32G32B32_UINT;
    case AttributeType::UInt32x4: return DXGI_FORMAT_R32G32B32A32_UINT;
    case AttributeType::Int32: return DXGI_FORMAT_R32_SINT;
    case AttributeType::Int32x2: return DXGI_FORMAT_R32G32_SINT;
    case AttributeType::Int32x3: return DXGI_FORMAT_R32G32B32_SINT;
    case AttributeType::Int32x4: break;
    }
    return DXGI_FORMAT_R32G32B32A32_SINT;
}

D3D12_PRIMITIVE_TOPOLOGY Translate(Topology topology) noexcept
{
    switch (topology)
    {
    case Topology::Triangles: return D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST;
    case Topology::TriangleStrip: return D3D_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP;
    case Topology::Lines: return D3D_PRIMITIVE_TOPOLOGY_LINELIST;
    case Topology::LineStrip: return D3D_PRIMITIVE_TOPOLOGY_LINESTRIP;
    case Topology::Points: break;
    }
    return D3D_PRIMITIVE_TOPOLOGY_POINTLIST;
}

D3D12_PRIMITIVE_TOPOLOGY_TYPE TranslateToType(Topology topology) noexcept
{
    switch (topology)
    {
    case Topology::Triangles:
    case Topology::TriangleStrip: return D3D12_PRIMITIVE_TOPOLOGY_TYPE_TRIANGLE;
    case Topology::Lines:
    case Topology::LineStrip: return D3D12_PRIMITIVE_TOPOLOGY_TYPE_LINE;
    case Topology::Points: break;
    }
    return D3D12_PRIMITIVE_TOPOLOGY_TYPE_POINT;
}

D3D12_BLEND Translate(BlendFactor factor) noexcept
{
    switch (factor)
    {
    case BlendFactor::Zero: return D3D12_BLEND_ZERO;
    case BlendFactor::One: return D3D12_BLEND_ONE;
    case BlendFactor::SourceColor: return D3D12_BLEND_SRC_COLOR;
    case BlendFactor::OneMinusSourceColor: return D3D12_BLEND_INV_SRC_COLOR;
    case BlendFactor::TargetColor: return D3D12_BLEND_DEST_COLOR;
    case BlendFactor::OneMinusTargetColor: return D3D12_BLEND_INV_DEST_COLOR;
    case BlendFactor::SourceAlpha: return D3D12_BLEND_SRC_ALPHA;
    case BlendFactor::OneMinusSourceAlpha: return D3D12_BLEND_INV_SRC_ALPHA;
    case BlendFactor::TargetAlpha: return D3D12_BLEND_DEST_ALPHA;
    case BlendFactor::OneMinusTargetAlpha: return D3D12_BLEND_INV_DEST_ALPHA;
    case BlendFactor::SourceAlphaSaturate: return D3D12_BLEND_SRC_ALPHA_SAT;
    case BlendFactor::Constant: return D3D12_BLEND_BLEND_FACTOR;
    case BlendFactor::OneMinusConstant: break;
    }
    return D3D12_BLEND_INV_BLEND_FACTOR;
}

D3D12_BLEND TranslateForAlpha(BlendFactor factor) noexcept
{
    switch (factor)
    {
    case BlendFactor::SourceColor: return D3D12_BLEND_SRC_ALPHA;
    case BlendFactor::OneMinusSourceColor: return D3D12_BLEND_INV_SRC_ALPHA;
    case BlendFactor::TargetColor: return D3D12_BLEND_DEST_ALPHA;
    case BlendFactor::OneMinusTargetColor: return D3D12_BLEND_INV_DEST_ALPHA;
    default: return Translate(factor);
    }
}

D3D12_BLEND_OP Translate(BlendOperation operation) noexcept
{
    switch (operation)
    {
    case BlendOperation::Add: return D3D12_BLEND_OP_ADD;
    case BlendOperation::Subtract: return D3D12_BLEND_OP_SUBTRACT;
    case BlendOperation::ReverseSubtract: return D3D12_BLEND_OP_REV_SUBTRACT;
    case BlendOperation::Minimum: return D3D12_BLEND_OP_MIN;
    case BlendOperation::Maximum: break;
    }
    return D3D12_BLEND_OP_MAX;
}

D3D12_CULL_MODE Translate(CullFace face) noexcept
{
    switch (face)
    {
    case CullFace::Neither: return D3D12_CULL_MODE_NONE;
    case CullFace::Back: return D3D12_CULL_MODE_BACK;
    case CullFace::Front: break;
    }
    return D3D12_CULL_MODE_FRONT;
}

D3D12_COMPARISON_FUNC Translate(DepthTest test) noexcept
{
    switch (test)
    {
    case DepthTest::Fail: return D3D12_COMPARISON_FUNC_NEVER;
    case DepthTest::Nearer: return D3D12_COMPARISON_FUNC_GREATER;
    case DepthTest::NearerOrEqual: return D3D12_COMPARISON_FUNC_GREATER_EQUAL;
    case DepthTest::Equal: return D3D12_COMPARISON_FUNC_EQUAL;
    case DepthTest::NotEqual: return D3D12_COMPARISON_FUNC_NOT_EQUAL;
    case DepthTest::FartherOrEqual: return D3D12_COMPARISON_FUNC_LESS_EQUAL;
    case DepthTest::Farther: return D3D12_COMPARISON_FUNC_LESS;
    case DepthTest::Pass: break;
    }
    return D3D12_COMPARISON_FUNC_ALWAYS;
}

D3D12_COMPARISON_FUNC Translate(StencilTest test) noexcept
{
    switch (test)
    {
    case StencilTest::Fail: return D3D12_COMPARISON_FUNC_NEVER;
    case StencilTest::Less: return D3D12_COMPARISON_FUNC_LESS;
    case StencilTest::LessOrEqual: return D3D12_COMPARISON_FUNC_LESS_EQUAL;
    case StencilTest::Equal: return D3D12_COMPARISON_FUNC_EQUAL;
    case StencilTest::NotEqual: return D3D12_COMPARISON_FUNC_NOT_EQUAL;
    case StencilTest::GreaterOrEqual: return D3D12_COMPARISON_FUNC_GREATER_EQUAL;
    case StencilTest::Greater: return D3D12_COMPARISON_FUNC_GREATER;
    case StencilTest::Pass: break;
    }
    return D3D12_COMPARISON_FUNC_ALWAYS;
}

D3D12_STENCIL_OP Translate(StencilOperation operation) noexcept
{
    switch (operation)
    {
    case StencilOperation::Keep: return D3D12_STENCIL_OP_KEEP;
    case StencilOperation::Zero: return D3D12_STENCIL_OP_ZERO;
    case StencilOperation::Replace: return D3D12_STENCIL_OP_REPLACE;
    case StencilOperation::Increment: return D3D12_STENCIL_OP_INCR_SAT;
    case StencilOperation::Decrement: return D3D12_STENCIL_OP_DECR_SAT;
    case StencilOperation::IncrementWrap: return D3D12_STENCIL_OP_INCR;
    case StencilOperation::DecrementWrap: return D3D12_STENCIL_OP_DECR;
    case StencilOperation::Invert: break;
    }
    return D3D12_STENCIL_OP_INVERT;
}

D3D12_SAMPLER_DESC Translate(const SamplerState& state, bool comparing) noexcept
{
    const float grey = state.border == BorderColor::White ? 1.0f : 0.0f;
    return {.Filter = GetFilter(state, comparing),
            .AddressU = GetAddressMode(state.wrap[0]),
            .AddressV = GetAddressMode(state.wrap[1]),
            .AddressW = GetAddressMode(state.wrap[2]),
            .MaxAnisotropy = state.anisotropy,
            .ComparisonFunc = Translate(comparing ? DepthTest::NearerOrEqual : DepthTest::Fail),
            .BorderColor = {grey, grey, grey, state.border == BorderColor::Transparent ? 0.0f : 1.0f},
            .MaxLOD = state.mip == MipFilter::Off ? 0.25f : D3D12_FLOAT32_MAX}; // at 0, everything would be magnified
}
} // namespace wm::gpu
