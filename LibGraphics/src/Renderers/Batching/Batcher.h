#pragma once

#include "Renderers/Batching/DrawOrder.h"
#include "Renderers/Rehearsal.h"
#include "SceneGraph/EyeSpace.h"
#include <Wildmere/Graphics/SceneGraph/VisibleSet.h>

namespace wm
{
/// Turns a list of visuals into few draw calls.
///
/// All that the device reads for one list is one allocation from the upload ring:
///
///     | blocks, arrays and generated indices | instance records, in drawing order | indirect commands |
///     |<------------------------- the data buffer ------------------------------>|
class Batcher
{
public:
    Batcher(Stores& stores, const RendererOptions& options) noexcept : mStores(stores), mInstancing(options.instancing)
    {
    }

    /// Draws to the current target, which has area. If it throws, nothing has been drawn.
    void Draw(std::span<const VisualRun> runs, VisibleSet::Order order, const DrawView& view);
    /// Has the device compile what that would need, and go through the motions of each call. Returns whether all that
    /// is done.
    bool Rehearse(std::span<const VisualRun> runs, const DrawView& view, Rehearsal& rehearsal);

private:
    /// Neighbouring items that become one draw call.
    struct Batch
    {
        std::span<const DrawItem> items;
        gpu::Pipeline pipeline{};
        std::uint32_t recordSlots = 0;
        std::uint32_t firstCommand = 0;
        std::uint32_t commandCount = 0;
        std::uint32_t skippedVertices = 0; ///< Moved from the commands' base vertex to the stream's offset.
    };

    /// Returns the items in drawing order.
    std::span<const DrawItem> Plan(std::span<const VisualRun> runs, VisibleSet::Order order, const DrawView& view);
    /// Updates constants, and writes an instance record and an item for each pass of each visual.
    void Gather(const VisualRun& run, VisibleSet::Order order, DrawMode mode, const EyeSpace& space);
    /// Takes a batch from the front of `items`. Its pipeline is null while that is being compiled.
    [[nodiscard]] Batch TakeBatch(std::span<const DrawItem>& items, Waiting waiting);
    void Add(Batch batch);
    /// Draws one primitive of the batch unless the rehearsal has drawn its like, and says whether it did.
    bool RehearseOnce(Batch batch, Rehearsal& rehearsal);
    void Submit(gpu::Device& device);
    /// `slot` is where in the data buffer `destination` lies.
    void CopyRecords(const Batch& batch, std::byte* destination, std::uint32_t slot) const noexcept;

    Stores& mStores;
    bool mInstancing;
    WordTable mData;
    MeshTable mMeshes{mStores, mData};
    ShadingTable mShadings{mStores, mData};
    DrawOrder mOrder;
    std::uint32_t mCameraBlock = 0; ///< Words into the data.
    std::uint32_t mAttachmentFormats = 0;
    std::vector<std::uint32_t> mRecords; ///< In the order of gathering. It only grows; mRecordSlots are in use.
    std::uint32_t mRecordSlots = 0;
    std::vector<Batch> mBatches;
    std::vector<gpu::DrawCommand> mCommands;
    std::vector<gpu::SampledImage> mImages;
    RendererStatistics mCounts;
};
} // namespace wm
