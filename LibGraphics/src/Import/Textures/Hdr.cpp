// Radiance's pictures, of which stb_image reads one orientation and one coding of runs.
#include "Import/Textures/Readers.h"

#include "Import/Textures/TextureBuilder.h"

#include <algorithm>
#include <charconv>

namespace wm::hdr
{
namespace
{
/// Three mantissas, and their exponent.
using Texel = std::array<std::uint8_t, 4>;

struct Axis
{
    bool isX = false;
    bool isReversed = false; ///< It runs up, or to the left.
    std::uint32_t length = 0;

    [[nodiscard]] std::size_t Place(std::size_t index) const noexcept
    {
        return isReversed ? length - 1 - index : index;
    }
};

/// Reads a file from front to back.
class Parser
{
public:
    explicit Parser(const ImageFile& file) noexcept : mFile(file) {}

    /// The axis that the scan lines follow each other on, and the one that they run along.
    std::pair<Axis, Axis> ReadHeader()
    {
        if (ReadLine().ends_with('\r'))
            throw Error("the HDR image is damaged: its line ends were converted, as if it were text");
        for (std::string_view line = ReadLine(); !line.empty(); line = ReadLine())
        {
            if (line.starts_with("FORMAT=") && line.find("32-bit_rle_rgbe") == std::string_view::npos)
                mFile.FailUnsupported(line.find("xyze") != std::string_view::npos ? "XYZ colours"
                                                                                  : "an unknown FORMAT");
        }
        std::string_view size = ReadLine();
        const std::optional across = ReadAxis(size);
        const std::optional along = ReadAxis(size);
        if (!across || !along || across->isX == along->isX)
            mFile.FailMalformed("its size is not given as in '-Y 512 +X 1024'");
        return {*across, *along};
    }

    /// Whether the next scan line has each channel by itself, in runs.
    [[nodiscard]] bool HasPlanes(std::size_t length) const
    {
        const auto start = mFile.Read<Texel>(mOffset);
        return length >= 8 && start[0] == 2 && start[1] == 2 && start[2] < 128;
    }

    void ReadScanLine(std::span<Texel> line)
    {
        if (!HasPlanes(line.size()))
        {
            ReadWholeTexels(line);
            return;
        }
        const auto start = Read<Texel>();
        if (const std::size_t length = start[2] * 256U + start[3]; length != line.size())
            mFile.FailMalformed(Format("a scan line has {} texels, and needs {}", length, line.size()));
        for (std::size_t channel = 0; channel < start.size(); ++channel)
            ReadPlane(line, channel);
    }

private:
    template <class T>
    T Read()
    {
        mOffset += sizeof(T);
        return mFile.Read<T>(mOffset - sizeof(T));
    }

    std::string_view ReadLine()
    {
        const std::size_t end = mFile.GetText().find('\n', mOffset);
        if (end == std::string_view::npos)
            mFile.FailCutShort();
        const std::string_view line = mFile.TakeText(mOffset, end - mOffset);
        mOffset = end + 1;
        return line;
    }

    static std::optional<Axis> ReadAxis(std::string_view& text)
    {
        const std::string_view name = text.substr(std::min(text.find_first_not_of(' '), text.size()), 2);
        const std::size_t number = text.find_first_of("0123456789");
        if ((name != "-Y" && name != "+Y" && name != "-X" && name != "+X") || number == std::string_view::npos)
            return std::nullopt;
        Axis axis{name[1] == 'X', name == "+Y" || name == "-X"};
        const auto [end, failure] = std::from_chars(&text[number], text.data() + text.size(), axis.length);
        text.remove_prefix(static_cast<std::size_t>(end - text.data()));
        return failure == std::errc() ? std::optional(axis) : std::nullopt;
    }

    void ReadPlane(std::span<Texel> rest, std::size_t channel)
    {
        while (!rest.empty())
        {
            const std::size_t code = Read<std::uint8_t>();
            const bool repeats = code > 128;
            const std::size_t count = repeats ? code - 128 : code;
            if (count > rest.size())
                mFile.FailMalformed("a run leaves its scan line");
            const std::string_view values = mFile.TakeText(mOffset, repeats ? 1 : count);
            mOffset += values.size();
            for (std::size_t i = 0; i < count; ++i)
                rest[i][channel] = static_cast<std::uint8_t>(values[repeats ? 0 : i]);
            rest = rest.subspan(count);
        }
    }

    /// (1, 1, 1, n) repeats the last texel n times, and a second such mark gives the count's next byte.
    void ReadWholeTexels(std::span<Texel> line)
    {
        std::size_t unit = 1;
        for (std::size_t x = 0; x < line.size();)
        {
            const auto texel = Read<Texel>();
            const bool repeats = x > 0 && texel[0] == 1 && texel[1] == 1 && texel[2] == 1;
            const std::size_t count = repeats ? texel[3] * unit : 1;
            if (count > line.size() - x || (repeats && unit > line.size()))
                mFile.FailMalformed("a run leaves its scan line");
            std::ranges::fill(line.subspan(x, count), repeats ? line[x - 1] : texel);
            x += count;
            unit = repeats ? unit * 256 : 1;
        }
    }

    const ImageFile& mFile;
    std::size_t mOffset = 0;
};

std::array<float, 4> Decode(const Texel& texel) noexcept
{
    const float unit = texel[3] == 0 ? 0.0f : std::ldexp(1.0f, texel[3] - 136);
    const auto scale = [&](std::uint8_t mantissa) { return static_cast<float>(mantissa) * unit; };
    return {scale(texel[0]), scale(texel[1]), scale(texel[2]), 1.0f};
}
} // namespace
} // namespace wm::hdr

namespace wm
{
TexturePtr ReadHdr(const ImageFile& file, const TextureLoadOptions& options)
{
    hdr::Parser parser(file);
    const auto [across, along] = parser.ReadHeader();
    const TextureShape shape{.width = (along.isX ? along : across).length,
                             .height = (along.isX ? across : along).length};
    const double texelsPerByte = parser.HasPlanes(along.length) ? 16.0 : 2048.0;
    TextureBuilder builder(file, shape, {TextureFormat::RGBA32F}, options,
                           texelsPerByte * GetInfo(TextureFormat::RGBA32F).blockBytes);

    const std::span<std::byte> texels = builder.Edit();
    std::vector<hdr::Texel> line(along.length);
    for (std::size_t number = 0; number < across.length; ++number)
    {
        parser.ReadScanLine(line);
        for (std::size_t i = 0; i < line.size(); ++i)
        {
            const std::size_t place = along.isX ? across.Place(number) * shape.width + along.Place(i)
                                                : along.Place(i) * shape.width + across.Place(number);
            const std::array color = hdr::Decode(line[i]);
            std::memcpy(&texels[place * sizeof color], color.data(), sizeof color);
        }
    }
    return builder.Finish();
}
} // namespace wm
