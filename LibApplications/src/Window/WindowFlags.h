#pragma once

#include <Wildmere/Applications/CommandLine.h>
#include <Wildmere/Applications/WindowEvent.h>

namespace wm
{
/// The flags that every windowed program has.
struct WindowFlags
{
    /// Ties the fields to `commandLine`.
    void AddTo(CommandLine& commandLine);

    bool headless = false;
    bool fullScreen = false;
    std::optional<Extent> size;
    std::optional<std::uint64_t> frames;
    double time = 0.0;
    std::filesystem::path screenshot;
    bool stats = false;
    bool validate = false;
    bool noInstancing = false;
    bool noVsync = false;
    std::string device;
    std::optional<std::uint32_t> anisotropy;
    std::optional<std::uint32_t> samples;
};
} // namespace wm
