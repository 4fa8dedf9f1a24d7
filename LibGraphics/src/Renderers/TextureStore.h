#pragma once

#include "Renderers/FirstUpload.h"
#include "Renderers/Interning.h"
#include "Renderers/RecordTable.h"
#include "Renderers/Timeline.h"

namespace wm
{
/// The device's copies of textures, and its samplers.
class TextureStore
{
public:
    TextureStore(Timeline& timeline, ResourceTracker& tracker, std::uint32_t maxAnisotropy) noexcept;

    /// Creates the copy, or brings it up to date. Throws Error if the texture is beyond the device's limits.
    gpu::Image Use(const Texture& texture);
    /// The same, a piece at a time. Returns whether there are more.
    bool UploadPiece(const Texture& texture);
    /// Creates the copy of a renderable texture that no shader will read.
    void UseUnsampled(const Texture& texture) { FindOrCreate(texture, false); }
    /// Where one image of a renderable texture is drawn with that many samples, by any target.
    gpu::Image UseSamples(const Texture& texture, TextureImage image, std::uint32_t samples);
    /// Changes only the device's copy, which must exist already unless these are all of its bytes. They are whole rows.
    void Overwrite(const Texture& texture, std::size_t offset, std::span<const std::byte> bytes);
    /// The least run of whole rows that holds `range`.
    [[nodiscard]] static ByteRange WidenToRows(const Texture& texture, ByteRange range);
    void Release(ResourceId id);
    void ForgetDevice() noexcept;

    /// What a sampler with no texture reads: white, or for a shadow sampler, no shadow.
    [[nodiscard]] const Texture& GetStandIn(const fx::Sampler& sampler);
    [[nodiscard]] gpu::Sampler GetSampler(SamplerState state, bool comparing, TextureFormat format);

    /// Devices have no three-byte formats.
    [[nodiscard]] static TextureFormat GetDeviceFormat(TextureFormat format) noexcept;

private:
    struct Samples
    {
        TextureImage of;
        std::uint32_t count;
        gpu::Image image;
    };

    struct Record
    {
        gpu::Image image{};
        std::optional<std::uint64_t> version{};
        std::vector<Samples> samples{};
        FirstUpload progress{};
    };

    Record& FindOrCreate(const Texture& texture, bool sampled = true);
    void Retire(const Record& record);
    void Upload(const Texture& texture, gpu::Image image, std::size_t offset, std::span<const std::byte> bytes);

    Timeline& mTimeline;
    RecordTable<Record> mRecords;
    std::uint32_t mMaxAnisotropy;
    std::array<std::array<TexturePtr, 2>, 6> mStandIns; ///< By type, and by whether for a shadow sampler.
    IdTable mSamplerIds;
    std::vector<gpu::Sampler> mSamplers;
    std::vector<std::byte> mWidened;
};
} // namespace wm
