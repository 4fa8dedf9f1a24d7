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
};

/// What a node bakes into its mesh.
struct Pose
{
    std::vector<float> morphWeights;
    std::vector<HMatrix> joints; ///< From the mesh's space to the node's. Empty if there is no skin.
};

/// Makes geometry. Nodes with the same mesh and pose share it, and primitives with the same attributes share vertices.
class Meshes
{
public:
    Meshes(Document& document, Materials& materials) : mDocument(&document), mMaterials(&materials) {}

    /// The drawable primitives of the mesh whose index is `reference`.
    [[nodiscard]] const std::vector<Primitive>& Get(const Json& reference, const Pose& pose);

private:
    /// One primitive, while it is being read.
    struct Source
    {
        Json primitive;
        const Pose* pose = nullptr;
        std::optional<DracoMesh> draco;
        std::string verticesKey; ///< The same for the same vertices.
    };

    [[nodiscard]] std::size_t IdentifyPose(const Pose& pose);
    [[nodiscard]] Primitive ReadPrimitive(Source source, std::string_view name);
    [[nodiscard]] Accessor GetAttribute(const Source& source, std::string_view name) const;
    [[nodiscard]] std::vector<std::uint32_t> ReadIndices(Source& source, std::size_t vertexCount) const;
    [[nodiscard]] const Vertices& GetVertices(const Source& source);
    [[nodiscard]] Vertices ReadVertices(const Source& source) const;
    void Skin(const Source& source, Vertices& vertices) const;

    Document* mDocument;
    Materials* mMaterials;
    std::size_t mPoseCount = 0;
    std::map<std::vector<float>, std::size_t> mMorphPoses;
    std::map<std::pair<std::size_t, std::size_t>, std::vector<Primitive>> mMeshes; ///< By mesh and pose.
    std::map<std::string, VertexBufferPtr> mVertexBuffers;
    std::string mLastKey;
    Vertices mLastVertices; ///< Kept because a mesh's primitives often index the same vertices.
};
} // namespace wm::gltf
