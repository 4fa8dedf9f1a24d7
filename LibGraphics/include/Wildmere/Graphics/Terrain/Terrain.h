#pragma once

#include <Wildmere/Graphics/SceneGraph/Camera.h>
#include <Wildmere/Graphics/SceneGraph/Node.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>
#include <Wildmere/Graphics/Terrain/HeightSource.h>

namespace wm
{
/// Lengths are in the terrain's own space, where a sample is at (column, height, row) times these scales.
struct TerrainOptions
{
    float spacing = 1.0f;
    float heightScale = 1.0f;
    float textureSize = 1.0f;     ///< The length over which TEXCOORD0 goes from 0 to 1.
    float range = 500.0f;         ///< How far from each camera there are pages; at most 64 of them.
    std::uint32_t pageCells = 64; ///< Along a page's side: a power of two from 2 to 128.

    void Fields(auto& visit) { visit(spacing, heightScale, textureSize, range, pageCells); }
};

struct GroundPoint
{
    APoint point;
    AVector normal; ///< Of the triangle there.
};

/// Ground that is made, a page at a time and on a thread of its own, around its cameras. Each Update attaches the pages
/// that are ready as children, and drops those left behind; it throws, once, what the source threw for a page. Pages
/// have levels of detail that meet without cracks. They are neither saved nor cloned.
class Terrain : public Node
{
    WM_OBJECT(Terrain, Node)
    Terrain();
    /// The effect gets POSITION, NORMAL, TANGENT and TEXCOORD0. Throws Error for impossible options.
    Terrain(HeightSourcePtr heights, VisualEffectInstancePtr effect, const TerrainOptions& options = {});
    ~Terrain() override;

    [[nodiscard]] const HeightSourcePtr& GetHeights() const noexcept { return mHeights; }
    [[nodiscard]] const VisualEffectInstancePtr& GetEffectInstance() const noexcept { return mEffect; }
    [[nodiscard]] const TerrainOptions& GetOptions() const noexcept { return mOptions; }

    /// Returns when every page in range is attached, for the next Update to show: after a load or a jump.
    void WaitForPages();
    /// The place on the finest triangles that is above or below a point of the world, whether or not its page is
    /// there; nothing beyond the source's end.
    [[nodiscard]] std::optional<GroundPoint> FindGround(const APoint& point) const;

    void Serialize(Archive& archive) override;

    std::vector<CameraPtr> cameras; ///< With none, the pages are around its own origin.

private:
    class Pager;

    void Tend() final;
    void CheckOptions() const;

    HeightSourcePtr mHeights;
    VisualEffectInstancePtr mEffect;
    TerrainOptions mOptions;
    std::unique_ptr<Pager> mPager;
};

using TerrainPtr = std::shared_ptr<Terrain>;
} // namespace wm
