#pragma once

#include "Import/Gltf/Compression.h"
#include "Import/Gltf/Materials.h"
#include "Import/Model/Vertices.h"

namespace wm::gltf
{
struct Primitive
{
    GeometryPtr geometry;
    Materials::Entry* material = nullptr;
    MorphTargetsPtr targets{};
    Json definition{};
    std::size_t jointCount = 0;   ///< The least that its skin must have; 0 if it is rigid.
    std::size_t vertexOfLast = 0; ///< One that names the highest joint, for a message.
};

enum class Skinning : std::uint8_t
{
    Rigid,
    Skinned
};

/// Makes geometry. Nodes with the same mesh share it, and primitives with the same attributes share vertices.
class Meshes
{
public:
    Meshes(Document& document, Materials& materials) : mDocument(&document), mMaterials(&materials) {}

    /// The drawable primitives of the mesh whose index is `reference`.
    [[nodiscard]] const std::vector<Primitive>& Get(const Json& reference, Skinning skinning);

private:
    /// One primitive, while it is being read.
    struct Source
    {
        Json primitive;
        Json mesh;
        Skinning skinning = Skinning::Rigid;
        std::optional<DracoMesh> draco;
        std::string verticesKey; ///< The same for the same vertices.
    };

    /// What primitives with the same vertices share.
    struct Packed
    {
        VertexBufferPtr buffer;
        MorphTargetsPtr targets{};
    };

    [[nodiscard]] Primitive ReadPrimitive(Source source);
    [[nodiscard]] Packed Pack(const Vertices& vertices) const;
    [[nodiscard]] Accessor GetAttribute(const Source& source, std::string_view name) const;
    [[nodiscard]] std::vector<std::uint32_t> ReadIndices(Source& source, std::size_t vertexCount) const;
    [[nodiscard]] const Vertices& GetVertices(const Source& source);
    [[nodiscard]] Vertices ReadVertices(const Source& source) const;
    void ReadInfluences(const Source& source, Vertices& vertices) const;

    Document* mDocument;
    Materials* mMaterials;
    std::map<std::pair<std::size_t, Skinning>, std::vector<Primitive>> mMeshes;
    std::map<std::string, Packed> mPacked;
    std::string mLastKey;
    Vertices mLastVertices; ///< Kept because a mesh's primitives often index the same vertices.
};
} // namespace wm::gltf
