#pragma once

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/Memory/LargePages.h>
#include <Wildmere/Imagics/Images/Lattice.h>

#include <algorithm>
#include <memory>
#include <utility>

namespace wm
{
/// A 2D or 3D array of pixels, copied by value. x runs fastest, then y, and row 0 is the top. A side may be 0.
/// Making one throws Error if a side is negative or beyond gMaxImageSide, or there are more than gMaxImagePixels.
template <class T, std::size_t N>
class Image
{
    static_assert(N == 2 || N == 3);

public:
    Image() = default;

    explicit Image(const GridPoint<N>& size, const T& value = T{}) : Image(ForOverwrite(size))
    {
        std::fill_n(mPixels.get(), mCount, value);
    }

    /// Copies `pixels`. Throws Error if they are too few or too many.
    Image(const GridPoint<N>& size, std::span<const T> pixels)
    {
        if (pixels.size() != detail::CountPixels(size))
            throw Error("an image of {} cannot be made of {} pixels", detail::DescribeSize(size), pixels.size());
        *this = ForOverwrite(size);
        std::copy_n(pixels.data(), mCount, mPixels.get());
    }

    /// Leaves plain pixels unset, for a caller that will write them all.
    [[nodiscard]] static Image ForOverwrite(const GridPoint<N>& size)
    {
        Image image;
        image.mCount = detail::CountPixels(size);
        image.mSize = size;
        try
        {
            image.mPixels = std::make_unique_for_overwrite<PixelArray>(image.mCount);
        }
        catch (const std::bad_alloc&)
        {
            throw OutOfMemory("there is no memory for an image of {} pixels", detail::DescribeSize(size));
        }
        detail::AdviseLargePages(image.mPixels.get(), image.mCount * sizeof(T));
        return image;
    }

    Image(const Image& other) : Image(other.mSize, other.GetPixels()) {}
    /// Leaves `other` empty.
    Image(Image&& other) noexcept { Swap(other); }
    Image& operator=(Image other) noexcept
    {
        Swap(other);
        return *this;
    }
    ~Image() = default;

    [[nodiscard]] const GridPoint<N>& GetSize() const noexcept { return mSize; }
    [[nodiscard]] bool IsEmpty() const noexcept { return mCount == 0; }
    [[nodiscard]] bool Contains(const GridPoint<N>& place) const noexcept { return detail::IsWithin(place, mSize); }

    [[nodiscard]] std::span<T> GetPixels() noexcept { return {mPixels.get(), mCount}; }
    [[nodiscard]] std::span<const T> GetPixels() const noexcept { return {mPixels.get(), mCount}; }

    /// `image[{x, y}]`
    [[nodiscard]] T& operator[](const GridPoint<N>& place) { return mPixels[GetIndex(place)]; }
    [[nodiscard]] const T& operator[](const GridPoint<N>& place) const { return mPixels[GetIndex(place)]; }

    /// Into GetPixels: `x + width * (y + height * z)`.
    [[nodiscard]] std::size_t GetIndex(const GridPoint<N>& place) const
    {
        if (detail::gAssertions && !Contains(place))
            detail::AssertWithin(place, mSize);
        const std::int32_t index = place.x + mSize.x * (place.y + (N == 3 ? mSize.y * place[2] : 0));
        return static_cast<std::size_t>(index);
    }

    [[nodiscard]] GridPoint<N> GetPlace(std::size_t index) const
    {
        WM_ASSERT(index < mCount, "pixel {} of {}", index, mCount);
        GridPoint<N> place;
        auto rest = static_cast<std::int32_t>(index);
        for (std::size_t axis = 0; axis < N; rest /= mSize[axis++])
            place[axis] = rest % mSize[axis];
        return place;
    }

    bool operator==(const Image& other) const
    {
        return mSize == other.mSize && std::equal(mPixels.get(), mPixels.get() + mCount, other.mPixels.get());
    }

    /// For an Archive.
    void Serialize(auto& archive)
    {
        GridPoint<N> size = mSize;
        archive(size);
        const std::size_t count = archive.Count(mCount);
        if (!archive.IsLoading())
        {
            archive.Elements(GetPixels());
            return;
        }
        if (count != detail::CountPixels(size))
            throw Error("an image of {} cannot be made of {} pixels", detail::DescribeSize(size), count);
        Image loaded(size);
        archive.Elements(loaded.GetPixels());
        Swap(loaded);
    }

private:
    using PixelArray = T[]; // NOLINT(*-c-arrays): a vector would clear what is about to be written, and pack bools

    void Swap(Image& other) noexcept
    {
        std::swap(mSize, other.mSize);
        std::swap(mCount, other.mCount);
        std::swap(mPixels, other.mPixels);
    }

    GridPoint<N> mSize;
    std::size_t mCount = 0;
    std::unique_ptr<PixelArray> mPixels;
};

template <class T>
using Image2 = Image<T, 2>;
template <class T>
using Image3 = Image<T, 3>;

/// 0 is the background, and any other value is set.
template <std::size_t N>
using BinaryImage = Image<std::uint8_t, N>;
using BinaryImage2 = BinaryImage<2>;
using BinaryImage3 = BinaryImage<3>;

/// The image of `paint(place)`, which is called in the pixels' order.
template <std::size_t N, class Painter>
[[nodiscard]] auto GenerateImage(const GridPoint<N>& size, Painter paint)
{
    auto image = Image<std::decay_t<decltype(paint(size))>, N>::ForOverwrite(size);
    GridPoint<N> place;
    for (auto& pixel : image.GetPixels())
    {
        pixel = paint(std::as_const(place));
        for (std::size_t axis = 0; axis < N && ++place[axis] == size[axis]; ++axis)
            place[axis] = 0;
    }
    return image;
}
} // namespace wm
