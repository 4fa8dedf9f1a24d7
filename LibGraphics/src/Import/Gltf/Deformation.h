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

/// Adds a primitive's `targets`, each times its weight.
void ApplyMorphs(Vertices& vertices, Document& document, const Json& targets, std::span<const float> weights);

/// Moves each vertex by the blend of its joints' matrices. Errors name `primitive`.
void ApplySkin(Vertices& vertices, std::span<const Influences> influences, std::span<const HMatrix> joints,
               const Json& primitive);
} // namespace wm::gltf
