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
    /// When something was asked for.
    struct Moment
    {
        std::size_t losses; ///< Of devices, before it.
        std::uint64_t frame;
        bool partial;
    };

    struct Picture
    {
        Moment moment;
        gpu::Download download;
        Texture2DPtr result;
    };

    struct Count
    {
        Moment moment;
        Timeline::Queries queries;
    };

    [[nodiscard]] Moment GetMoment() const noexcept;
    /// If the ticket's frame is done, calls `finish` with its entry and removes that. Throws Error if a lost device
    /// took any of that frame with it.
    template <class Ticket, class Entry, class Finish>
    void FinishIfDone(std::map<Ticket, Entry>& entries, Ticket ticket, Waiting waiting, const Finish& finish);

    Stores& mStores;
    std::uint64_t mLastTicket = 0;
    std::map<ReadTicket, Picture> mPictures;
    std::map<PixelCountTicket, Count> mCounts;
};
} // namespace wm
