#pragma once

#include <Wildmere/Graphics/SceneGraph/Primitives.h>

namespace wm
{
struct StandardMeshOptions
{
    /// Cells across a flat face (by default 1), or round the axis (64).
    std::optional<std::uint32_t> columns{};
    /// Cells down a flat face or a cylinder, or along a disk's radius (by default 1); from pole to pole of a sphere, or
    /// round a torus's tube (32).
    std::optional<std::uint32_t> rows{};
    /// To be seen from within, as a room or a sky is. A texture still reads from left to right.
    bool insideOut = false;
};

/// Simple shapes, centred on the origin, with POSITION, NORMAL, TANGENT and TEXCOORD0 and no effect instance.
/// Each call makes new buffers: Clone a mesh to share them, so that the copies are drawn together.
/// A size that is not positive, or too few cells to make the shape, throws Error.
class StandardMesh
{
public:
    enum class Ends : std::uint8_t
    {
        Closed,
        Open
    };

    /// These two face +Z, and show a texture upright.
    [[nodiscard]] static TriMeshPtr Rectangle(const Float2& halfExtents, const StandardMeshOptions& options = {},
                                              std::source_location where = std::source_location::current());
    [[nodiscard]] static TriMeshPtr Disk(float radius, const StandardMeshOptions& options = {},
                                         std::source_location where = std::source_location::current());

    /// Each face shows the whole texture.
    [[nodiscard]] static TriMeshPtr Box(const Float3& halfExtents, const StandardMeshOptions& options = {},
                                        std::source_location where = std::source_location::current());

    /// The axis of these three is Y. A texture wraps round it once, with its middle towards +Z.
    [[nodiscard]] static TriMeshPtr Cylinder(float radius, float height, Ends ends = Ends::Closed,
                                             const StandardMeshOptions& options = {},
                                             std::source_location where = std::source_location::current());
    [[nodiscard]] static TriMeshPtr Sphere(float radius, const StandardMeshOptions& options = {},
                                           std::source_location where = std::source_location::current());
    /// `radius` reaches the middle of the tube.
    [[nodiscard]] static TriMeshPtr Torus(float radius, float tubeRadius, const StandardMeshOptions& options = {},
                                          std::source_location where = std::source_location::current());

    /// The Platonic solids have their corners at `radius` and flat faces, which are not divided.
    [[nodiscard]] static TriMeshPtr Tetrahedron(float radius, const StandardMeshOptions& options = {},
                                                std::source_location where = std::source_location::current());
    [[nodiscard]] static TriMeshPtr Hexahedron(float radius, const StandardMeshOptions& options = {},
                                               std::source_location where = std::source_location::current());
    [[nodiscard]] static TriMeshPtr Octahedron(float radius, const StandardMeshOptions& options = {},
                                               std::source_location where = std::source_location::current());
    [[nodiscard]] static TriMeshPtr Dodecahedron(float radius, const StandardMeshOptions& options = {},
                                                 std::source_location where = std::source_location::current());
    [[nodiscard]] static TriMeshPtr Icosahedron(float radius, const StandardMeshOptions& options = {},
                                                std::source_location where = std::source_location::current());
};
} // namespace wm
