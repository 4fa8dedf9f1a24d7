#include "Renderers/Direct3D/LogicalDevice.h"

#include "Renderers/DeviceChoice.h"

namespace wm::gpu
{
namespace
{
/// The fastest is number 0, or before Windows 10 1803, the main display's. Null after the last.
ComPtr<IDXGIAdapter1> FindAdapter(IDXGIFactory4& factory, UINT number)
{
    ComPtr<IDXGIAdapter1> adapter;
    if (ComPtr<IDXGIFactory6> ranking; SUCCEEDED(factory.QueryInterface(IID_PPV_ARGS(&ranking))))
        ranking->EnumAdapterByGpuPreference(number, DXGI_GPU_PREFERENCE_HIGH_PERFORMANCE, IID_PPV_ARGS(&adapter));
    else
        factory.EnumAdapters1(number, &adapter);
    return adapter;
}

[[noreturn]] void FailWithoutDriver(std::string_view tried)
{
    throw Error("Direct3D finds no device that will do. It needs a driver for Direct3D 12 at feature level 11_0{}",
                tried);
}
} // namespace

LogicalDevice::LogicalDevice(const RendererOptions& options)
{
    if (FAILED(CreateDXGIFactory2(0, IID_PPV_ARGS(&mFactory))))
        FailWithoutDriver("");
    OpenBestAdapter(options);
    const D3D12_COMMAND_QUEUE_DESC queue{.Type = D3D12_COMMAND_LIST_TYPE_DIRECT};
    Check(mDevice->CreateCommandQueue(&queue, IID_PPV_ARGS(&mQueue)), "create a queue");
}

DeviceInfo LogicalDevice::Describe() const
{
    return {.name = mName,
            .blockAlignment = D3D12_CONSTANT_BUFFER_DATA_PLACEMENT_ALIGNMENT,
            .maxSide = D3D12_REQ_TEXTURE2D_U_OR_V_DIMENSION,
            .maxSide3D = D3D12_REQ_TEXTURE3D_U_V_OR_W_DIMENSION,
            .maxLayers = D3D12_REQ_TEXTURE2D_ARRAY_AXIS_DIMENSION,
            .maxAnisotropy = D3D12_REQ_MAXANISOTROPY,
            .maxDataBytes = std::uint64_t{4} << D3D12_REQ_BUFFER_RESOURCE_TEXEL_COUNT_2_TO_EXP};
}

bool LogicalDevice::Supports(DXGI_FORMAT format, D3D12_FORMAT_SUPPORT1 wanted) const noexcept
{
    D3D12_FEATURE_DATA_FORMAT_SUPPORT has{.Format = format};
    return SUCCEEDED(mDevice->CheckFeatureSupport(D3D12_FEATURE_FORMAT_SUPPORT, &has, sizeof has)) &&
           (has.Support1 & wanted) == wanted;
}

bool LogicalDevice::SupportsSamples(DXGI_FORMAT format, UINT count) const noexcept
{
    D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS has{.Format = format, .SampleCount = count};
    return SUCCEEDED(mDevice->CheckFeatureSupport(D3D12_FEATURE_MULTISAMPLE_QUALITY_LEVELS, &has, sizeof has)) &&
           has.NumQualityLevels > 0;
}

void LogicalDevice::OpenBestAdapter(const RendererOptions& options)
{
    std::vector<std::string> names;
    std::string tried;
    while (const ComPtr<IDXGIAdapter1> adapter = FindAdapter(*mFactory.Get(), CountOf(names)))
    {
        DXGI_ADAPTER_DESC1 facts{};
        adapter->GetDesc1(&facts);
        if (!IsWanted(names.emplace_back(Format("{}", std::filesystem::path(facts.Description))), options))
            continue;
        if (SUCCEEDED(D3D12CreateDevice(adapter.Get(), D3D_FEATURE_LEVEL_11_0, IID_PPV_ARGS(&mDevice))))
        {
            mName = names.back();
            mMemoryBytes = facts.DedicatedVideoMemory + facts.DedicatedSystemMemory + facts.SharedSystemMemory;
            return;
        }
        tried += Format("; {} has none", names.back());
    }
    if (tried.empty() && !names.empty())
        FailToFindDevice(names, options);
    FailWithoutDriver(tried);
}
} // namespace wm::gpu
