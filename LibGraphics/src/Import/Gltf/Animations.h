#pragma once

#include "Import/Gltf/Document.h"
#include <Wildmere/Graphics/Controllers/AnimationPlayer.h>

namespace wm::gltf
{
/// What was made of one of the file's nodes.
struct SceneNode
{
    SpatialPtr spatial;              ///< Null if it is not in the scene.
    std::vector<SpatialPtr> morphed; ///< Its visuals that have morph targets.
};

/// A player of the file's clips, or null if it has none. `order` lists the scene's nodes, parents first.
[[nodiscard]] AnimationPlayerPtr ReadAnimations(Document& document, std::span<const SceneNode> nodes,
                                                std::span<const std::size_t> order);
} // namespace wm::gltf
