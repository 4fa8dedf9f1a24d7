#pragma once

#include "Renderers/Direct3D/Binder.h"
#include "Renderers/Direct3D/Pass.h"

namespace wm::gpu
{
/// Makes mipmaps and resolves depth, between passes, by drawing: not every device has a command for either.
class Blitter
{
public:
    Blitter(Resources& resources, PipelineCompiler& compiler, Binder& binder, Pass& pass,
            ID3D12GraphicsCommandList& commands);

    void GenerateMipmaps(Image image);
    void ResolveDepth(Image multisampled, const ImageView& resolved);

private:
    /// One that writes depth resolves it, and one that writes colour shrinks it.
    [[nodiscard]] const PipelineObject& GetPipeline(TextureFormat target);
    void Draw(const PipelineObject& pipeline, Image source, std::optional<TextureImage> part,
              const Attachments& target);

    Resources& mResources;
    PipelineCompiler& mCompiler;
    Binder& mBinder;
    Pass& mPass;
    ID3D12GraphicsCommandList& mCommands;
    Sampler mSampler;
    std::map<TextureFormat, PipelineObject> mPipelines;
};
} // namespace wm::gpu
