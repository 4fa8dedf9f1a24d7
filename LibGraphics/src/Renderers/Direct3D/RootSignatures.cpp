#include "Renderers/Direct3D/RootSignatures.h"

namespace wm::gpu
{
const RootSignature& RootSignatures::Get(std::array<UINT, 2> imageCounts)
{
    if (const auto found = mSignatures.find(imageCounts); found != mSignatures.end())
        return found->second;
    return mSignatures.emplace(imageCounts, Create(imageCounts)).first->second;
}

RootSignature RootSignatures::Create(std::array<UINT, 2> imageCounts) const
{
    std::vector<D3D12_ROOT_PARAMETER> parameters{
        {.ParameterType = D3D12_ROOT_PARAMETER_TYPE_CBV, .Descriptor = {fx::gCameraBinding}},
        {.ParameterType = D3D12_ROOT_PARAMETER_TYPE_CBV, .Descriptor = {fx::gViewBinding}},
        {.ParameterType = D3D12_ROOT_PARAMETER_TYPE_CBV, .Descriptor = {fx::gMaterialBinding}},
        {.ParameterType = D3D12_ROOT_PARAMETER_TYPE_SRV, .Descriptor = {fx::gDataBinding}},
        {.ParameterType = D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS,
         .Constants = {.ShaderRegister = fx::gFirstVertexRegister, .Num32BitValues = 2},
         .ShaderVisibility = D3D12_SHADER_VISIBILITY_VERTEX}};

    RootSignature signature;
    std::array<std::array<D3D12_DESCRIPTOR_RANGE, 2>, 2> ranges{};
    for (std::size_t stage = 0; stage < imageCounts.size(); ++stage)
    {
        if (imageCounts[stage] == 0)
            continue;
        signature.tables[stage] = CountOf(parameters);
        ranges[stage] = {{{D3D12_DESCRIPTOR_RANGE_TYPE_SRV, imageCounts[stage], fx::gFirstTextureRegister},
                          {D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER, imageCounts[stage], 0}}};
        for (const D3D12_DESCRIPTOR_RANGE& range : ranges[stage])
            parameters.push_back(
                {.ParameterType = D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE,
                 .DescriptorTable = {1, &range},
                 .ShaderVisibility = stage == 0 ? D3D12_SHADER_VISIBILITY_VERTEX : D3D12_SHADER_VISIBILITY_PIXEL});
    }

    const D3D12_ROOT_SIGNATURE_DESC description{.NumParameters = CountOf(parameters),
                                                .pParameters = parameters.data(),
                                                .Flags = D3D12_ROOT_SIGNATURE_FLAG_ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT |
                                                         D3D12_ROOT_SIGNATURE_FLAG_DENY_HULL_SHADER_ROOT_ACCESS |
                                                         D3D12_ROOT_SIGNATURE_FLAG_DENY_DOMAIN_SHADER_ROOT_ACCESS |
                                                         D3D12_ROOT_SIGNATURE_FLAG_DENY_GEOMETRY_SHADER_ROOT_ACCESS};
    ComPtr<ID3DBlob> bytes;
    mDevice.Check(D3D12SerializeRootSignature(&description, D3D_ROOT_SIGNATURE_VERSION_1, &bytes, nullptr),
                  "describe a root signature");
    mDevice.Check(mDevice->CreateRootSignature(0, bytes->GetBufferPointer(), bytes->GetBufferSize(),
                                               IID_PPV_ARGS(&signature.handle)),
                  "create a root signature");
    return signature;
}
} // namespace wm::gpu
