#include "Renderers/Stores.h"

namespace wm
{
Stores::Stores(const RendererOptions& options)
    : timeline(options),
      textures(timeline, tracker, options.maxAnisotropy),
      targets(timeline, tracker, textures, options)
{
}

void Stores::OpenFrame()
{
    if (timeline.IsFrameOpen())
        return;
    // Released between frames, what has died waits only for the frames that could have used it.
    tracker.TakeDead(mDead);
    for (const ResourceId id : mDead)
        Release(id);
    buffers.Reclaim();
    timeline.BeginFrame();
}

void Stores::Release(ResourceId id)
{
    buffers.Release(id);
    strokes.Release(id);
    textures.Release(id);
    targets.Release(id);
    pipelines.Release(id);
}

void Stores::ForgetDevice() noexcept
{
    timeline.ForgetDevice();
    buffers.ForgetDevice();
    textures.ForgetDevice();
    targets.ForgetDevice();
    pipelines.ForgetDevice();
}
} // namespace wm
