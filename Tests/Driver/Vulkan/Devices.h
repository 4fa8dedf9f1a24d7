#pragma once

#include <vulkan/vulkan.h>

#include <vector>

namespace wm::test
{
/// If there are any, the spy lists the first real device once for each, as "Device 0", "Device 1"...
inline std::vector<VkPhysicalDeviceType> gDeviceTypes;
inline bool gNoWireframes = false;
} // namespace wm::test
