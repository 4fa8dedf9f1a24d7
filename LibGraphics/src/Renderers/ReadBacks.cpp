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
} // namespace

ReadTicket ReadBacks::Begin(const Texture& texture, const gpu::ImageView& view)
{
    const std::uint32_t level = view.part.level;
    auto result = Make<Texture2D>(texture.GetFormat(), texture.GetWidth(level),
                                  texture.GetHeight(level) * texture.GetDepth(level));
    const gpu::Download download = mStores.timeline.BetweenPasses().BeginDownload(view, CountDeviceBytes(*result));
    const ReadTicket ticket{++mLastTicket};
    mPictures.emplace(ticket, Picture{mStores.timeline.GetFrame(), download, std::move(result)});
    return ticket;
}

Texture2DPtr ReadBacks::Take(ReadTicket ticket, Waiting waiting)
{
    const std::optional<Picture> picture = TakeIfDone(mPictures, ticket, waiting);
    if (!picture)
        return nullptr;
    const std::span<std::byte> texels = picture->result->Edit();
    if (CountDeviceBytes(*picture->result) == texels.size())
    {
        mStores.device.FinishDownload(picture->download, texels);
        return picture->result;
    }
    std::vector<std::byte> wide(CountDeviceBytes(*picture->result));
    mStores.device.FinishDownload(picture->download, wide);
    for (std::size_t texel = 0; texel < wide.size() / 4; ++texel)
        std::memcpy(&texels[3 * texel], &wide[4 * texel], 3);
    return picture->result;
}

PixelCountTicket ReadBacks::Add(Timeline::Queries queries)
{
    const PixelCountTicket ticket{++mLastTicket};
    mCounts.emplace(ticket, Count{mStores.timeline.GetFrame(), std::move(queries)});
    return ticket;
}

std::optional<std::uint64_t> ReadBacks::Take(PixelCountTicket ticket, Waiting waiting)
{
    const std::optional<Count> count = TakeIfDone(mCounts, ticket, waiting);
    if (!count)
        return std::nullopt;
    std::uint64_t samples = 0;
    for (const gpu::Query query : count->queries)
        samples += mStores.device.FinishQuery(query);
    return samples;
}

template <class Ticket, class Entry>
std::optional<Entry> ReadBacks::TakeIfDone(std::map<Ticket, Entry>& entries, Ticket ticket, Waiting waiting)
{
    const auto found = entries.find(ticket);
    WM_ASSERT(found != entries.end(), "ticket {} is not this renderer's, or its result has been taken", ticket);
    const std::uint64_t frame = found->second.frame;
    Timeline& timeline = mStores.timeline;
    if (waiting == Waiting::Block && timeline.IsFrameOpen() && timeline.GetFrame() == frame)
        timeline.EndFrame();
    timeline.Wait(waiting == Waiting::Block ? frame : 0);
    if (timeline.GetFinishedFrame() < frame)
        return std::nullopt;
    return std::move(entries.extract(found).mapped());
}
} // namespace wm
