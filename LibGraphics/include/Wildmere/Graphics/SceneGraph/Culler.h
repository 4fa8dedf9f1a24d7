#pragma once

#include <Wildmere/Graphics/SceneGraph/Spatial.h>
#include <Wildmere/Graphics/SceneGraph/VisibleSet.h>
#include <Wildmere/Mathematics/Algebra/HPlane.h>

#include <memory>

namespace wm
{
class Camera;
class CullWalk;

struct CullOptions
{
    std::uint32_t mask = gAllViews; ///< See Spatial::SetVisibilityMask.
    /// In the world. What lies wholly on the negative side of one is left out; nothing is cut.
    std::vector<HPlane> clipPlanes{};
    /// The share of the picture's height by which a coarser mesh may differ from the finest. With 0 none is used.
    float tolerance = 0.001f;
};

/// Finds what a camera sees. Keep one for each view: it reuses its memory, and remembers the levels of detail that
/// it chose. Several may cull one scene at once.
class Culler
{
public:
    Culler();
    Culler(Culler&& other) noexcept;
    Culler& operator=(Culler&& other) noexcept;
    ~Culler();

    /// The visuals at or below `scene` whose bounds, as of the last Update, meet the frustum, in depth-first order.
    /// The set is the culler's own, and lasts until the next call.
    VisibleSet& ComputeVisibleSet(const Spatial& scene, const Camera& camera, const CullOptions& options = {});
    /// For the shadows and mirrors of another culler's view: they take that one's mask, levels of detail and
    /// billboards, and walls hide nothing from them. That culler must still live.
    VisibleSet& ComputeVisibleSet(const Spatial& scene, const Camera& camera, const VisibleSet& view);

    [[nodiscard]] const VisibleSet& GetVisibleSet() const noexcept { return mVisibleSet; }

private:
    VisibleSet mVisibleSet;
    std::unique_ptr<CullWalk> mWalk;
    std::unique_ptr<Viewpoint> mViewpoint;
};
} // namespace wm
