#include "Renderers/TextureStore.h"

namespace wm
{
namespace
{
/// Calls `visit(image, imageRange)` for each image that overlaps `range`, in the order of the data.
template <class Visit>
void ForEachImage(const Texture& texture, ByteRange range, const Visit& visit)
{
    for (std::uint32_t level = 0; level < texture.GetLevelCount(); ++level)
    {
        for (std::uint32_t layer = 0; layer < texture.GetLayerCount(); ++layer)
        {
            const ByteRange whole = texture.GetRange({level, layer});
            if (whole.offset < range.offset + range.size && range.offset < whole.offset + whole.size)
                visit(TextureImage{level, layer}, whole);
        }
    }
}

TexturePtr MakeOneTexel(TextureType type, TextureFormat format)
{
    switch (type)
    {
    case TextureType::Texture1D: return Make<Texture1D>(format, 1U);
    case TextureType::Texture2D: return Make<Texture2D>(format, 1U, 1U);
    case TextureType::Texture3D: return Make<Texture3D>(format, 1U, 1U, 1U);
    case TextureType::TextureCube: return Make<TextureCube>(format, 1U);
    case TextureType::Texture2DArray: return Make<Texture2DArray>(format, 1U, 1U, 1U);
    case TextureType::TextureCubeArray: break;
    }
    return Make<TextureCubeArray>(format, 1U, 1U);
}
} // namespace

TextureStore::TextureStore(Timeline& timeline, ResourceTracker& tracker, std::uint32_t maxAnisotropy) noexcept
    : mTimeline(timeline), mRecords(tracker), mMaxAnisotropy(std::max(maxAnisotropy, 1U))
{
}

gpu::Image TextureStore::Use(const Texture& texture)
{
    Record& record = FindOrCreate(texture);
    if (!texture.IsRenderable() && record.version != ResourceTracker::GetVersion(texture))
    {
        RequireData(texture);
        record.version = ResourceTracker::CatchUp(texture, record.version, [&](ByteRange edit) {
            const ByteRange rows = WidenToRows(texture, edit);
            Upload(texture, record.image, rows.offset, texture.GetData().subspan(rows.offset, rows.size));
        });
    }
    return record.image;
}

bool TextureStore::UploadPiece(const Texture& texture)
{
    Record& record = FindOrCreate(texture);
    const auto upload = [&](ByteRange piece) {
        const ByteRange rows = WidenToRows(texture, piece);
        Upload(texture, record.image, rows.offset, texture.GetData().subspan(rows.offset, rows.size));
        return rows.offset + rows.size;
    };
    const bool hasMore = !texture.IsRenderable() && record.progress.Advance(texture, record.version, upload);
    if (!hasMore)
        Use(texture);
    return hasMore;
}

gpu::Image TextureStore::UseSamples(const Texture& texture, TextureImage image, std::uint32_t samples)
{
    std::vector<Samples>& made = FindOrCreate(texture).samples;
    const auto found =
        std::ranges::find_if(made, [&](const Samples& each) { return each.of == image && each.count == samples; });
    if (found != made.end())
        return found->image;
    const gpu::ImageDescription description{.format = texture.GetFormat(),
                                            .width = texture.GetWidth(image.level),
                                            .height = texture.GetHeight(image.level),
                                            .samples = samples,
                                            .renderable = true,
                                            .sampled = false};
    made.push_back(
        {image, samples, mTimeline.BetweenPasses().CreateImage(description, "the samples of " + Describe(texture))});
    return made.back().image;
}

void TextureStore::Overwrite(const Texture& texture, std::size_t offset, std::span<const std::byte> bytes)
{
    if (bytes.size() == texture.GetByteCount())
        FindOrCreate(texture).version = ResourceTracker::GetVersion(texture);
    Upload(texture, Use(texture), offset, bytes);
}

ByteRange TextureStore::WidenToRows(const Texture& texture, ByteRange range)
{
    std::size_t begin = range.offset;
    std::size_t end = range.offset + range.size;
    ForEachImage(texture, range, [&](TextureImage image, ByteRange whole) {
        // Direct3D writes depth only an image at a time.
        const std::size_t rowBytes = GetInfo(texture.GetFormat()).depth ? whole.size : texture.GetRowBytes(image.level);
        if (begin > whole.offset)
            begin -= (begin - whole.offset) % rowBytes;
        if (end < whole.offset + whole.size)
            end += (whole.offset + whole.size - end) % rowBytes;
    });
    return {begin, end - begin};
}

void TextureStore::Release(ResourceId id)
{
    mRecords.Remove(id, [&](const Record& record) { Retire(record); });
}

void TextureStore::ForgetDevice() noexcept
{
    mRecords.Clear();
    mSamplerIds.Clear();
    mSamplers.clear();
}

const Texture& TextureStore::GetStandIn(const fx::Sampler& sampler)
{
    TexturePtr& standIn = mStandIns[static_cast<std::size_t>(sampler.type)][sampler.shadow ? 1 : 0];
    if (!standIn)
    {
        standIn = MakeOneTexel(sampler.type, sampler.shadow ? TextureFormat::Depth32F : TextureFormat::RGBA8);
        if (!sampler.shadow) // a depth of 0 is the farthest
            std::ranges::fill(standIn->Edit(), std::byte{0xFF});
    }
    return *standIn;
}

gpu::Sampler TextureStore::GetSampler(SamplerState state, bool comparing, TextureFormat format)
{
    // A blend of depths lies on no surface, and not every device can make one.
    if (GetInfo(format).depth && !comparing)
    {
        state.magnify = state.minify = Filter::Nearest;
        state.mip = std::min(state.mip, MipFilter::Nearest);
    }

    // APIs disagree on what anisotropy does to the other filters, so it needs them all to be linear.
    const bool smooth =
        state.magnify == Filter::Linear && state.minify == Filter::Linear && state.mip == MipFilter::Linear;
    const std::uint32_t most = smooth ? std::min(mMaxAnisotropy, mTimeline.GetInfo().maxAnisotropy) : 1;
    state.anisotropy = static_cast<std::uint8_t>(std::clamp<std::uint32_t>(state.anisotropy, 1, most));

    // To a user, a white border is lit and a black one in shadow; as depths, which are reversed, it is the other way.
    if (comparing)
        state.border = state.border == BorderColor::Black ? BorderColor::White : BorderColor::Transparent;

    const auto key = std::bit_cast<std::uint64_t>(state) ^ (comparing ? std::uint64_t{1} << 63U : 0);
    const std::uint32_t id = mSamplerIds.Intern(key, [](std::uint32_t) { return true; }).id;
    if (id >= mSamplers.size())
        mSamplers.resize(id + std::size_t{1});
    if (mSamplers[id] == gpu::Sampler())
        mSamplers[id] = mTimeline.GetDevice().CreateSampler(state, comparing);
    return mSamplers[id];
}

TextureFormat TextureStore::GetDeviceFormat(TextureFormat format) noexcept
{
    if (format == TextureFormat::RGB8)
        return TextureFormat::RGBA8;
    return format == TextureFormat::RGB8Srgb ? TextureFormat::RGBA8Srgb : format;
}

TextureStore::Record& TextureStore::FindOrCreate(const Texture& texture, bool sampled)
{
    if (Record* found = mRecords.Find(ResourceTracker::GetId(texture)))
        return *found;
    const gpu::ImageDescription description{.type = texture.GetTextureType(),
                                            .format = GetDeviceFormat(texture.GetFormat()),
                                            .width = texture.GetWidth(),
                                            .height = texture.GetHeight(),
                                            .depth = texture.GetDepth(),
                                            .layers = texture.GetLayerCount(),
                                            .levels = texture.GetLevelCount(),
                                            .renderable = texture.IsRenderable(),
                                            .sampled = sampled};
    const gpu::DeviceInfo& info = mTimeline.GetInfo();
    const std::uint32_t maxSide = description.type == TextureType::Texture3D ? info.maxSide3D : info.maxSide;
    if (std::max({description.width, description.height, description.depth}) > maxSide ||
        description.layers > info.maxLayers)
        throw Error("{} is {}x{}x{} with {} layers, and {} allows sides of {} and {} layers", Describe(texture),
                    description.width, description.height, description.depth, description.layers, info.name, maxSide,
                    info.maxLayers);

    return mRecords.Add(ResourceTracker::GetId(texture),
                        {mTimeline.BetweenPasses().CreateImage(description, Describe(texture))},
                        [&](const Record& old) { Retire(old); });
}

void TextureStore::Retire(const Record& record)
{
    mTimeline.Retire(record.image);
    for (const Samples& samples : record.samples)
        mTimeline.Retire(samples.image);
}

void TextureStore::Upload(const Texture& texture, gpu::Image image, std::size_t offset,
                          std::span<const std::byte> bytes)
{
    gpu::Device& device = mTimeline.BetweenPasses();
    mTimeline.Count().uploadedBytes += bytes.size();
    const std::uint32_t blockSide = GetInfo(texture.GetFormat()).blockSide;
    ForEachImage(texture, {offset, bytes.size()}, [&](TextureImage part, ByteRange whole) {
        const std::size_t rowBytes = texture.GetRowBytes(part.level);
        const std::size_t sliceBytes = whole.size / texture.GetDepth(part.level);
        const std::size_t end = std::min(offset + bytes.size(), whole.offset + whole.size);
        for (std::size_t at = std::max(offset, whole.offset); at < end;)
        {
            const std::size_t intoSlice = (at - whole.offset) % sliceBytes;
            std::span<const std::byte> run = bytes.subspan(at - offset, std::min(end - at, sliceBytes - intoSlice));
            const auto first = static_cast<std::uint32_t>(intoSlice / rowBytes * blockSide);
            const auto count = static_cast<std::uint32_t>(run.size() / rowBytes * blockSide);
            const gpu::ImageRows rows{part, static_cast<std::uint32_t>((at - whole.offset) / sliceBytes), first,
                                      std::min(count, texture.GetHeight(part.level) - first)};
            at += run.size();

            if (GetDeviceFormat(texture.GetFormat()) != texture.GetFormat())
            {
                mWidened.assign(run.size() / 3 * 4, std::byte{0xFF});
                for (std::size_t texel = 0; texel < run.size() / 3; ++texel)
                    std::memcpy(&mWidened[4 * texel], &run[3 * texel], 3);
                run = mWidened;
            }
            device.Upload(image, rows, run);
        }
    });
}
} // namespace wm
