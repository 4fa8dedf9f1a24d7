#include <Wildmere/Graphics/Import/LoadTexture.h>

#include "Import/ImageFile.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Core/InputOutput/SearchPaths.h>
#include <Wildmere/Core/Memory/Bytes.h>

#include <algorithm>
#include <cstdlib>

namespace wm
{
namespace
{
/// The largest block that the decoder may ask for, which bounds what a false header or a zlib bomb can take.
thread_local std::size_t gImageAllowance = 0;

/// Zeroed, as a malformed image may leave texels unwritten.
[[maybe_unused]] void* AllocateImageBlock(std::size_t bytes) noexcept
{
    return bytes <= gImageAllowance ? std::calloc(1, bytes) : nullptr;
}

[[maybe_unused]] void* GrowImageBlock(void* block, std::size_t bytes) noexcept
{
    return bytes <= gImageAllowance ? std::realloc(block, bytes) : nullptr;
}
} // namespace
} // namespace wm

#define STBI_MALLOC wm::AllocateImageBlock
#define STBI_REALLOC wm::GrowImageBlock
#define STBI_FREE std::free
#define STBI_ASSERT(condition) static_cast<void>(0)
#define STBI_NO_STDIO
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_ONLY_HDR
#if !defined(__clang_analyzer__) // the library's code is not ours to lint
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

namespace wm
{
namespace
{
/// Feeds the decoder, and notices when it runs out: stb_image would take the missing bytes for zeros.
class ImageStream
{
public:
    explicit ImageStream(std::span<const std::byte> file) noexcept : mRest(file) {}

    [[nodiscard]] bool RanOut() const noexcept { return mRanOut; }

    /// Calls one of the library's `..._from_callbacks` functions.
    auto Feed(auto function, auto... arguments)
    {
        static constexpr stbi_io_callbacks callbacks{
            [](void* self, char* to, int count) { return static_cast<ImageStream*>(self)->Read(to, count); },
            [](void* self, int count) { static_cast<ImageStream*>(self)->Take(count); },
            [](void* self) { return static_cast<ImageStream*>(self)->mRest.empty() ? 1 : 0; }};
        return function(&callbacks, this, arguments...);
    }

private:
    std::span<const std::byte> Take(int count) noexcept
    {
        const auto taken = mRest.first(std::min(static_cast<std::size_t>(count), mRest.size()));
        mRest = mRest.subspan(taken.size());
        return taken;
    }

    int Read(char* to, int count) noexcept
    {
        // The first read fills the decoder's look-ahead buffer, the only one that may be left short.
        if (mLookAhead == nullptr)
            mLookAhead = to;
        const auto taken = Take(count);
        mRanOut = mRanOut || (to == mLookAhead ? taken.empty() : std::ssize(taken) < count);
        if (to == mLookAhead && taken.empty())
        {
            *to = '\n'; // on zeros, the HDR decoder would never return
            return 1;
        }
        detail::CopyBytes(taken, reinterpret_cast<std::byte*>(to));
        return static_cast<int>(taken.size());
    }

