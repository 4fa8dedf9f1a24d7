#include "Import/Textures/StbReader.h"

#include "Import/Textures/TextureBuilder.h"
#include <Wildmere/Core/Memory/Bytes.h>

#include <algorithm>
#include <climits>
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
#define STBI_NO_LINEAR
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
DecodedImage DecodeWithStb(const ImageFile& file, TextureFormat format, std::size_t expectedBytes)
{
    constexpr std::size_t forTables = std::size_t{4} << 20U;
    gImageAllowance = 4 * (expectedBytes + file.GetBytes().size()) + forTables;

    ImageStream stream(file.GetBytes());
    DecodedImage image;
    int channels = 0;
    const auto decode = [&](auto load) {
        image.texels.reset(stream.Feed(load, &image.width, &image.height, &channels, 4));
    };
    if (format == TextureFormat::RGBA16)
        decode(stbi_load_16_from_callbacks);
    else
        decode(stbi_load_from_callbacks);

    if (stream.RanOut())
        file.FailCutShort();
    if (!image.texels)
    {
        const char* reason = stbi_failure_reason();
        throw Error("the {} image is malformed, or of a variety that is not read: {}", file.GetKind(),
                    reason != nullptr ? reason : "no cause is known");
    }
    return image;
}

TextureFormat ChooseLoadedFormat(std::span<const std::byte> file, const TextureLoadOptions& options)
{
    if (options.colorSpace != ColorSpace::Linear)
        return TextureFormat::RGBA8Srgb;
    return ImageStream(file).Feed(stbi_is_16_bit_from_callbacks) != 0 ? TextureFormat::RGBA16 : TextureFormat::RGBA8;
}
} // namespace

TexturePtr ReadWithStb(const ImageFile& file, const TextureLoadOptions& options, double texelsPerByte)
{
    gImageAllowance = std::size_t{1} << 20U;
    const TextureFormat format = ChooseLoadedFormat(file.GetBytes(), options);
    const std::uint8_t texelBytes = GetInfo(format).blockBytes;

    int width = 0;
    int height = 0;
    int channels = 0;
    if (ImageStream(file.GetBytes()).Feed(stbi_info_from_callbacks, &width, &height, &channels) == 0)
    {
        DecodeWithStb(file, format, 0); // only decoding gives the cause
        file.FailMalformed("its header makes no sense");
    }
    const TextureShape shape{.width = static_cast<std::uint32_t>(width), .height = static_cast<std::uint32_t>(height)};
    TextureBuilder builder(file, shape, {format}, options, texelsPerByte * texelBytes);
    const std::span<std::byte> texels = builder.Edit();
    const DecodedImage image = DecodeWithStb(file, format, texels.size());
    if (image.width != width || image.height != height)
        file.FailMalformed("it gives two different sizes");
    std::memcpy(texels.data(), image.texels.get(), texels.size());
    return builder.Finish();
}

bool Inflate(std::span<const std::byte> stream, std::span<std::byte> bytes) noexcept
{
    return stream.size() <= INT_MAX && bytes.size() <= INT_MAX &&
           stbi_zlib_decode_buffer(reinterpret_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                   reinterpret_cast<const char*>(stream.data()),
                                   static_cast<int>(stream.size())) == std::ssize(bytes);
}
} // namespace wm
