#pragma once

#include "Renderers/BufferStore.h"
#include "Renderers/Interning.h"
#include "SceneGraph/Describe.h"
#include <Wildmere/Graphics/Effects/VisualEffect.h>

namespace wm
{
class Visual;

/// The device's programs and pipelines, made when first needed and kept as long as their effect lives.
class PipelineStore
{
public:
    struct EffectRecord
    {
        std::shared_ptr<const fx::EffectDescription> description; ///< That the rest was made from.
        /// By constant: the class that its semantic gives, if that class reads only the view and the visual.
        std::vector<const Rtti*> automatic;
        WordTable programKeys;
        std::vector<gpu::Program> programs;
        WordTable pipelineKeys;
        std::vector<gpu::Pipeline> pipelines;
        bool hasMetPose = false; ///< One that it cannot show, and a warning has said so.
    };

    /// All that makes one pipeline differ from another.
    struct Request
    {
        const VisualEffect& effect;
        std::uint32_t program;
        std::span<const std::uint32_t> options;
        std::uint32_t replaced;
        std::uint32_t states;                         ///< From InternStates.
        std::span<const std::uint32_t> vertexFormats; ///< BufferStore's number for each stream.
        gpu::Topology topology;
        bool clockwise;
        std::uint32_t attachmentFormats; ///< From InternFormats.
        const Visual& visual;            ///< Only for messages.
    };

    PipelineStore(Timeline& timeline, ResourceTracker& tracker, const BufferStore& buffers) noexcept
        : mTimeline(timeline), mBuffers(buffers), mRecords(tracker)
    {
    }

    EffectRecord& Use(const VisualEffect& effect);
    void Release(ResourceId id);
    void ForgetDevice() noexcept { mRecords.Clear(); }

    [[nodiscard]] std::uint32_t InternStates(RenderStates states);
    [[nodiscard]] std::uint32_t InternFormats(const gpu::AttachmentFormats& formats)
    {
        return InternIn(mFormats, formats);
    }

    /// Null while it is being compiled. Throws Error if the mesh lacks an attribute that the program needs.
    [[nodiscard]] gpu::Pipeline Get(const Request& request, Waiting waiting);

private:
    [[nodiscard]] gpu::Pipeline Create(EffectRecord& record, const Request& request);
    [[nodiscard]] gpu::Program GetProgram(EffectRecord& record, const Request& request, std::uint32_t absent);
    void Retire(const EffectRecord& record);

    Timeline& mTimeline;
    const BufferStore& mBuffers;
    RecordTable<EffectRecord> mRecords;
    std::vector<RenderStates> mStates;
    std::vector<gpu::AttachmentFormats> mFormats;
    std::vector<std::uint32_t> mKey;
};

/// The length of an instance record, in slots.
inline std::uint32_t GetRecordSlots(const fx::Program& program, std::uint32_t replaced) noexcept
{
    return replaced != 0 ? program.fullRecordSlots : program.recordSlots;
}
} // namespace wm
