#pragma once

#include "SceneGraph/GeometryCache.h"
#include "SceneGraph/SceneStorage.h"
#include <Wildmere/Graphics/Resources/VertexBufferAccessor.h>

namespace wm
{
/// Reads which joints move a visual's vertices.
class InfluenceReader
{
public:
    struct Influences
    {
        std::array<std::uint32_t, 4> joints;
        Float4 shares; ///< They add up to 1.
    };

    /// Throws Error if the visual's mesh lacks them, or they are not in system memory.
    explicit InfluenceReader(const Visual& visual);
    [[nodiscard]] Influences Get(std::uint32_t vertex) const;

private:
    VertexBufferAccessor mJoints, mWeights;
};

/// For each joint up to the highest that a geometry names, a sphere round the vertices that it moves.
struct JointBounds
{
    /// Those of the visual's geometry, as it is now.
    [[nodiscard]] static std::shared_ptr<const JointBounds> Of(const Visual& visual);

    std::weak_ptr<const Geometry> geometry;
    GeometryStamp stamp;
    std::vector<Float4> spheres; ///< The radius is in w. There is a multiple of four, with the spare ones empty.
    std::uint32_t jointCount = 0;
    std::uint32_t vertexOfLast = 0; ///< One that names the highest joint, for a message.
};

/// Throws Error unless the visual has that attribute in system memory.
[[nodiscard]] VertexBufferAccessor ReadAttribute(const Visual& visual, VertexSemantic semantic);
} // namespace wm
