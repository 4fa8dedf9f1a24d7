#pragma once

#include "Import/Model/Vertices.h"

#include <Wildmere/Graphics/LocalEffects/MetallicRoughnessEffect.h>

namespace wm
{
/// Gives a list of triangles the tangents that Mikkelsen's method (MikkTSpace) does, which are those that bakers
/// assume. A vertex on a mirrored seam is split, so `vertices` may grow and `triangles` change. They need normals, and
/// the coordinates that `map` reads.
void AddTangents(Vertices& vertices, std::span<std::uint32_t> triangles, const MaterialMap& map);
} // namespace wm
