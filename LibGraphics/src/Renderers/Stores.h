#pragma once

#include "Renderers/BufferStore.h"
#include "Renderers/PipelineStore.h"
#include "Renderers/StrokeStore.h"
#include "Renderers/TargetStack.h"

namespace wm
{
/// A device, and all that the renderer keeps on it.
struct Stores
{
    explicit Stores(const RendererOptions& options);

    /// Every command calls this first. If no frame is open it begins one, and frees what has died.
    void OpenFrame();
    /// Frees the device's copy of a resource of any kind, once no frame in flight can be using it.
    void Release(ResourceId id);
    /// Drops a lost device and every copy on it. They are made again as they are next used.
    void ForgetDevice() noexcept;

    Timeline timeline;
    ResourceTracker tracker;
    BufferStore buffers{timeline, tracker};
    StrokeStore strokes{timeline, tracker};
    TextureStore textures;
    TargetStack targets;
    PipelineStore pipelines{timeline, tracker, buffers};

private:
    std::vector<ResourceId> mDead;
};
} // namespace wm
