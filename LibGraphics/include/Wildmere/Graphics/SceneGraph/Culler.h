#pragma once

#include <Wildmere/Graphics/SceneGraph/VisibleSet.h>

#include <memory>

namespace wm
{
class Camera;
class Spatial;

/// Finds what a camera sees. Keep one for each view: it reuses its memory. Several may cull one scene at once.
class Culler
{
public:
    Culler();
    Culler(Culler&& other) noexcept;
    Culler& operator=(Culler&& other) noexcept;
    ~Culler();

    /// The visuals at or below `scene` whose bounds, as of the last Update, meet the frustum, in depth-first order.
    /// The set is the culler's own, and lasts until the next call.
    VisibleSet& ComputeVisibleSet(const Spatial& scene, const Camera& camera);

    [[nodiscard]] const VisibleSet& GetVisibleSet() const noexcept { return mVisibleSet; }

private:
    class Walk;

    VisibleSet mVisibleSet;
    std::unique_ptr<Walk> mWalk;
};
} // namespace wm
