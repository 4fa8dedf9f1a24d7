#pragma once

#include "Renderers/Direct3D/Api.h"

/// The engine's enums in Direct3D's terms.
namespace wm::gpu
{
/// The guises of one format, which differ only for depth.
struct FormatFamily
{
    DXGI_FORMAT storage;    ///< Of a texture that is drawn to.
    DXGI_FORMAT attachment; ///< As it is drawn to.
    DXGI_FORMAT sampled;    ///< As it is then read.
    DXGI_FORMAT plain;      ///< Of any other texture.
};

[[nodiscard]] FormatFamily Translate(TextureFormat format) noexcept;
[[nodiscard]] DXGI_FORMAT Translate(AttributeType type) noexcept;
[[nodiscard]] D3D12_PRIMITIVE_TOPOLOGY Translate(Topology topology) noexcept;
[[nodiscard]] D3D12_PRIMITIVE_TOPOLOGY_TYPE TranslateToType(Topology topology) noexcept;
[[nodiscard]] D3D12_BLEND Translate(BlendFactor factor) noexcept;
/// The alpha equation may name no colour.
[[nodiscard]] D3D12_BLEND TranslateForAlpha(BlendFactor factor) noexcept;
[[nodiscard]] D3D12_BLEND_OP Translate(BlendOperation operation) noexcept;
[[nodiscard]] D3D12_CULL_MODE Translate(CullFace face) noexcept;
[[nodiscard]] D3D12_COMPARISON_FUNC Translate(DepthTest test) noexcept;
[[nodiscard]] D3D12_COMPARISON_FUNC Translate(StencilTest test) noexcept;
[[nodiscard]] D3D12_STENCIL_OP Translate(StencilOperation operation) noexcept;
[[nodiscard]] D3D12_SAMPLER_DESC Translate(const SamplerState& state, bool comparing) noexcept;
} // namespace wm::gpu
