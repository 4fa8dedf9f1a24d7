#pragma once

#include <Wildmere/Graphics/SceneGraph/Camera.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace wm
{
class Renderer;

/// Lines in the world that show what a scene is made of, in one draw call. Spatials are taken as of their last Update.
class DebugLines
{
public:
    void AddLine(const APoint& from, const APoint& to, const Float4& color);
    /// Three circles. An empty or endless bound has none.
    void AddBound(const Bound& bound, const Float4& color);
    /// X in red, Y in green and Z in blue, each `length` metres long.
    void AddAxes(const Spatial& spatial, float length);
    /// It is cut off at `reach` metres, if its far plane lies beyond that.
    void AddFrustum(const Camera& camera, const Float4& color, float reach = 1000.0f);
    /// Of the vertices that are drawn: their own, or those of their triangles if they have none or are deformed. Throws
    /// Error unless they are in system memory.
    void AddNormals(const Visual& visual, float length, const Float4& color);
    /// From each joint of the visual's skin, if it has one, to its parent joint.
    void AddSkeleton(const Visual& visual, const Float4& color);

    /// With the renderer's camera, and tested against its depth buffer. The lines are kept.
    void Draw(Renderer& renderer);
    void Clear() noexcept { mEnds.clear(); }

private:
    struct End
    {
        Float3 position;
        Float4 color;
    };

    std::vector<End> mEnds;
    VertexBufferPtr mBuffer;
    VisualPtr mVisual;
};
} // namespace wm
