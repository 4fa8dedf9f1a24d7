#include "Renderers/ReadBacks.h"

#include <Wildmere/Core/Diagnostics/Assert.h>

namespace wm
{
namespace
{
/// Three-byte texels are four on the device.
std::size_t CountDeviceBytes(const Texture& picture) noexcept
{
    const bool widened = TextureStore::GetDeviceFormat(picture.GetFormat()) != picture.GetFormat();
    return widened ? picture.GetByteCount() / 3 * 4 : picture.GetByteCount();
}

void FinishPicture(gpu::Device& device, gpu::Download download, Texture& picture)
{
    const std::span<std::byte> texels = picture.Edit();
    if (CountDeviceBytes(picture) == texels.size())
    {
        device.FinishDownload(download, texels);
        return;
    }
    std::vector<std::byte> wide(CountDeviceBytes(picture));
    device.FinishDownload(download, wide);
    for (std::size_t texel = 0; texel < wide.size() / 4; ++texel)
        std::memcpy(&texels[3 * texel], &wide[4 * texel], 3);
}
} // namespace

ReadTicket ReadBacks::Begin(const Texture& texture, const gpu::ImageView& view)
{
    const std::uint32_t level = view.part.level;
    const std::uint32_t block = GetInfo(texture.GetFormat()).blockSide;
    auto result = Make<Texture2D>(texture.GetFormat(), AlignUp(texture.GetWidth(level), block),
                                  AlignUp(texture.GetHeight(level), block) * texture.GetDepth(level));
    const gpu::Download download = mStores.timeline.BetweenPasses().BeginDownload(view, CountDeviceBytes(*result));
    const ReadTicket ticket{++mLastTicket};
    mPictures.emplace(ticket, Picture{GetMoment(), download, std::move(result)});
    return ticket;
}

Texture2DPtr ReadBacks::Take(ReadTicket ticket, Waiting waiting)
{
    Texture2DPtr result;
    FinishIfDone(mPictures, ticket, waiting, [&](const Picture& picture) {
        FinishPicture(mStores.timeline.GetDevice(), picture.download, *picture.result);
        result = picture.result;
    });
    return result;
}

PixelCountTicket ReadBacks::Add(Timeline::Queries queries)
{
    const PixelCountTicket ticket{++mLastTicket};
    mCounts.emplace(ticket, Count{GetMoment(), std::move(queries)});
    return ticket;
}

std::optional<std::uint64_t> ReadBacks::Take(PixelCountTicket ticket, Waiting waiting)
{
    std::optional<std::uint64_t> samples;
    FinishIfDone(mCounts, ticket, waiting, [&](const Count& count) {
        samples = 0;
        for (const gpu::Query query : count.queries)
            *samples += mStores.timeline.GetDevice().FinishQuery(query);
    });
    return samples;
}

ReadBacks::Moment ReadBacks::GetMoment() const noexcept
{
    const Timeline& timeline = mStores.timeline;
    return {timeline.GetLossCount(), timeline.GetFrame(), timeline.IsFramePartial()};
}

template <class Ticket, class Entry, class Finish>
void ReadBacks::FinishIfDone(std::map<Ticket, Entry>& entries, Ticket ticket, Waiting waiting, const Finish& finish)
{
    const auto found = entries.find(ticket);
    WM_ASSERT(found != entries.end(), "ticket {} is not this renderer's, or its result has been taken", ticket);
    const auto [losses, frame, partial] = found->second.moment;
    Timeline& timeline = mStores.timeline;
    const bool sameDevice = losses == timeline.GetLossCount();
    if (sameDevice)
    {
        if (waiting == Waiting::Block && timeline.IsFrameOpen() && timeline.GetFrame() == frame)
            timeline.EndFrame();
        timeline.Wait(waiting == Waiting::Block ? frame : 0);
        if (timeline.GetFinishedFrame() < frame)
            return;
        finish(found->second);
    }
    entries.erase(found);
    if (!sameDevice || partial)
        throw Error("a read-back has no result, as {} was lost during its frame", timeline.GetInfo().name);
}
} // namespace wm
