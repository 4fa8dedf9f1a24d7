#include "Renderers/Direct3D/Api.h"

namespace wm::gpu
{
namespace
{
std::string Explain(HRESULT result)
{
    switch (result)
    {
    case E_OUTOFMEMORY: return "there is no memory left";
    case E_ACCESSDENIED: return "another renderer or API has the window";
    case E_INVALIDARG: return "the driver refuses the request; validation would say why";
    case DXGI_ERROR_UNSUPPORTED: return "the driver does not support it";
    case DXGI_ERROR_DEVICE_HUNG: return "the device has hung";
    case DXGI_ERROR_DEVICE_REMOVED:
    case DXGI_ERROR_DEVICE_RESET: return "the device has been lost";
    default: return Format("HRESULT 0x{:08X}", static_cast<std::uint32_t>(result));
    }
}
} // namespace

void Fail(HRESULT result, std::string_view subject, std::string_view task)
{
    const std::string message = Format("{} cannot {}: {}", subject, task, Explain(result));
    if (result == DXGI_ERROR_DEVICE_HUNG || result == DXGI_ERROR_DEVICE_REMOVED || result == DXGI_ERROR_DEVICE_RESET)
        throw DeviceLost(message);
    throw Error(message);
}

void SetName(ID3D12Object& object, const std::string& name)
{
    const auto length = static_cast<int>(name.size());
    std::wstring wide(name.size(), L'\0');
    MultiByteToWideChar(CP_UTF8, 0, name.data(), length, wide.data(), length);
    object.SetName(wide.c_str());
}
} // namespace wm::gpu
