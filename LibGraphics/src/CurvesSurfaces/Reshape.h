#pragma once

#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace wm
{
class MeshBuilder;

/// Gives `visual` a geometry that has these contents, with the pixel width that it had. If the one that it has differs
/// only in the first stream's values, and no one else can see them, that is refilled, so that a renderer keeps its
/// buffers and a picker its tree.
void Reshape(Visual& visual, GeometryOptions shape);
void Reshape(Visual& visual, const MeshBuilder& builder, bool insideOut);
} // namespace wm
