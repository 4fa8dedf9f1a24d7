#pragma once

#include "Renderers/Device.h"

// The order matters: the others would find the system's older d3d12.h.
// clang-format off
#include <windows.h>
#include <directx/d3d12.h>
#include <directx/d3d12sdklayers.h>
#include <dxguids/dxguids.h>
#include <dxgi1_6.h>
#include <wrl/client.h>
// clang-format on

/// Direct3D's headers, and what makes them pleasant from C++.
namespace wm::gpu
{
using Microsoft::WRL::ComPtr;

/// Throws DeviceLost or Error. `subject` could not do `task`, which starts with a verb.
[[noreturn]] void Fail(HRESULT result, std::string_view subject, std::string_view task);

/// For debuggers and for the debug layer's messages.
void SetName(ID3D12Object& object, const std::string& name);

/// Calls a method that returns a struct. Under MinGW it takes the result's address instead.
template <class Result, class Object, class Method, class... Arguments>
Result Ask(Object& object, Method method, Arguments... arguments)
{
    if constexpr (std::is_invocable_v<Method, Object&, Arguments...>)
        return (object.*method)(arguments...);
    else
    {
        Result result{};
        (object.*method)(&result, arguments...);
        return result;
    }
}

UINT CountOf(const auto& items) noexcept
{
    return static_cast<UINT>(std::size(items));
}
} // namespace wm::gpu
