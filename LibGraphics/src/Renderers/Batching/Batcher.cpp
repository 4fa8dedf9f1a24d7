#include "Renderers/Batching/Batcher.h"

#include <Wildmere/Core/Memory/Bytes.h>

#include <thread>

namespace wm
{
namespace
{
constexpr std::size_t gRecordSlotBytes = 16;

fx::CameraBlock MakeCameraBlock(const DrawView& view, const EyeSpace& space, float weightedDepth) noexcept
{
    // View-space z and w are the last two rows of the inverse projection, times (0, 0, depth, 1).
    const HMatrix inverse = Inverse(view.camera->GetProjectionMatrix()).value_or(HMatrix());
    using Matrix = std::array<float, 16>;
    using Row = std::array<float, 4>;
    return {std::bit_cast<Matrix>(space.clipFromEye),
            std::bit_cast<Matrix>(space.viewFromEye),
            std::bit_cast<Row>(space.eye),
            std::bit_cast<Row>(space.direction),
            Row{-inverse(2, 2), -inverse(2, 3), inverse(3, 2), inverse(3, 3)},
            {static_cast<float>(view.state.viewport.width), static_cast<float>(view.state.viewport.height)},
            weightedDepth,
            0.0f};
}

/// By which it is sorted within its queue. `fromEye` is its world matrix, less the eye.
float FindDepth(const Visual& visual, RenderQueue queue, const AffineRows& fromEye, const APoint* orderedAt,
                const EyeSpace& space) noexcept
{
    if (queue == RenderQueue::Overlay)
        return 0.0f;
    return Dot(orderedAt != nullptr ? *orderedAt - space.eye : fromEye * visual.GetModelBound().GetCenter() - APoint(),
               space.direction);
}

const Geometry* FindGeometry(const VisualRun& run, std::size_t index) noexcept
{
    const bool hasStandIn = index < run.standIns.size() && run.standIns[index] != nullptr;
    return hasStandIn ? run.standIns[index] : run.visuals[index]->GetGeometry().get();
}
} // namespace

void Batcher::Draw(std::span<const VisualRun> runs, VisibleSet::Order order, const DrawView& view)
{
    for (std::span<const DrawItem> items = Plan(runs, order, view); !items.empty();)
        Add(TakeBatch(items, Waiting::Block));
    if (!mBatches.empty())
        Submit(mStores.targets.BeginDrawing());

    RendererStatistics& statistics = mStores.timeline.Count();
    statistics.drawCalls += mBatches.size();
    statistics.visuals += mCounts.visuals;
    statistics.triangles += mCounts.triangles;
}

bool Batcher::Rehearse(std::span<const VisualRun> runs, const DrawView& view, Rehearsal& rehearsal)
{
    const std::size_t mostCompiling = std::max(std::thread::hardware_concurrency() / 4, 1U);
    std::size_t compiling = 0;
    for (std::span<const DrawItem> items = Plan(runs, VisibleSet::Order::Free, view); !items.empty();)
    {
        if (compiling == mostCompiling || !rehearsal.HasTime())
            return false;
        const double start = GetTimeInSeconds();
        const Batch batch = TakeBatch(items, Waiting::Poll);
        const bool isCompiled = batch.pipeline != gpu::Pipeline();
        compiling += isCompiled ? 0 : 1;
        // Looking up what is done is not charged for, or that alone could use up every frame's time.
        if (!isCompiled || RehearseOnce(batch, rehearsal))
            rehearsal.secondsLeft -= GetTimeInSeconds() - start;
    }
    return compiling == 0;
}

std::span<const DrawItem> Batcher::Plan(std::span<const VisualRun> runs, VisibleSet::Order order, const DrawView& view)
{
    mData.Clear();
    mMeshes.Clear();
    mShadings.Begin(view);
    mOrder.Clear();
    mRecordSlots = 0;
    mBatches.clear();
    mCommands.clear();
    mCounts = {};

    const EyeSpace space(*view.camera);
    for (const VisualRun& run : runs)
    {
        mShadings.SetInheritedStates(run.scope != nullptr ? &run.scope->states : nullptr);
        Gather(run, order, view.options.mode, space);
    }
    const fx::CameraBlock camera =
        MakeCameraBlock(view, space, view.options.mode == DrawMode::Weighted ? mOrder.FindTypicalDepth() : 1.0f);
    mCameraBlock = mData.GetOffset(mData
                                       .Intern(std::bit_cast<std::array<std::uint32_t, sizeof camera / 4>>(camera),
                                               mStores.timeline.GetInfo().blockAlignment / 4)
                                       .id);
    mAttachmentFormats = mStores.pipelines.InternFormats(mStores.targets.GetFormats());
    return mOrder.Sort(mShadings, mMeshes);
}

void Batcher::Gather(const VisualRun& run, VisibleSet::Order order, DrawMode mode, const EyeSpace& space)
{
    using namespace detail;
    const AffineRows eye{MakeLanes(0, 0, 0, space.eye.x), MakeLanes(0, 0, 0, space.eye.y),
                         MakeLanes(0, 0, 0, space.eye.z)};
    const bool isTurned = run.scope != nullptr && run.scope->turn;
    const AffineRows turn = isTurned ? AffineRows::FromMatrix(*run.scope->turn) : AffineRows();
    const APoint* orderedAt = run.scope != nullptr && run.scope->orderedAt ? &*run.scope->orderedAt : nullptr;
    for (std::size_t i = 0; i < run.visuals.size(); ++i)
    {
        const Visual* visual = run.visuals[i];
        const Geometry* geometry = FindGeometry(run, i);
        if (geometry == nullptr || (mode == DrawMode::Shadow && !visual->CastsShadows()))
            continue;
        const std::uint32_t mesh = mMeshes.Find(*geometry, *visual);
        if (mMeshes.GetMeshes()[mesh].count == 0)
            continue;
        const std::span<const ShadingTable::Step> steps = mShadings.Prepare(*visual);
        if (steps.empty())
            continue;
        ++mCounts.visuals;

        const AffineRows world = isTurned ? turn * SceneStorage::GetWorld(*visual) : SceneStorage::GetWorld(*visual);
        const AffineRows rows{world.x - eye.x, world.y - eye.y, world.z - eye.z};
        const bool clockwise = world.IsMirroring() != space.mirrored;
        for (const ShadingTable::Step& step : steps)
        {
            const DrawItem item{step.shading, mesh, mRecordSlots, clockwise};
            mRecordSlots += step.recordSlots;
            if (mRecords.size() < std::size_t{4} * mRecordSlots)
                mRecords.resize(std::size_t{8} * mRecordSlots);
            std::uint32_t* record = &mRecords[std::size_t{4} * item.record];
            Store(record, rows.x);
            Store(record + 4, rows.y);
            Store(record + 8, rows.z);
            if (step.placeCount > 0)
                mShadings.WriteConstants(step, record);

            if (order == VisibleSet::Order::Fixed)
                mOrder.AddPlaced(item, RenderQueue::Opaque, 0.0f);
            else if (step.queue == RenderQueue::Opaque && orderedAt == nullptr)
                mOrder.AddOpaque(item);
            else
                mOrder.AddPlaced(item, step.queue, FindDepth(*visual, step.queue, rows, orderedAt, space));
        }
    }
}

Batcher::Batch Batcher::TakeBatch(std::span<const DrawItem>& items, Waiting waiting)
{
    const DrawItem& first = items.front();
    const ShadingTable::Shading& shading = mShadings.GetShadings()[first.shading];
    const ShadingTable::PassUse& pass = mShadings.GetPasses()[shading.pass];
    const std::span<const MeshTable::Mesh> meshes = mMeshes.GetMeshes();
    const MeshTable::Mesh& mesh = meshes[first.mesh];
    const MeshTable::Binding& binding = mMeshes.GetBindings()[mesh.binding];

    // A base vertex would show in gl_VertexIndex, and not alike on every API.
    const bool oneMesh = pass.program->readsVertexIndex || shading.morphed != 0;
    const auto joins = [&](const DrawItem& item) {
        return item.shading == first.shading && item.clockwise == first.clockwise &&
               (item.mesh == first.mesh || (!oneMesh && meshes[item.mesh].binding == mesh.binding));
    };
    const auto count =
        mInstancing ? static_cast<std::size_t>(std::ranges::find_if_not(items, joins) - items.begin()) : 1;

    RenderStates uncullable = pass.states;
    uncullable.cull.face = CullFace::Neither;
    return {.items = std::exchange(items, items.subspan(count)).first(count),
            .pipeline = mStores.pipelines.Get(
                {.effect = *pass.effect,
                 .program = pass.programIndex,
                 .options = mShadings.GetOptions(shading),
                 .replaced = shading.replaced,
                 .states = binding.stroked ? mStores.pipelines.InternStates(uncullable) : pass.statesId,
                 .vertexFormats = std::span(binding.formats).first(binding.streamCount),
                 .topology = binding.topology,
                 .clockwise = first.clockwise && !binding.stroked,
                 .attachmentFormats = mAttachmentFormats,
                 .visual = *mesh.visual},
                waiting),
            .recordSlots = GetRecordSlots(*pass.program, shading.replaced),
            .skippedVertices = oneMesh ? mesh.baseVertex : 0};
}

void Batcher::Add(Batch batch)
{
    const std::span<const MeshTable::Mesh> meshes = mMeshes.GetMeshes();
    const MeshTable::Binding& binding = mMeshes.GetBindings()[meshes[batch.items.front().mesh].binding];
    const bool indexed = binding.generatedIndices || binding.indices != gpu::Buffer();

    batch.firstCommand = static_cast<std::uint32_t>(mCommands.size());
    for (std::uint32_t begin = 0, end = 0; begin < batch.items.size(); begin = end)
    {
        // Separate Geometry objects may be the same range of the same buffers.
        const MeshTable::Mesh& mesh = meshes[batch.items[begin].mesh];
        const auto isSame = [&](const MeshTable::Mesh& other) {
            return other.first == mesh.first && other.baseVertex == mesh.baseVertex && other.count == mesh.count;
        };
        do
            ++end;
        while (end < batch.items.size() && isSame(meshes[batch.items[end].mesh]));

        const std::uint32_t baseVertex = mesh.baseVertex - batch.skippedVertices;
        mCommands.push_back({.count = mesh.count,
                             .instances = end - begin,
                             .first = indexed ? mesh.first : mesh.first + baseVertex,
                             .baseVertex = indexed ? baseVertex : begin,
                             .firstInstance = begin});
        mCounts.triangles += std::uint64_t{mesh.triangles} * (end - begin);
    }
    batch.commandCount = static_cast<std::uint32_t>(mCommands.size()) - batch.firstCommand;
    mBatches.push_back(batch);
}

bool Batcher::RehearseOnce(Batch batch, Rehearsal& rehearsal)
{
    mShadings.GetImages(mShadings.GetShadings()[batch.items.front().shading], mImages);
    std::vector key{static_cast<std::uint32_t>(batch.pipeline)};
    for (const auto [image, sampler] : mImages)
        key.insert(key.end(), {static_cast<std::uint32_t>(image), static_cast<std::uint32_t>(sampler)});
    const std::uint32_t draw = rehearsal.draws.Intern(key).id;
    rehearsal.isDone.resize(rehearsal.draws.GetCount());
    if (rehearsal.isDone[draw])
        return false;

    mBatches.clear();
    mCommands.clear();
    batch.items = batch.items.first(1);
    Add(batch);
    mCommands.front().count = std::min(mCommands.front().count, 3U);
    Submit(mStores.targets.BeginRehearsing());
    rehearsal.isDone[draw] = true;
    return true;
}

void Batcher::Submit(gpu::Device& device)
{
    const std::span<const std::byte> shared = std::as_bytes(mData.GetAll());
    std::size_t nextRecord = AlignUp(shared.size(), gRecordSlotBytes);
    const std::size_t dataBytes = nextRecord + gRecordSlotBytes * mRecordSlots;
    if (const gpu::DeviceInfo& info = mStores.timeline.GetInfo(); dataBytes > info.maxDataBytes)
        throw Error("one Draw has {} bytes of constants, and {} allows {}: draw it in parts", dataBytes, info.name,
                    info.maxDataBytes);

    const auto [place, bytes] = mStores.timeline.AllocateDrawData(dataBytes + std::span(mCommands).size_bytes());
    detail::CopyBytes(shared, bytes.data());
    const auto base = static_cast<std::size_t>(place.offset);

    std::array<gpu::BufferPlace, gMaxVertexStreams + 1> streams;
    for (const Batch& batch : mBatches)
    {
        const ShadingTable::Shading& shading = mShadings.GetShadings()[batch.items.front().shading];
        const ShadingTable::PassUse& pass = mShadings.GetPasses()[shading.pass];
        const MeshTable::Binding& binding =
            mMeshes.GetBindings()[mMeshes.GetMeshes()[batch.items.front().mesh].binding];

        CopyRecords(batch, &bytes[nextRecord], static_cast<std::uint32_t>(nextRecord / gRecordSlotBytes));
        streams[0] = {place.buffer, base + nextRecord};
        nextRecord += gRecordSlotBytes * batch.recordSlots * batch.items.size();
        std::copy_n(binding.streams.begin(), binding.streamCount, streams.begin() + 1);
        if (batch.skippedVertices > 0)
            streams[1].offset +=
                std::uint64_t{batch.skippedVertices} * mStores.buffers.GetFormat(binding.formats[0]).GetStride();

        const std::span<gpu::DrawCommand> commands =
            std::span(mCommands).subspan(batch.firstCommand, batch.commandCount);
        for (gpu::DrawCommand& command : commands.first(binding.generatedIndices ? commands.size() : 0))
            command.first += static_cast<std::uint32_t>(base / 4);
        const std::size_t commandOffset = dataBytes + batch.firstCommand * sizeof(gpu::DrawCommand);
        std::memcpy(&bytes[commandOffset], commands.data(), commands.size_bytes());

        const fx::EffectDescription& effect = pass.effect->GetDescription();
        const auto block = [&](std::size_t word, std::uint32_t slots) {
            return ByteRange{base + 4 * word, gRecordSlotBytes * std::max(slots, 1U)};
        };
        mShadings.GetImages(shading, mImages);
        device.Draw({.pipeline = batch.pipeline,
                     .stencilReference = pass.states.stencil.reference,
                     .blendConstant = pass.states.alpha.constant,
                     .upload = place.buffer,
                     .bindings = {block(mCameraBlock, sizeof(fx::CameraBlock) / gRecordSlotBytes),
                                  block(shading.view, effect.viewSlots), block(shading.material, effect.materialSlots),
                                  ByteRange{base, dataBytes}},
                     .images = mImages,
                     .streams = std::span(streams).first(binding.streamCount + std::size_t{1}),
                     .indices = binding.generatedIndices ? place.buffer : binding.indices,
                     .indexType = binding.indexType,
                     .commands = commands,
                     .commandOffset = base + commandOffset});
    }
}

void Batcher::CopyRecords(const Batch& batch, std::byte* destination, std::uint32_t slot) const noexcept
{
    const ShadingTable::Shading& shading = mShadings.GetShadings()[batch.items.front().shading];
    const std::size_t addressSlot = mShadings.GetPasses()[shading.pass].program->attributeSlots.size();
    const std::uint32_t* const records = mRecords.data();
    const std::size_t slots = batch.recordSlots;
    for (const DrawItem& item : batch.items)
    {
        const std::uint32_t* source = records + std::size_t{4} * item.record;
        std::memcpy(destination, source, fx::gWorldRowSlots * gRecordSlotBytes);
        for (std::size_t i = fx::gWorldRowSlots; i < slots; ++i)
            std::memcpy(destination + i * gRecordSlotBytes, source + 4 * i, gRecordSlotBytes);
        if (addressSlot < slots)
            std::memcpy(destination + addressSlot * gRecordSlotBytes, &slot, sizeof slot);
        destination += slots * gRecordSlotBytes;
        slot += batch.recordSlots;
    }
}
} // namespace wm
