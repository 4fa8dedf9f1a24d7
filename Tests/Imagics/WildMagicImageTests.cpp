#include "Support/TestSupport.h"
#include <Wildmere/Imagics/Images/WildMagicImage.h>

#include <numeric>

namespace wm::test
{
namespace
{
template <class T>
std::string WriteIm(std::initializer_list<std::int32_t> header, std::initializer_list<T> pixels)
{
    return std::string("Magic Image\0", 12) +
           std::string(reinterpret_cast<const char*>(header.begin()), 4 * header.size()) +
           std::string(reinterpret_cast<const char*>(pixels.begin()), sizeof(T) * pixels.size());
}

template <class T, std::size_t N = 2>
Image<T, N> LoadIm(const std::string& contents)
{
    const ScratchFolder folder;
    return LoadWildMagicImage<T, N>(folder.Write("Scan.im", contents));
}
} // namespace

TEST(WildMagicImage, RealFilesHaveTheirPixels)
{
    WM_SKIP_WITHOUT_SHARED_FOLDER();
    const auto head = LoadWildMagicImage<std::uint16_t, 2>(GetSharedFolder() / "wildmagic/data/im/Head.im");
    EXPECT_EQ(head.GetSize(), (Int2{256, 256}));
    EXPECT_EQ((std::array{head[{0, 0}], head[{128, 128}], head[{137, 126}]}),
              (std::array<std::uint16_t, 3>{4, 305, 1024}));
    EXPECT_EQ(std::accumulate(head.GetPixels().begin(), head.GetPixels().end(), 0), 14'680'771);

    const auto shape = LoadWildMagicImage<std::uint8_t, 3>(GetSharedFolder() / "wildmagic/data/im/Binary.im");
    EXPECT_EQ(shape.GetSize(), (Int3{128, 128, 1}));
    EXPECT_EQ((shape[{11, 1, 0}]), 1);
    EXPECT_EQ(std::accumulate(shape.GetPixels().begin(), shape.GetPixels().end(), 0), 6560);
}

TEST(WildMagicImage, EveryPixelTypeIsRead)
{
    const auto read = []<class T>(int code, T value) {
        return LoadIm<double>(WriteIm({1, 1, code, sizeof(T)}, {value})).GetPixels()[0];
    };
    EXPECT_EQ(read(0, std::int8_t{-100}), -100);
    EXPECT_EQ(read(1, std::uint8_t{200}), 200);
    EXPECT_EQ(read(2, std::int16_t{-30000}), -30000);
    EXPECT_EQ(read(3, std::uint16_t{60000}), 60000);
    EXPECT_EQ(read(4, -7), -7);
    EXPECT_EQ(read(5, 4'000'000'000U), 4e9);
    EXPECT_EQ(read(6, -7), -7);
    EXPECT_EQ(read(6, std::int64_t{-5'000'000'000}), -5e9);
    EXPECT_EQ(read(7, std::uint64_t{5'000'000'000}), 5e9);
    EXPECT_EQ(read(8, 0.25f), 0.25);
    EXPECT_EQ(read(9, 0.1), 0.1);
    EXPECT_EQ(LoadIm<Int3>(WriteIm<std::uint16_t>({1, 1, 10, 2}, {0x7C01})).GetPixels()[0], (Int3{255, 0, 8}));
    EXPECT_EQ(LoadIm<Int3>(WriteIm({1, 1, 11, 4}, {0x010203})).GetPixels()[0], (Int3{1, 2, 3}));
    EXPECT_EQ(LoadIm<std::uint8_t>(WriteIm({1, 1, 4, 4}, {300})).GetPixels()[0], 255);
}

TEST(WildMagicImage, CutAndFalseFilesAreErrorsWithAnOffset)
{
    const std::string volume = WriteIm<std::uint8_t>({3, 2, 1, 2, 1, 1}, {1, 2, 3, 4});
    EXPECT_EQ((LoadIm<int, 3>(volume)[{0, 0, 1}]), 3);
    for (std::size_t size = 0; size < volume.size(); ++size)
        EXPECT_TRUE(ThrowsError([&] { LoadIm<int, 3>(volume.substr(0, size)); }, {"Scan.im: offset ", "cut short"}));
    const auto isRefused = [](const std::string& file, std::string_view words) {
        return ThrowsError([&] { LoadIm<int>(file); }, {words});
    };
    EXPECT_TRUE(isRefused(volume, "offset 24: it has 3 axes"));
    EXPECT_TRUE(isRefused("P5 1 1 255", "offset 0: this is not"));
    EXPECT_TRUE(isRefused(WriteIm({1, 1, 12, 4}, {0}), "offset 20: the pixel type is 12"));
    EXPECT_TRUE(isRefused(WriteIm({1, 1, 3, 4}, {0}), "offset 24: a pixel of type 3 cannot take 4"));
    EXPECT_TRUE(isRefused(WriteIm({1, 1, 11, 4}, {0}), "colours"));
    EXPECT_TRUE(isRefused(WriteIm({2, 1 << 20, 1 << 20, 4, 4}, {0}), "offset 20: it has more than"));
}
} // namespace wm::test
