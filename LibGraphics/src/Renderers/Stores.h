#pragma once

#include "Renderers/BufferStore.h"
#include "Renderers/PipelineStore.h"
#include "Renderers/TargetStack.h"
#include "Renderers/UploadRing.h"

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

    gpu::Device device;
    Timeline timeline{device};
    ResourceTracker tracker;
    UploadRing ring{timeline};
    BufferStore buffers{timeline, tracker};
    TextureStore textures;
    TargetStack targets;
    PipelineStore pipelines{timeline, tracker, buffers};

private:
    std::vector<ResourceId> mDead;
};
} // namespace wm
