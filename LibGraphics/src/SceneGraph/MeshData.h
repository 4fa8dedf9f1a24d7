#pragma once

#include <Wildmere/Graphics/SceneGraph/Geometry.h>

/// A geometry's contents in bulk. These throw Error, naming `owner`, if they are not in system memory.
namespace wm
{
[[nodiscard]] std::vector<Float3> ReadPositions(const Geometry& geometry, std::string_view owner);

/// Three vertices for each primitive in the range; a segment or a point repeats its last. Throws Error for one that is
/// not below `vertexCount`.
[[nodiscard]] std::vector<std::uint32_t> ReadCorners(const Geometry& geometry, std::size_t vertexCount,
                                                     std::string_view owner);
} // namespace wm
