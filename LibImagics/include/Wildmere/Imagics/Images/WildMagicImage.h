#pragma once

#include <Wildmere/Imagics/Images/ImageConvert.h>

#include <filesystem>
#include <vector>

namespace wm
{
namespace detail
{
/// A checked .im file.
class WildMagicImageFile
{
public:
    /// Throws Error unless it fits an image with that many axes, and channels to a pixel.
    WildMagicImageFile(const std::filesystem::path& file, std::size_t axes, std::size_t channels);

    [[nodiscard]] const Int3& GetSize() const noexcept { return mSize; }
    [[nodiscard]] double GetValue(std::size_t pixel, std::size_t channel) const noexcept;

private:
    std::vector<std::byte> mBytes;
    Int3 mSize{1, 1, 1};
    std::size_t mFirstPixel = 0;
    std::uint32_t mElement = 0;
    std::uint32_t mPixelBytes = 0;
};
} // namespace detail

/// Loads one of Wild Magic's .im files, which ResolveFile looks for, with its rows in their stored order. Numbers of
/// any type become a T as in ConvertPixel. Colours need a Vector3, which gets red, green and blue from 0 to 255. An
/// axis that the file lacks has one pixel. Throws Error, naming the file, the offset and the cause.
template <class T, std::size_t N>
[[nodiscard]] Image<T, N> LoadWildMagicImage(const std::filesystem::path& file)
{
    constexpr bool isNumber = std::is_arithmetic_v<T>;
    const detail::WildMagicImageFile stored(file, N, isNumber ? 1 : 3);
    auto image = Image<T, N>::ForOverwrite(
        detail::MakeVector<std::int32_t, N>([&](std::size_t axis) { return stored.GetSize()[axis]; }));
    for (std::size_t index = 0; T & pixel : image.GetPixels())
    {
        if constexpr (isNumber)
            pixel = ConvertPixel<T>(stored.GetValue(index, 0));
        else
            pixel = ConvertPixel<T>(
                Vector3<double>{stored.GetValue(index, 0), stored.GetValue(index, 1), stored.GetValue(index, 2)});
        ++index;
    }
    return image;
}
} // namespace wm
