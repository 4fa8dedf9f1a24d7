#pragma once

#include "Renderers/Stores.h"
#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace wm
{
/// The geometries of one Renderer::Draw, each looked up and uploaded once however many visuals have it.
class MeshTable
{
public:
    /// What must be equal for meshes to be one multi-draw.
    struct Binding
    {
        gpu::Topology topology = gpu::Topology::Triangles;
        gpu::Buffer indices{};
        IndexType indexType = IndexType::UInt32;
        bool generatedIndices = false; ///< They are in the draw's data, where a mesh's `first` counts from.
        bool stroked = false;          ///< Quads that stand for wide lines or points.
        std::uint32_t streamCount = 0;
        std::array<std::uint32_t, gMaxVertexStreams> formats{};
        std::array<gpu::BufferPlace, gMaxVertexStreams> streams{};
    };

    struct Mesh
    {
        std::uint32_t binding = 0;
        std::uint32_t count = 0; ///< Of indices, or vertices; 0 if there is nothing to draw.
        std::uint32_t first = 0;
        std::uint32_t baseVertex = 0;
        std::uint32_t triangles = 0;
        const Visual* visual = nullptr; ///< One that has it, for messages.
    };

    /// Indices that must be generated go in `data`.
    MeshTable(Stores& stores, WordTable& data) noexcept : mStores(stores), mData(data) {}

    void Clear() noexcept;

    /// The number of a geometry that is drawn for `visual`.
    std::uint32_t Find(const Geometry& geometry, const Visual& visual)
    {
        if (&geometry != mLastGeometry)
        {
            const Interned found = mIds.Intern(&geometry);
            if (found.isNew)
                Add(geometry, visual);
            mLastGeometry = &geometry;
            mLastId = found.id;
        }
        return mLastId;
    }

    [[nodiscard]] std::span<const Mesh> GetMeshes() const noexcept { return mMeshes; }
    [[nodiscard]] std::span<const Binding> GetBindings() const noexcept { return mBindings; }

private:
    void Add(const Geometry& given, const Visual& visual);
    /// Returns where in the data the fan's triangles are listed.
    std::uint32_t ListFan(const Geometry& geometry, const Visual& visual);

    Stores& mStores;
    WordTable& mData;
    IdTable mIds;
    std::vector<Mesh> mMeshes;
    WordTable mBindingKeys;
    std::vector<Binding> mBindings;
    const Geometry* mLastGeometry = nullptr;
    std::uint32_t mLastId = 0;
    std::vector<std::uint32_t> mScratch;
};
} // namespace wm
