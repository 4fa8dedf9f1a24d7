#pragma once

#include "Renderers/Direct3D/LogicalDevice.h"

#include <map>

namespace wm::gpu
{
/// Parameters 0 to 3 of every root signature are the bindings of ShaderInterface.h, as root descriptors.
inline constexpr UINT gFirstVertexParameter = 4;

struct RootSignature
{
    ComPtr<ID3D12RootSignature> handle;
    /// For the vertex and the pixel stage, if it reads any images: the parameter of their table. The next is the
    /// samplers'.
    std::array<UINT, 2> tables{};
};

/// The oldest devices want every descriptor of a table to be valid, so each count of images has a signature of its own.
class RootSignatures
{
public:
    explicit RootSignatures(const LogicalDevice& device) noexcept : mDevice(device) {}

    /// For the vertex and the pixel stage.
    [[nodiscard]] const RootSignature& Get(std::array<UINT, 2> imageCounts);

private:
    [[nodiscard]] RootSignature Create(std::array<UINT, 2> imageCounts) const;

    const LogicalDevice& mDevice;
    std::map<std::array<UINT, 2>, RootSignature> mSignatures;
};
} // namespace wm::gpu
