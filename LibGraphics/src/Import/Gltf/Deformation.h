#pragma once

#include "Import/Gltf/Accessor.h"
#include "Import/Model/Vertices.h"

namespace wm::gltf
{
/// The four joints that one set of attributes gives each vertex.
struct Influences
{
    std::vector<Float4> joints;
    std::vector<Float4> weights;
};

/// Reads the targets of one of `mesh`'s primitives. Colours and texture coordinates are morphed once, by the mesh's own
/// weights.
void ReadMorphs(Vertices& vertices, Document& document, const Json& mesh, const Json& targets);

/// Gives each vertex its four heaviest joints. Errors name `primitive`.
void SetInfluences(Vertices& vertices, std::span<const Influences> sets, const Json& primitive);
} // namespace wm::gltf
