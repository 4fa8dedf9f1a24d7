#include <Wildmere/Graphics/SceneGraph/Culler.h>

#include "SceneGraph/CullWalk.h"

namespace wm
{
Culler::Culler() = default;
Culler::Culler(Culler&& other) noexcept = default;
Culler& Culler::operator=(Culler&& other) noexcept = default;
Culler::~Culler() = default;

VisibleSet& Culler::ComputeVisibleSet(const Spatial& scene, const Camera& camera, const CullOptions& options)
{
    if (!mViewpoint)
        mViewpoint = std::make_unique<Viewpoint>();
    if (!mWalk)
        mWalk = std::make_unique<CullWalk>();
    mViewpoint->Aim(camera, options);
    mWalk->Run({scene, camera, *mViewpoint, options.clipPlanes, true}, mVisibleSet);
    return mVisibleSet;
}

VisibleSet& Culler::ComputeVisibleSet(const Spatial& scene, const Camera& camera, const VisibleSet& view)
{
    if (view.mViewpoint == nullptr)
        return ComputeVisibleSet(scene, camera);
    if (!mWalk)
        mWalk = std::make_unique<CullWalk>();
    mWalk->Run({scene, camera, *view.mViewpoint, {}, false}, mVisibleSet);
    return mVisibleSet;
}
} // namespace wm
