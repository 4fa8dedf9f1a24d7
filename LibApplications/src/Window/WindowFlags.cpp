#include "Window/WindowFlags.h"

namespace wm
{
namespace
{
constexpr std::int64_t gLargestWindowSide = 16384; ///< The least that OpenGL 4.5 and Direct3D 12 promise.

Extent ReadExtent(std::string_view text)
{
    const std::size_t cross = text.find_first_of("xX");
    if (cross == std::string_view::npos)
        throw UsageError("'{}' is not a size such as 1280x720", text);
    const auto side = [](std::string_view digits) {
        return static_cast<std::uint32_t>(detail::ReadInteger(digits, 1, gLargestWindowSide));
    };
    return {side(text.substr(0, cross)), side(text.substr(cross + 1))};
}

template <class T>
CommandLine::Reader CountReader(std::optional<T>& count, std::int64_t most)
{
    return [&count, most](std::string_view text) { count = static_cast<T>(detail::ReadInteger(text, 1, most)); };
}
} // namespace

void WindowFlags::AddTo(CommandLine& commandLine)
{
    commandLine.AddFlag("--headless", headless, "Open no window, and draw one frame unless --frames is given");
    commandLine.AddFlag("--full-screen", fullScreen, "Fill the screen, as F11 does");
    commandLine.AddCustomOption(
        "--size WxH", [this](std::string_view text) { size = ReadExtent(text); }, "The picture's size");
    commandLine.AddCustomOption("--frames N", CountReader(frames, INT64_MAX), "Stop after N frames, 1/60 s apart");
    commandLine.AddOption("--time S", time, "The first frame's time, in seconds");
    commandLine.AddOption("--screenshot F.png", screenshot, "Save the last frame");
    commandLine.AddFlag("--stats", stats, "Print the last frame's statistics as JSON");
    commandLine.AddFlag("--validate", validate, "Fail on any warning or error from the graphics API");
    commandLine.AddFlag("--no-instancing", noInstancing, "Give each visual a draw call of its own");
    commandLine.AddFlag("--no-vsync", noVsync, "Do not wait for the display");
    commandLine.AddOption("--device NAME", device, "Draw on the GPU that has NAME in its name");
    commandLine.AddCustomOption("--anisotropy N", CountReader(anisotropy, INT32_MAX), "The most that a sampler gets");
    commandLine.AddChoice("--samples N", samples, {{"1", 1U}, {"2", 2U}, {"4", 4U}, {"8", 8U}, {"16", 16U}},
                          "Samples a pixel: 1, 2, 4, 8 or 16");
}
} // namespace wm
