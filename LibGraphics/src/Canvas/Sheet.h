#pragma once

#include <Wildmere/Graphics/Canvas/Canvas.h>
#include <Wildmere/Graphics/SceneGraph/Camera.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace wm
{
/// A canvas's triangles, in runs that are each one draw.
class Canvas::Sheet
{
public:
    /// Canvas.fx knows these by number.
    enum class Filling : std::uint8_t
    {
        Shape,
        Image,
        Glyph
    };

    struct Paint
    {
        Filling filling = Filling::Shape;
        TexturePtr texture{};
        Filter filter = Filter::Linear;
    };

    Sheet();

    /// `zoom` takes positions to pixels.
    void Add(std::span<const CanvasVertex> vertices, std::span<const std::uint32_t> indices, float zoom,
             const Paint& paint);
    void AddQuad(const CanvasRect& place, const CanvasRect& part, const Float4& color, float zoom, const Paint& paint);
    /// In pixels: left, top, right and bottom.
    void PushClip(const Float4& limits);
    void PopClip();

    void Draw(Renderer& renderer);
    void Clear() noexcept;

private:
    struct Vertex
    {
        CanvasVertex given;
        Float4 clip;
        float filling;
    };

    struct Run
    {
        DrawRange range;
        Paint image{};
        Paint glyphs{};
    };

    /// The last run, if it can take the paint; or else a new one.
    Run& FindRun(const Paint& paint);
    void Upload();

    std::vector<Vertex> mVertices;
    std::vector<std::uint32_t> mIndices;
    std::vector<Run> mRuns;
    std::vector<Float4> mClips; ///< The first holds everything.
    bool mIsUploaded = false;

    VertexBufferPtr mVertexBuffer;
    IndexBufferPtr mIndexBuffer;
    Visual mVisual;
    CameraPtr mCamera = Make<Camera>(); ///< Any draw needs one.
};
} // namespace wm
