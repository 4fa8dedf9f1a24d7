#pragma once

#include <Wildmere/Graphics/SceneGraph/Visual.h>

/// Visuals that make their Geometry from one vertex buffer and, optionally, indices. Fill the buffers first, or call
/// UpdateModelBound once they are filled.
namespace wm
{
class TriMesh : public Visual
{
    WM_OBJECT(TriMesh, Visual)
    TriMesh() noexcept = default;
    explicit TriMesh(VertexBufferPtr vertices, IndexBufferPtr indices = nullptr);
};

class TriStrip : public Visual
{
    WM_OBJECT(TriStrip, Visual)
    TriStrip() noexcept = default;
    explicit TriStrip(VertexBufferPtr vertices, IndexBufferPtr indices = nullptr);
};

class TriFan : public Visual
{
    WM_OBJECT(TriFan, Visual)
    TriFan() noexcept = default;
    explicit TriFan(VertexBufferPtr vertices, IndexBufferPtr indices = nullptr);
};

class Polysegment : public Visual
{
    WM_OBJECT(Polysegment, Visual)

    enum class Joining : std::uint8_t
    {
        Contiguous, ///< Each vertex to the next.
        Pairs
    };

    Polysegment() noexcept = default;
    explicit Polysegment(VertexBufferPtr vertices, Joining joining = Joining::Contiguous,
                         IndexBufferPtr indices = nullptr);
};

class Polypoint : public Visual
{
    WM_OBJECT(Polypoint, Visual)
    Polypoint() noexcept = default;
    explicit Polypoint(VertexBufferPtr vertices, IndexBufferPtr indices = nullptr);
};

using TriMeshPtr = std::shared_ptr<TriMesh>;
} // namespace wm
