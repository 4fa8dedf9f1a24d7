#pragma once

#include "Import/Model/Tangents.h"
#include "Import/Model/Triangulator.h"
#include "Import/Obj/Model.h"
#include <Wildmere/Graphics/SceneGraph/Geometry.h>

namespace wm::obj
{
/// Turns a model's batches into indexed geometry. Faces always get normals and texture coordinates.
class GeometryBuilder
{
public:
    /// Adds to `model` the normals that its faces lack.
    GeometryBuilder(Model& model, ImportContext& context);

    /// With `relief`, a normal map, it gets tangents.
    [[nodiscard]] GeometryPtr Build(const Batch& batch, const MaterialMap* relief = nullptr);

private:
    /// A distinct corner of the batch.
    struct Vertex
    {
        Corner corner;
        std::uint32_t older = gNoIndex; ///< The vertex before it that has the same position.
    };

    void GenerateNormals();
    /// Valid until the next call.
    [[nodiscard]] std::span<const Float3> GetOutline(const Element& element);
    [[nodiscard]] std::uint32_t FindVertex(const Corner& corner);
    void AddElement(const Element& element, ElementKind kind, std::vector<std::uint32_t>& indices);
    [[nodiscard]] Vertices ListVertices(ElementKind kind) const;

    Model* mModel;
    ImportContext* mContext;
    Triangulator mTriangulator;
    std::vector<Float3> mOutline;
    std::vector<std::uint32_t> mElementVertices;
    std::vector<Vertex> mVertices;
    std::vector<std::uint32_t> mNewestVertex; ///< By position.
};
} // namespace wm::obj
