#pragma once

#include <Wildmere/Graphics/Resources/IndexBuffer.h>
#include <Wildmere/Graphics/Resources/VertexBuffer.h>
#include <Wildmere/Graphics/SceneGraph/Bound.h>

#include <atomic>
#include <optional>

namespace wm
{
class Geometry;
class GeometryCache;
using GeometryPtr = std::shared_ptr<const Geometry>;

enum class PrimitiveType : std::uint8_t
{
    Triangles,
    TriangleStrip,
    TriangleFan,
    Segments, ///< Each pair of vertices.
    SegmentStrip,
    Points
};

/// The least that every back end promises, less one for the engine's instance records.
inline constexpr std::size_t gMaxVertexStreams = 15;

/// Counts indices, or vertices where there is no index buffer.
struct DrawRange
{
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    void Fields(auto& visit) { visit(first, count); }
    bool operator==(const DrawRange&) const = default;
};

/// What a view may draw in a geometry's place, where the difference would hardly show.
struct DetailLevel
{
    GeometryPtr geometry; ///< For a skin or morphs, it must have the same vertices.
    float error = 0.0f;   ///< How far it strays, in model space.

    void Fields(auto& visit) { visit(geometry, error); }
};

struct GeometryOptions
{
    PrimitiveType primitive = PrimitiveType::Triangles;
    /// Streams of the same vertices. Where two have a semantic, the first one's counts.
    std::vector<VertexBufferPtr> vertices;
    IndexBufferPtr indices{};
    std::optional<DrawRange> range{}; ///< By default, everything.
    std::optional<Bound> bound{};     ///< By default, that of the positions in the range.
    /// Of segments, and of points, which are squares. With any but 1 they are drawn as quads, which needs the buffers'
    /// copies in system memory. Triangles cannot have another.
    float pixelWidth = 1.0f;
    std::vector<DetailLevel> levels{}; ///< Each coarser than the last.
};

/// What a visual draws. Visuals share one, and it never changes, though its buffers' contents may.
class Geometry : public Object
{
    WM_OBJECT(Geometry, Object)
    Geometry() = default;
    /// Throws Error if the range or an index is beyond its buffer, or the bound is neither given nor computable.
    explicit Geometry(GeometryOptions options);
    ~Geometry() override;

    [[nodiscard]] PrimitiveType GetPrimitiveType() const noexcept { return mPrimitive; }
    [[nodiscard]] std::span<const VertexBufferPtr> GetVertexBuffers() const noexcept { return mVertices; }
    /// The stream that has `semantic`, or null.
    [[nodiscard]] VertexBufferPtr FindVertexBuffer(VertexSemantic semantic) const noexcept;
    [[nodiscard]] const IndexBufferPtr& GetIndexBuffer() const noexcept { return mIndices; }
    [[nodiscard]] DrawRange GetDrawRange() const noexcept { return mRange; }
    [[nodiscard]] const Bound& GetBound() const noexcept { return mBound; }

    [[nodiscard]] float GetPixelWidth() const noexcept { return mPixelWidth; }
    [[nodiscard]] std::span<const DetailLevel> GetLevels() const noexcept { return mLevels; }

    /// The triangles, segments or points in the range.
    [[nodiscard]] std::uint32_t GetPrimitiveCount() const noexcept;
    /// Likewise, but 0 for segments and points.
    [[nodiscard]] std::uint32_t GetTriangleCount() const noexcept;
    /// The vertices of one of those, counter-clockwise in strips too.
    [[nodiscard]] std::array<std::uint32_t, 3> GetTriangle(std::uint32_t triangle) const;
    /// The vertices at the ends of a segment in the range; a point is both.
    [[nodiscard]] std::array<std::uint32_t, 2> GetSegment(std::uint32_t segment) const;

    void Serialize(Archive& archive) override;

private:
    friend class Visual;
    friend class GeometryCache;

    enum class IndexCheck : std::uint8_t
    {
        Values,
        CountOnly
    };

    void CheckRange(DrawRange range, IndexCheck check = IndexCheck::Values) const;
    void CheckPixelWidth(float pixels) const;
    [[nodiscard]] Bound ComputeBound(DrawRange range) const;

    Bound mBound;
    std::vector<VertexBufferPtr> mVertices;
    IndexBufferPtr mIndices;
    DrawRange mRange;
    std::optional<DrawRange> mBoundedRange; ///< What mBound was computed for; nothing if it is the caller's.
    float mPixelWidth = 1.0f;
    PrimitiveType mPrimitive = PrimitiveType::Triangles;
    std::vector<DetailLevel> mLevels;
    mutable std::atomic<GeometryCache*> mCache = nullptr; ///< Owned; made by whoever needs it first.
};
} // namespace wm
