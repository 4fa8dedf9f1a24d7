#pragma once

#include <Wildmere/Graphics/SceneGraph/Spatial.h>

#include <filesystem>

namespace wm
{
/// Saves `scene`, and all that it refers to, as a .wmof for LoadScene. Throws Error, naming the file and the cause, and
/// leaves any old file whole. OutStream saves other objects, and to memory.
void SaveScene(const Spatial& scene, const std::filesystem::path& file);
} // namespace wm
