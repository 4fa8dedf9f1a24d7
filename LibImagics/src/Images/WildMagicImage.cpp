#include <Wildmere/Imagics/Images/WildMagicImage.h>

#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Core/InputOutput/SearchPaths.h>

#include <cstring>

namespace wm::detail
{
namespace
{
using namespace std::string_view_literals;

constexpr std::string_view gImSignature = "Magic Image\0"sv;

enum class ImKind : std::uint8_t
{
    Signed,
    Unsigned,
    Real,
    Color
};

struct ImElement
{
    ImKind kind;
    std::uint32_t bytes;
    std::uint32_t otherBytes = bytes; ///< A C long had the size of the machine that wrote it.
};

/// By their codes.
constexpr auto gImElements = std::to_array<ImElement>({{ImKind::Signed, 1},
                                                       {ImKind::Unsigned, 1},
                                                       {ImKind::Signed, 2},
                                                       {ImKind::Unsigned, 2},
                                                       {ImKind::Signed, 4},
                                                       {ImKind::Unsigned, 4},
                                                       {ImKind::Signed, 4, 8},
                                                       {ImKind::Unsigned, 4, 8},
                                                       {ImKind::Real, 4},
                                                       {ImKind::Real, 8},
                                                       {ImKind::Color, 2},
                                                       {ImKind::Color, 4}});

/// Reads the numbers of a header in order.
struct ImHeaderReader
{
    [[noreturn]] void Fail(std::size_t at, std::string_view cause) const
    {
        throw Error("{}: offset {}: {}", name, at, cause);
    }

    void Require(std::size_t count, std::string_view what) const
    {
        if (count > bytes.size() - offset)
            Fail(offset, Format("the Wild Magic image is cut short: {} bytes remain for the {}, of {}",
                                bytes.size() - offset, what, count));
    }

    std::uint32_t Read(std::string_view what, std::uint32_t least, std::size_t most)
    {
        std::uint32_t number = 0;
        Require(sizeof number, what);
        std::memcpy(&number, &bytes[offset], sizeof number);
        if (number < least || number > most)
            Fail(offset, Format("the {} is {}, where {} to {} is expected", what, static_cast<std::int32_t>(number),
                                least, most));
        offset += sizeof number;
        return number;
    }

    std::span<const std::byte> bytes;
    std::string name;
    std::size_t offset = 0;
};
} // namespace

WildMagicImageFile::WildMagicImageFile(const std::filesystem::path& file, std::size_t axes, std::size_t channels)
{
    const std::filesystem::path found = ResolveFile(file);
    mBytes = ReadFile(found);
    ImHeaderReader reader{mBytes, Format("{}", found)};
    const std::string_view text(reinterpret_cast<const char*>(mBytes.data()), mBytes.size());
    if (!gImSignature.starts_with(text.substr(0, gImSignature.size())))
        reader.Fail(0, "this is not one of Wild Magic's .im images");
    reader.Require(gImSignature.size(), "signature");
    reader.offset = gImSignature.size();

    std::size_t pixels = 1;
    for (std::size_t axis = 0, count = reader.Read("count of axes", 1, INT32_MAX); axis < count; ++axis)
    {
        const std::uint32_t extent = reader.Read("extent", 0, gMaxImageSide);
        pixels *= extent;
        if (axis >= axes && extent != 1)
            reader.Fail(reader.offset - 4, Format("it has {} axes, and an image with {} was asked for", count, axes));
        if (pixels > gMaxImagePixels)
            reader.Fail(reader.offset - 4, Format("it has more than {} pixels", gMaxImagePixels));
        if (axis < axes)
            mSize[axis] = static_cast<std::int32_t>(extent);
    }

    mElement = reader.Read("pixel type", 0, gImElements.size() - 1);
    const ImElement& element = gImElements[mElement];
    if ((element.kind == ImKind::Color) != (channels > 1))
        reader.Fail(reader.offset - 4, channels > 1 ? "its pixels are numbers, and colours were asked for"
                                                    : "its pixels are colours, which need a Vector3");
    mPixelBytes = reader.Read("size of a pixel", 0, INT32_MAX);
    if (mPixelBytes != element.bytes && mPixelBytes != element.otherBytes)
        reader.Fail(reader.offset - 4, Format("a pixel of type {} cannot take {} bytes", mElement, mPixelBytes));
    reader.Require(pixels * mPixelBytes, "pixels");
    mFirstPixel = reader.offset;
    if (const std::size_t end = mFirstPixel + pixels * mPixelBytes; end < mBytes.size())
        Log(LogLevel::Warning, "{}: offset {}: {} bytes after the pixels are ignored", found, end, mBytes.size() - end);
}

double WildMagicImageFile::GetValue(std::size_t pixel, std::size_t channel) const noexcept
{
    std::uint64_t word = 0;
    std::memcpy(&word, &mBytes[mFirstPixel + pixel * mPixelBytes], mPixelBytes);
    switch (gImElements[mElement].kind)
    {
    case ImKind::Signed:
    {
        const std::uint64_t sign = std::uint64_t{1} << (8 * mPixelBytes - 1);
        return static_cast<double>(static_cast<std::int64_t>((word ^ sign) - sign));
    }
    case ImKind::Unsigned: return static_cast<double>(word);
    case ImKind::Real:
        return mPixelBytes == 8 ? std::bit_cast<double>(word) : std::bit_cast<float>(static_cast<std::uint32_t>(word));
    case ImKind::Color: break;
    }
    const std::size_t bits = mPixelBytes == 2 ? 5 : 8;
    const std::uint64_t mask = (std::uint64_t{1} << bits) - 1;
    return std::round(static_cast<double>(word >> (bits * (2 - channel)) & mask) * 255.0 / static_cast<double>(mask));
}
} // namespace wm::detail
