#pragma once

#include <filesystem>

namespace wm
{
class Renderer;

/// Saves the back buffer. The picture is opaque, as a window is, unless the clear colour is not.
void SaveScreenshot(Renderer& renderer, const std::filesystem::path& file);
} // namespace wm
