#include "Driver/Spy.h"
#include "Driver/Vulkan/Devices.h"
#include <Wildmere/Graphics/Renderers/Vulkan/WindowSurface.h>

namespace wm::test
{
namespace
{
class Adapters : public SpiedTest
{
protected:
    void TearDown() override
    {
        gDeviceTypes.clear();
        gNoWireframes = false;
    }
};

TEST_F(Adapters, ADiscreteOneComesFirstAndAProcessorLastUnlessOneIsNamed)
{
    gDeviceTypes = {VK_PHYSICAL_DEVICE_TYPE_CPU, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU};
    EXPECT_EQ(Renderer().GetDeviceName(), "Device 1");
    gDeviceTypes.insert(gDeviceTypes.end(), 2, VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU);
    EXPECT_EQ(Renderer().GetDeviceName(), "Device 2");
    EXPECT_EQ(Renderer({.device = "device 0"}).GetDeviceName(), "Device 0");
}

TEST_F(Adapters, AMissingFeatureIsNamed)
{
    gNoWireframes = true;
    EXPECT_TRUE(ThrowsError([] { Renderer(); }, {"lacks the feature fillModeNonSolid"}));
}

TEST_F(Adapters, AMissingExtensionIsNamed)
{
    class ForeignWindow final : public WindowSurface
    {
        std::vector<const char*> GetInstanceExtensions() override { return {"VK_FUCHSIA_imagepipe_surface"}; }
        std::uint64_t CreateSurface(VkInstance_T*) override { return 0; }
    } window;
    EXPECT_TRUE(ThrowsError([&] { Renderer({.surface = &window}); }, {"needs", "VK_FUCHSIA_imagepipe_surface"}));
}
} // namespace
} // namespace wm::test
