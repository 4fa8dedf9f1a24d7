#pragma once

#include "Renderers/Stores.h"
#include <Wildmere/Graphics/Renderers/Renderer.h>

#include <map>

namespace wm
{
/// Pictures and counts that the device has been asked for and the caller has not yet taken.
class ReadBacks
{
public:
    explicit ReadBacks(Stores& stores) noexcept : mStores(stores) {}

    /// `view` is the device's copy of that image of `texture`.
    [[nodiscard]] ReadTicket Begin(const Texture& texture, const gpu::ImageView& view);
    [[nodiscard]] Texture2DPtr Take(ReadTicket ticket, Waiting waiting);

    [[nodiscard]] PixelCountTicket Add(Timeline::Queries queries);
    [[nodiscard]] std::optional<std::uint64_t> Take(PixelCountTicket ticket, Waiting waiting);

private:
    struct Picture
    {
        std::uint64_t frame;
        gpu::Download download;
        Texture2DPtr result;
    };

    struct Count
    {
        std::uint64_t frame;
        Timeline::Queries queries;
    };

    /// Removes and returns the ticket's entry, if its frame is done.
    template <class Ticket, class Entry>
    std::optional<Entry> TakeIfDone(std::map<Ticket, Entry>& entries, Ticket ticket, Waiting waiting);

    Stores& mStores;
    std::uint64_t mLastTicket = 0;
    std::map<ReadTicket, Picture> mPictures;
    std::map<PixelCountTicket, Count> mCounts;
};
} // namespace wm