    std::span<const std::byte> mRest;
    const char* mLookAhead = nullptr;
    bool mRanOut = false;
};

struct DecodedImage
{
    std::unique_ptr<void, decltype(&stbi_image_free)> texels{nullptr, &stbi_image_free};
    int width = 0;
    int height = 0;
};

/// Decodes to four channels of `format`, of which level 0 is expected to take `expectedBytes`.
DecodedImage DecodeImage(std::span<const std::byte> file, const ImageKind& kind, TextureFormat format,
                         std::size_t expectedBytes)
{
    constexpr std::size_t forTables = std::size_t{4} << 20U;
    gImageAllowance = 4 * (expectedBytes + file.size()) + forTables;

    ImageStream stream(file);
    DecodedImage image;
    int channels = 0;
    const auto decode = [&](auto load) {
        image.texels.reset(stream.Feed(load, &image.width, &image.height, &channels, 4));
    };
    if (format == TextureFormat::RGBA32F)
        decode(stbi_loadf_from_callbacks);
    else if (format == TextureFormat::RGBA16)
        decode(stbi_load_16_from_callbacks);
    else
        decode(stbi_load_from_callbacks);

    if (stream.RanOut())
        throw Error("the {} image is cut short: it ends after {} bytes", kind.name, file.size());
    if (!image.texels)
    {
        const char* reason = stbi_failure_reason();
        throw Error("the {} image is malformed, or of a variety that is not read: {}", kind.name,
                    reason != nullptr ? reason : "no cause is known");
    }
    return image;
}

TextureFormat ChooseLoadedFormat(std::span<const std::byte> file, ColorSpace colorSpace)
{
    if (ImageStream(file).Feed(stbi_is_hdr_from_callbacks) != 0)
        return TextureFormat::RGBA32F;
    if (colorSpace == ColorSpace::Srgb)
        return TextureFormat::RGBA8Srgb;
    return ImageStream(file).Feed(stbi_is_16_bit_from_callbacks) != 0 ? TextureFormat::RGBA16 : TextureFormat::RGBA8;
}

void MirrorRows(Texture& texture)
{
    const std::span<std::byte> bytes = texture.Edit(texture.GetRange({}));
    const auto reverseEach = [&](std::size_t run) {
        for (std::size_t offset = 0; offset < bytes.size(); offset += run)
            std::ranges::reverse(bytes.subspan(offset, run));
    };
    reverseEach(texture.GetRowBytes());
    reverseEach(GetInfo(texture.GetFormat()).blockBytes);
}

TexturePtr DecodeTexture(std::span<const std::byte> file, const TextureLoadOptions& options)
{
    const ImageKind kind = InspectImage(file);
    gImageAllowance = std::size_t{1} << 20U;
    const TextureFormat format = ChooseLoadedFormat(file, options.colorSpace);

    int declaredWidth = 0;
    int declaredHeight = 0; // negative in a top-down BMP
    int channels = 0;
    if (ImageStream(file).Feed(stbi_info_from_callbacks, &declaredWidth, &declaredHeight, &channels) == 0)
    {
        DecodeImage(file, kind, format, 0); // only decoding gives the cause
        throw Error("the {} image has a malformed header", kind.name);
    }
    const auto width = static_cast<std::uint32_t>(declaredWidth);
    const auto height = static_cast<std::uint32_t>(std::abs(declaredHeight));
    const std::uint64_t texels = std::uint64_t{width} * height;
    const std::size_t texelBytes = GetInfo(format).blockBytes;
    if (texels > options.maxBytes / texelBytes)
        throw Error("the {} image is too large: {}x{} texels take more than the limit of {} bytes", kind.name, width,
                    height, options.maxBytes);
    if (texels / kind.texelsPerByte > file.size())
        throw Error("the {} image is cut short: {} bytes cannot hold {}x{} texels", kind.name, file.size(), width,
                    height);

    const auto texture =
        Make<Texture2D>(format, width, height, TextureOptions{.levels = options.mipmaps ? gAllLevels : 1});
    const std::span<std::byte> top = texture->Edit(texture->GetRange({}));
    const DecodedImage image = DecodeImage(file, kind, format, top.size());
    if (image.width != declaredWidth || image.height != std::abs(declaredHeight))
        throw Error("the {} image gives two different sizes", kind.name);
    std::copy_n(static_cast<const std::byte*>(image.texels.get()), top.size(), top.begin());
    if (kind.mirrored)
        MirrorRows(*texture);
    texture->GenerateMipmaps();
    return texture;
}
} // namespace

TexturePtr LoadTexture(const std::filesystem::path& file, const TextureLoadOptions& options, std::source_location where)
{
    const detail::CallerScope caller(where);
    const std::filesystem::path found = FindFile(file);
    return LoadTexture(ReadFile(found), Format("{}", found), options);
}

TexturePtr LoadTexture(std::span<const std::byte> bytes, std::string_view name, const TextureLoadOptions& options,
                       std::source_location where)
{
    const detail::CallerScope caller(where);
    try
    {
        TexturePtr texture = DecodeTexture(bytes, options);
        texture->SetName(name);
        return texture;
    }
    catch (...)
    {
        detail::RethrowAt(name);
    }
}
} // namespace wm
