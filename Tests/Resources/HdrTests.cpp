#include "ImageFiles.h"

namespace wm::test
{
namespace
{
FileBytes StartHdr(std::string_view size)
{
    return Text(Format("#?painter\n{}\n{}\n", size.starts_with('-') ? "FORMAT=32-bit_rle_rgbe\n" : "", size));
}

/// With an exponent of 136, a mantissa is the value.
FileBytes Reds(std::initializer_list<int> values)
{
    FileBytes bytes;
    for (const int value : values)
        bytes = bytes + ToBytes({value, 0, 0, 136});
    return bytes;
}

TEST(Hdr, EveryOrientationLoadsUpright)
{
    for (const FileBytes& file :
         {StartHdr("-Y 2 +X 3") + Reds({1, 2, 3, 4, 5, 6}), StartHdr("+Y 2 +X 3") + Reds({4, 5, 6, 1, 2, 3}),
          StartHdr("-Y 2 -X 3") + Reds({3, 2, 1, 6, 5, 4}), StartHdr("+X 3 -Y 2") + Reds({1, 4, 2, 5, 3, 6}),
          StartHdr("-X 3 +Y 2") + Reds({6, 3, 5, 2, 4, 1})})
    {
        const TexturePtr texture = LoadWhole(file);
        ASSERT_EQ(texture->GetWidth(), 3U);
        for (std::uint32_t i = 0; i < 6; ++i)
            EXPECT_EQ(texture->GetTexel(i % 3, i / 3), (Float4{static_cast<float>(i + 1), 0, 0, 1}));
    }
}

TEST(Hdr, EachScanLineHasItsOwnCoding)
{
    // 258 texels. Each plane has two runs of 127, and then four values.
    FileBytes planes = ToBytes({2, 2, 1, 2});
    for (const int value : {10, 20, 30, 135})
        planes = planes + ToBytes({255, value, 255, value, 4, value, value, value, value + 1});
    const FileBytes marks = Reds({7}) + ToBytes({1, 1, 1, 0, 1, 1, 1, 1}) + Reds({9});
    const TexturePtr texture = LoadWhole(StartHdr("-Y 3 +X 258") + marks + planes + marks);
    EXPECT_EQ(texture->GetTexel(200, 1), (Float4{5, 10, 15, 1}));
    EXPECT_EQ(texture->GetTexel(257, 1), (Float4{11, 21, 31, 1}));
    EXPECT_EQ(texture->GetTexel(256, 2).x, 7.0f);
    EXPECT_EQ(texture->GetTexel(257, 2).x, 9.0f);
}

TEST(Hdr, FaultsAreNamed)
{
    EXPECT_TRUE(IsRefused(StartHdr("-Y 1 +X 8") + ToBytes({2, 2, 0, 8, 137, 0}), "a run leaves"));
    EXPECT_TRUE(IsRefused(StartHdr("-Y 1 +X 8") + Reds({1}) + ToBytes({1, 1, 1, 8}), "a run leaves"));
    EXPECT_TRUE(IsRefused(StartHdr("-Y 1 +X 8") + ToBytes({2, 2, 0, 9}), "9 texels, and needs 8"));
    EXPECT_TRUE(IsRefused(StartHdr("-Y 1 +Y 1") + Reds({1}), "its size"));
    EXPECT_TRUE(IsRefused(StartHdr("-Y 4000 +X 8000") + Reds({1}), "cannot hold 8000x4000"));
    EXPECT_TRUE(IsRefused(Text("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n"), "XYZ"));
}
} // namespace
} // namespace wm::test
