#include "Renderers/DeviceChoice.h"

#include "Renderers/Device.h"

#include <algorithm>
#include <cstdlib>

namespace wm::gpu
{
namespace
{
std::filesystem::path FindUsersCacheFolder()
{
    const auto below = [](const auto* folder, const char* rest) {
        return folder != nullptr && *folder != 0 ? std::filesystem::path(folder) / rest : "";
    };
#if defined(_WIN32)
    return below(_wgetenv(L"LOCALAPPDATA"), "Wildmere/Pipelines");
#elif defined(__APPLE__)
    return below(std::getenv("HOME"), "Library/Caches/Wildmere/Pipelines");
#else
    const std::filesystem::path chosen = below(std::getenv("XDG_CACHE_HOME"), "wildmere/pipelines");
    return chosen.empty() ? below(std::getenv("HOME"), ".cache/wildmere/pipelines") : chosen;
#endif
}
} // namespace

RendererOptions AddDefaults(RendererOptions options)
{
    if (const char* named = std::getenv("WILDMERE_DEVICE"); named != nullptr && options.device.empty())
        options.device = named;
    if (!options.cacheFolder)
        options.cacheFolder = FindUsersCacheFolder();
    return options;
}

bool IsWanted(std::string_view name, const RendererOptions& options)
{
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    return options.device.empty() || !std::ranges::search(name, options.device, {}, lower, lower).empty();
}

void FailToFindDevice(std::span<const std::string> names, const RendererOptions& options)
{
    std::string list;
    for (const std::string& name : names)
        list += Format("{}'{}'", list.empty() ? "" : ", ", name);
    throw Error("no device has '{}' in its name; {} finds {}", options.device, Device::GetApiName(), list);
}
} // namespace wm::gpu
